"""What has been sent of a file, and so what must be sent when it is read again.

This is the one rule for a file that is followed, saved again, replaced or fed twice. Unchanged
sentences are left out, an edited one is corrected under its id, and only new ones get new ids.
"""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from records.origins import REMOVED
from transcripts.live.comparing import Comparison, Pair, same_speaker
from transcripts.live.identified import Identified
from transcripts.turns import Clock, Turn

# The sentence at (3, 1) was put in after the third, so the ids alone give the file's order.
type Place = tuple[int, ...]


class Ledger:
    """Each method returns the turns to send, with their ids and revisions.

    `sent` is the event so far, oldest first. Of those, the broker lacks the `unsent` ids. Unless
    `sent` is `complete`, any id may be taken, so ours carry a digest of their file's opening.
    """

    def __init__(
        self, name: str, sent: Sequence[Turn], unsent: Collection[str] = (), complete: bool = True
    ) -> None:
        self.waiting = False  # The last reading may be of a rewrite that is not finished.
        self.found = 0  # How many of the sentences that were sent it held.
        self._name, self._unsent, self._complete = name, set(unsent), complete
        self._clock = Clock()
        self._files: dict[str, _File] = {}  # By the stem of their ids. The latest is last.
        own = re.compile(rf"({re.escape(name)}(?:-[0-9a-f]{{6}})?)-(\d{{4,9}}(?:\.-?\d{{1,9}})*)")
        latest: dict[str | None, Turn] = {}
        self._identified = Identified(turn for turn in sent if turn.id not in unsent)
        for turn in sent:
            if turn.revision >= latest.setdefault(turn.id, turn).revision:
                latest[turn.id] = turn
        for turn in latest.values():
            if found := own.fullmatch(turn.id or ""):
                file = self._files.pop(found[1], None) or _File(found[1])
                self._files[found[1]] = file
                file.restore(tuple(map(int, found[2].split("."))), turn)
                self._clock.latest = max(self._clock.latest, turn.start or 0)
        self._file = next(reversed(self._files.values()), None)
        self._replaced: list[Sequence[Turn]] = []

    def add(self, turn: Turn) -> list[Turn]:
        """One more sentence at the end of the last reading, which must not be `waiting`."""
        if turn.id is not None:
            return self._identified.add(turn)
        self._file = self._file or self._new_file(turn)
        return [self._file.put(self._clock.rising(turn), self._file.end, None)]

    def leave(self, reading: Sequence[Turn]) -> list[Turn]:
        """All that the file said before it was rewritten. If it is gone, its last words are due."""
        self._replaced.append([turn for turn in reading if turn.id is None])
        return [
            sent for turn in reading if self._identified.is_new(turn) for sent in self.add(turn)
        ]

    def revise(self, reading: Sequence[Turn], settled: bool = True) -> list[Turn]:
        """Of all that the file says. Until it has `settled`, nothing is made of a missing end."""
        self.waiting = False
        spoken = [turn for turn in reading if turn.id is None]
        return [*self._revise(spoken, settled), *self._identified.revise(reading)]

    def _revise(self, spoken: Sequence[Turn], settled: bool) -> Iterator[Turn]:
        file = self._file or _File(self._name)
        comparison = file.compare(spoken)
        self.found = comparison.found
        if not comparison.is_version:
            unfinished = comparison.is_beginning or comparison.may_be_unfinished
            if unfinished and not settled and (file.places or self._replaced):
                self.waiting = True
                return
            if self._replaced:
                replaced, self._replaced = self._replaced, []
                for reading in replaced:
                    yield from self._revise(reading, settled=True)
                self.waiting = False
                yield from self._revise(spoken, settled)
                return
            if comparison.is_beginning:
                self.waiting = bool(file.places)
                return
            for file in reversed(self._files.values()):
                if (comparison := file.compare(spoken)).is_surely_version:
                    break
            else:
                self._file = None
                yield from (turn for each in spoken for turn in self.add(each))
                return
        self._file, self._replaced = file, []
        yield from self._update(file, comparison, settled)

    def _update(self, file: _File, comparison: Comparison, settled: bool) -> Iterator[Turn]:
        yield from (turn for turn in file.sent.values() if turn.id in self._unsent)
        self._unsent -= {turn.id for turn in file.sent.values()}
        body, end = comparison.pairs()
        self.waiting = bool(comparison.missing) and (not settled or comparison.is_cut_short)
        if self.waiting:
            end = [Pair(at, file.sent[file.places[at]]) for at in comparison.missing]
        else:
            end = [
                Pair(at, self._clock.rising(turn) if turn and at is None else turn)
                for at, turn in end
            ]
        yield from file.update(body + end)

    def _new_file(self, opening: Turn) -> _File:
        digests = (f"{salt}\n{opening.speaker}\n{opening.text}" for salt in count())
        stems = (f"{self._name}-{_digest(text)}" for text in digests)
        first = self._complete and not self._files
        stem = self._name if first else next(stem for stem in stems if stem not in self._files)
        return self._files.setdefault(stem, _File(stem))


