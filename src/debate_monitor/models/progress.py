"""A progress bar on standard error."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track as _track

Item = TypeVar("Item")


def track(items: Iterable[Item], description: str, total: int) -> Iterable[Item]:
    """Jobs of a few steps finish before a bar could be read, and get none."""
    return _track(items, description, total, console=Console(stderr=True), disable=total < 20)
