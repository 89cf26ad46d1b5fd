"""Tells a worker that hangs from one that is only slow: it beats, and its parent listens."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

BEAT_SECONDS = 1
HANG_SECONDS = 20
_MOST_SECONDS = 16 * HANG_SECONDS

_loading: set[object] = set()


@contextmanager
def loading() -> Iterator[None]:
    """For work that takes as long as its data is large, such as indexing. It is no hang."""
    _loading.add(work := object())
    try:
        yield
    finally:
        _loading.discard(work)


def is_loading() -> bool:
    return bool(_loading)


class Watchdog:
    """It waits for a process's first beat, since loading the models has no time limit."""

    def __init__(self) -> None:
        self.patience: float = HANG_SECONDS
        self._beats, self._silence, self._looked = 0, 0.0, time.monotonic()

    def reset(self) -> None:
        """For a new process. If the last one hung soon after it began, it may just be slow."""
        soon = self._silence > self.patience > self._beats * BEAT_SECONDS
        self.patience = min(2 * self.patience, _MOST_SECONDS) if soon else HANG_SECONDS
        self._beats, self._silence = 0, 0.0

    def beat(self) -> None:
        self._beats, self._silence = self._beats + 1, 0.0

    def has_hung(self) -> bool:
        """Time in which we did not look does not count: this process may have been suspended."""
        before, self._looked = self._looked, time.monotonic()
        if self._beats:
            self._silence += min(self._looked - before, BEAT_SECONDS)
        return self._silence > self.patience