class _File:
    """One of the files that have had this name. `places` are of the sentences that it last held."""

    def __init__(self, stem: str) -> None:
        self.sent: dict[Place, Turn] = {}
        self.places: list[Place] = []
        self.end: Place = (0,)
        self._stem = stem
        self._withdrawn: dict[Place, str] = {}  # The words, for a deletion that is undone.

    def restore(self, place: Place, turn: Turn) -> None:
        self.sent[place], self.end = turn, max(place, self.end)
        if turn.text != REMOVED:
            self.places.append(place)

    def compare(self, reading: Sequence[Turn]) -> Comparison:
        self.places.sort()
        return Comparison([self.sent[place] for place in self.places], reading)

    def update(self, pairs: Sequence[Pair]) -> Iterator[Turn]:
        old, self.places = self.places, []
        kept = [old[pair.old] for pair in pairs if pair.old is not None]
        # The top may have scrolled away with its speaker's label, or left the broker's memory.
        topless = kept[0] > min((1,), *self.sent)
        forgotten = min(self.sent) > (1,)
        ahead = iter(kept)
        upcoming: Place | None = next(ahead)
        for at, turn in pairs:
            if at is not None:
                if turn and topless and turn.speaker is None:
                    turn = replace(turn, speaker=self.sent[old[at]].speaker)
                yield from self._correct(old[at], turn)
                upcoming = next(ahead, None)
            elif turn and upcoming is None:
                yield self.put(turn, self.end, None)
            elif turn and (self.places or not forgotten):
                yield self.put(turn, self.places[-1] if self.places else (0,), upcoming)
        self.end = max([*self.places, *set(old) - set(self._withdrawn)], default=self.end)

    def put(self, turn: Turn, after: Place, before: Place | None) -> Turn:
        """A sentence that the file did not have between these places."""
        returned = (
            place
            for place, text in self._withdrawn.items()
            if text == turn.text and after < place and (before is None or place < before)
        )
        if place := min(returned, default=None):
            del self._withdrawn[place]
            turn = replace(turn, revision=self.sent[place].revision + 1)
        else:
            place = _between(after, before)
            while place in self.sent:
                place = _between(place, before)
        id_ = ".".join([f"{self._stem}-{place[0]:04d}", *map(str, place[1:])])
        self.sent[place] = turn = replace(turn, id=id_, whole=True)
        self.places.append(place)
        self.end = max(place, self.end)
        return turn

    def _correct(self, place: Place, turn: Turn | None) -> Iterator[Turn]:
        old = self.sent[place]
        if turn is None:
            self._withdrawn[place], turn = old.text, replace(old, text=REMOVED)
        else:
            self.places.append(place)
        if turn.text != old.text or not same_speaker(turn.speaker, old.speaker):
            revision = old.revision + 1
            self.sent[place] = replace(old, speaker=turn.speaker, text=turn.text, revision=revision)
            yield self.sent[place]


def _between(low: Place, high: Place | None) -> Place:
    """A short place between two others."""
    for depth in range(1, len(low) + 1):
        place = (*low[: depth - 1], low[depth - 1] + 1)
        if high is None or place < high:
            return place
    inside = high is not None and high[: len(low)] == low
    return (*low, min(1, high[len(low)] - 1) if high and inside else 1)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6]
