"""A progress bar on standard error."""

from collections.abc import Iterable


def track[Item](items: Iterable[Item], description: str, total: int) -> Iterable[Item]:
    """Jobs of a few steps finish before a bar could be read, and get none."""
    if total < 20:
        return items
    from rich import console, progress

    return progress.track(items, description, total, console=console.Console(stderr=True))
