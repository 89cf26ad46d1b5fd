"""How far a consumer is behind, by its own clock: the records' times are their producers'."""

from collections.abc import Hashable, Mapping


class Backlog[Partition: Hashable]:
    """A record has waited at least since a partition was first seen to end after it."""

    def __init__(self) -> None:
        self._taken: dict[Partition, int] = {}
        self._next: dict[Partition, int] = {}
        self._ends: dict[Partition, list[tuple[int, float]]] = {}

    def take(self, partition: Partition, offset: int) -> None:
        if self._is_idle(partition):
            self._next[partition] = offset
        self._taken[partition] = offset + 1

    def finish(self, partition: Partition, offset: int) -> None:
        if partition in self._taken:
            self._next[partition] = offset + 1

    def measure(self, ends: Mapping[Partition, int | None], now: float) -> tuple[int, float]:
        """The records that wait, and the seconds for which the oldest has.

        With none in hand, none waits: the offsets that are left may be a transaction's markers.
        """
        if all(map(self._is_idle, self._taken)):
            ends = {}
        seen = {
            partition: [*self._ends.get(partition, ()), (end, now)]
            for partition, end in ends.items()
            if end and partition in self._next
        }
        self._ends = {
            partition: ahead
            for partition, samples in seen.items()
            if (ahead := [sample for sample in samples if sample[0] > self._next[partition]])
        }
        waiting = sum(ahead[-1][0] - self._next[each] for each, ahead in self._ends.items())
        return waiting, now - min((ahead[0][1] for ahead in self._ends.values()), default=now)

    def _is_idle(self, partition: Partition) -> bool:
        return self._next.get(partition) == self._taken.get(partition)
