"""The ledger's rule for a file whose records have ids of their own, which are kept."""

from collections.abc import Iterable, Sequence
from itertools import count, takewhile

from msgspec.structs import replace

from records.origins import REMOVED, part_id
from transcripts.live.comparing import Comparison
from transcripts.turns import Turn


class Identified:
    """A line that is edited and keeps its revision would be rejected, so it gets the next."""

    def __init__(self, sent: Iterable[Turn]) -> None:
        self._read: dict[tuple[str | None, int], Turn] = {}  # By the revision that the file gives.
        self._latest: dict[str | None, Turn] = {}
        self._raised: set[str | None] = set()
        self._clashing: set[Turn] = set()
        for turn in sent:
            self._read.setdefault((turn.id, turn.revision), turn)
            self._note(turn)

    def is_new(self, turn: Turn) -> bool:
        return turn.id is not None and (turn.id, turn.revision) not in self._read

    def add(self, turn: Turn) -> list[Turn]:
        """Other words under an id and revision that are taken go as they are, to be rejected."""
        if known := self._read.get((turn.id, turn.revision)):
            repeated = self._says(known, turn) or turn in self._clashing
            self._clashing |= set() if repeated else {turn}
            return [] if repeated else [turn]
        self._read[turn.id, turn.revision] = turn
        return self._raise(turn) if turn.id in self._raised else [self._note(turn)]

    def revise(self, reading: Sequence[Turn]) -> list[Turn]:
        turns = [turn for turn in reading if turn.id is not None]
        firsts = {(turn.id, turn.revision): turn for turn in reversed(turns)}
        last = {turn.id: turn for turn in sorted(firsts.values(), key=lambda t: t.revision)}
        again = [(self._read[key], firsts[key]) for key in reversed(firsts) if key in self._read]
        old = [turn if self._says(known, turn) else known for known, turn in again]
        edited = Comparison(old, [turn for _, turn in again]).is_version
        sending = []
        for turn in turns:
            key = turn.id, turn.revision
            if edited and key in self._read and firsts[key] is turn:
                if not self._says(self._read[key], turn) and last[turn.id] is turn:
                    sending += self._raise(turn)
                self._read[key] = turn
            else:
                sending += self.add(turn)
        return sending

    def _raise(self, turn: Turn) -> list[Turn]:
        self._raised.add(turn.id)
        if self._says(latest := self._latest[turn.id], turn):
            return []
        return [self._note(replace(turn, revision=max(turn.revision, latest.revision + 1)))]

    def _note(self, turn: Turn) -> Turn:
        if turn.revision >= self._latest.setdefault(turn.id, turn).revision:
            self._latest[turn.id] = turn
        return turn

    def _says(self, known: Turn, turn: Turn) -> bool:
        """The store holds a record of several sentences in parts: "a", "a#2" and so on."""
        rest = takewhile(bool, (self._latest.get(part_id(str(known.id), n)) for n in count(2)))
        whole = " ".join([known.text, *(p.text for p in rest if p and p.text != REMOVED)])
        return known.speaker == turn.speaker and turn.text.split() in (
            known.text.split(),
            whole.split(),
        )
