"""Figures with their intervals, in tables."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

_RESAMPLES = 1_000


def with_intervals[Item](
    items: Sequence[Item], measure: Callable[[Sequence[Item]], Mapping[str, float]], digits: int
) -> dict[str, str]:
    """Each figure, and the middle 95% of those from resampling `items`."""
    draws = np.random.default_rng(0).integers(len(items), size=(_RESAMPLES, len(items)))
    resampled = [list(measure([items[at] for at in draw]).values()) for draw in draws.tolist()]
    bounds = np.percentile(resampled, [2.5, 97.5], axis=0).T
    return {
        name: f"{value:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"
        for (name, value), (low, high) in zip(measure(items).items(), bounds, strict=True)
    }


def mean(values: Sequence[float], digits: int = 3) -> str:
    return with_intervals(values, lambda some: {"": sum(some) / len(some)}, digits)[""]


def table(header: Sequence[str], rows: Mapping[str, Sequence[str]]) -> str:
    """In Markdown, padded to read as plain text too."""
    lines = [header, *([name, *cells] for name, cells in rows.items())]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(
        f"| {' | '.join(map(str.ljust, line, widths, strict=True))} |" for line in lines
    )
