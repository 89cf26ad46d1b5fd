"""Compares the sentences that were sent of a file with what the file says now.

It goes by words, because a silence may have cut a sentence where a second reading does not.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from transcripts import names
from transcripts.splitting import LONGEST_SENTENCE_WORDS, is_marked
from transcripts.text import words
from transcripts.turns import Turn

# A shorter run of words, such as "Thank you.", is too common to say where it belongs.
_TELLING_CHARACTERS = 25
_LOOKAHEAD_CHARACTERS = 300
# An edited sentence shares this much of its words, and lies within so many places of the old one.
_ALIKE, _REACH = 0.6, 10
# As evidence that two texts are one, a sentence weighs its words up to this many.
_FULL_WEIGHT = 6
_SOME_WEIGHT, _MUCH_WEIGHT = 2 * _FULL_WEIGHT, 10 * _FULL_WEIGHT
# More sentences than this were not deleted as mistakes: the file was cut, or is damaged.
MOST_DELETED = 20


class Pair(NamedTuple):
    """An old sentence, by its index, and what stands in its place. Either may be missing."""

    old: int | None
    new: Turn | None


class Comparison:
    """Links each old sentence to the same words, or nearly the same, in the `new` reading."""

    def __init__(self, old: Sequence[Turn], new: Sequence[Turn]) -> None:
        self._old, self._new = old, new
        self._pieces, self._links = _linked(old, _Text(new))
        self.found = len(self._links)
        same = [old[at] for at, piece in self._links if old[at].text == self._pieces[piece].text]
        self._unchanged = _weight(same)
        # Sentences of one pattern all look like edits of each other, so edits alone prove little.
        edited = _weight(old[at] for at, _ in self._links) - self._unchanged
        self._kept = self._unchanged + min(edited, max(self._unchanged, _FULL_WEIGHT))

    @property
    def is_version(self) -> bool:
        """Whether this is the old file saved again, and not another of the same name."""
        if not self._links:
            return False
        (first, lead), (_, last) = self._links[0], self._links[-1]
        linked = {piece for _, piece in self._links}
        inserted = _weight(self._pieces[at] for at in range(last) if at not in linked)
        # A file that holds only the latest captions has lost its top.
        scrolled = self._opens_midway or (not lead and self._unchanged > _FULL_WEIGHT)
        old = _weight(self._old[first if scrolled else 0 :])
        if self._unchanged > max(_MUCH_WEIGHT, min(old, _weight(self._new)) / 2):
            return True
        if lead and first and not scrolled:  # It opens with other words.
            return 3 * self._kept >= 2 * old + inserted
        return 2 * self._kept > old + inserted / 2

    @property
    def is_surely_version(self) -> bool:
        return self._unchanged >= _SOME_WEIGHT and self.is_version

    @property
    def is_beginning(self) -> bool:
        """Whether the reading has nothing but the old file's first words."""
        opening = zip(self._old, self._new[:1], strict=False)
        same = all(same_speaker(one.speaker, other.speaker) for one, other in opening)
        return same and _begins(self._old, self._new)

    @property
    def missing(self) -> range:
        """The old sentences after the last that the reading has."""
        return range(self._links[-1][0] + 1, len(self._old))

    @property
    def is_cut_short(self) -> bool:
        """Whether too much is missing to have been deleted, with nothing new in its place."""
        old, new = self._old[self.missing.start :], self._pieces[self._links[-1][1] + 1 :]
        return len(old) > MOST_DELETED and _begins(old, new)

    @property
    def may_be_unfinished(self) -> bool:
        """Whether it opens as the old file did and is shorter, as a rewrite caught half-way is."""
        return self._links[:1] == [(0, 0)] and len(self._new) < len(self._old)

    def pairs(self) -> tuple[list[Pair], list[Pair]]:
        """In the file's order: up to the last link, and after it.

        An old sentence that is in neither has left the file, but was not taken back.
        """
        body = self._head()
        for (at, piece), (next_at, next_piece) in pairwise(self._links):
            body.append(Pair(at, self._pieces[piece]))
            body += _in_order(range(at + 1, next_at), self._pieces[piece + 1 : next_piece])
        at, piece = self._links[-1]
        body.append(Pair(at, self._pieces[piece]))
        return body, _in_order(self.missing, self._pieces[piece + 1 :])

    @property
    def _opens_midway(self) -> bool:
        """Whether the first words are the end of a sentence that has partly scrolled away."""
        first, lead = self._links[0]
        return 0 < lead <= first and self._old[first - lead].text.endswith(
            f" {self._pieces[0].text}"
        )

    def _head(self) -> list[Pair]:
        first, lead = self._links[0]
        pieces, moved = self._pieces[:lead], self._pieces[lead : self._links[-1][1]]
        pieces = pieces[1:] if self._opens_midway else pieces
        linked = {self._old[at].text for at, _ in self._links}
        elsewhere = {piece.text for piece in moved} - linked
        pairs = (Pair(*pair) for pair in zip_longest(reversed(range(first)), reversed(pieces)))
        return [p for p in pairs if p.new or self._old[p.old or 0].text in elsewhere][::-1]


def same_speaker(one: str | None, other: str | None) -> bool:
    """The readers may give "OSKETT" as "Ana Oskett", by how much of the file they have seen."""
    if one is None or other is None or one == other:
        return one == other
    short, long = sorted((set(words(one)), set(words(other))), key=len)
    return short <= long and names.parts(one)[1] == names.parts(other)[1]


class _Text:
    """A reading as one string. A line end marks each change of speaker, which no sentence spans."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self._turns = turns
        self._starts = list(accumulate((len(turn.text) + 1 for turn in turns), initial=1))
        changes = [one.speaker != other.speaker for one, other in pairwise(turns)]
        ends = zip_longest(turns, changes)
        self.string = " " + "".join(turn.text + ("\n" if change else " ") for turn, change in ends)

    def has(self, text: str, at: int) -> bool:
        found = self.string.startswith(text, at)
        return found and (self.string[at - 1] + self.string[at + len(text)]).isspace()

    def is_start(self, at: int) -> bool:
        return self._starts[bisect_left(self._starts, at)] == at

    def piece(self, start: int, end: int) -> Turn:
        turn = self._turns[bisect_right(self._starts, start) - 1]
        return replace(turn, text=self.string[start : end - 1])

    def pieces(self, start: int, end: int) -> list[Turn]:
        """Cut where the reading's sentences are."""
        cuts = self._starts[bisect_right(self._starts, start) : bisect_left(self._starts, end)]
        return [self.piece(*span) for span in pairwise([start, *cuts, end])] if start < end else []


def _linked(old: Sequence[Turn], text: _Text) -> tuple[list[Turn], list[tuple[int, int]]]:
    """The reading, cut as the old sentences were, and which of those each piece is like."""
    opener = max(range(len(old)), key=lambda at: _run(old, at, text, 1), default=0)
    walks = (_found(old, first, text) for first in sorted({0, opener}))
    found = max(walks, key=lambda walk: sum(len(old[at].text) for at in walk))
    pieces: list[Turn] = []
    links: list[tuple[int, int]] = []
    after, start = 0, 1
    for at, end in [*found.items(), (len(old), len(text.string))]:
        lost, between = old[after:at], text.pieces(start, end)
        if at < len(old):
            # Words that were put into a sentence, at either end of it, belong to it.
            if between and not text.is_start(end) and (not lost or is_marked(lost[-1].text)):
                end -= len(between.pop().text) + 1
            if between and pieces and not lost and not text.is_start(start):
                pieces[-1] = _joined(pieces[-1], between.pop(0))
            between = _fewer(between, len(lost))
        # At the top, what is left of the old sentences is their last.
        skipped = max(0, len(lost) - len(between) - _REACH) if found and not pieces else 0
        alike = _alike(lost[skipped:], between)
        links += [(after + skipped + i, len(pieces) + j) for i, j in alike]
        pieces += between
        if at < len(old):
            after, start = at + 1, found[at] + len(old[at].text) + 1
            links.append((at, len(pieces)))
            pieces.append(text.piece(end, start))
    # A sentence that is cut off at either end of the file was not edited.
    if links and old[links[-1][0]].text.startswith(f"{pieces[-1].text} "):
        links = links[:-1] or links
    if links and links[0][0] and old[links[0][0]].text.endswith(f" {pieces[0].text}"):
        del links[0]
    return pieces, links


def _found(old: Sequence[Turn], first: int, text: _Text) -> dict[int, int]:
    """Where in the text each old sentence from the `first` on still stands, word for word."""
    found, at, start = {}, first, 1
    while at < len(old):
        if not text.has(old[at].text, start):
            if not (nearest := _nearest(old, at, text, start)):
                break
            at, start = nearest
        found[at] = start
        at, start = at + 1, start + len(old[at].text) + 1
    return found


def _nearest(old: Sequence[Turn], first: int, text: _Text, start: int) -> tuple[int, int] | None:
    """The place where the two agree again: soon in both, and for long, since sentences recur."""
    nearest, least, passed = None, math.inf, 0
    for at in range(first, len(old)):
        if passed - _LOOKAHEAD_CHARACTERS > least:
            break
        said, place = old[at], start - 1
        end = int(min(len(text.string), start + least + _LOOKAHEAD_CHARACTERS + len(said.text)))
        while (place := text.string.find(said.text, place + 1, end)) >= 0:
            run = min(_run(old, at, text, place, _LOOKAHEAD_CHARACTERS), _LOOKAHEAD_CHARACTERS)
            cost = max(passed, place - start) + 0.1 * abs(passed - (place - start)) - run
            if run >= _TELLING_CHARACTERS and cost < least:
                speaker = text.piece(place, place).speaker
                if speaker is None or same_speaker(speaker, said.speaker):
                    nearest, least = (at, place), cost
        passed += len(said.text) + 1
    return nearest


def _run(old: Sequence[Turn], at: int, text: _Text, start: int, enough: float = math.inf) -> int:
    """How many characters agree from this old sentence and this place on."""
    length = 0
    while at < len(old) and length < enough and text.has(old[at].text, start + length):
        at, length = at + 1, length + len(old[at].text) + 1
    return length


def _fewer(pieces: list[Turn], wanted: int) -> list[Turn]:
    """Undo cuts that only a silence or a model made, until there are as many as there were."""
    spare, joined = len(pieces) - wanted if wanted else 0, pieces[:1]
    for piece in pieces[1:]:
        last = joined[-1]
        fits = len(f"{last.text} {piece.text}".split()) <= LONGEST_SENTENCE_WORDS
        if spare > 0 and fits and last.speaker == piece.speaker and not is_marked(last.text):
            spare, joined[-1] = spare - 1, _joined(last, piece)
        else:
            joined.append(piece)
    return joined


def _alike(old: Sequence[Turn], new: Sequence[Turn]) -> list[tuple[int, int]]:
    """The pairs that are most alike, of which none crosses another."""
    ours = [set(words(turn.text)) for turn in old[: len(new) + _REACH]]
    theirs = [set(words(turn.text)) for turn in new[: len(old) + _REACH]]
    ranked = sorted(
        (0.02 * abs(i - j) - likeness, i, j)
        for i, one in enumerate(ours)
        for j in range(max(0, i - _REACH), min(len(theirs), i + _REACH + 1))
        if (likeness := 2 * len(one & theirs[j]) / (len(one) + len(theirs[j]) or 1)) >= _ALIKE
    )
    chosen = [(-1, -1), (len(old), len(new))]
    for _, i, j in ranked:
        place = bisect_left(chosen, (i, j))
        (low_i, low_j), (high_i, high_j) = chosen[place - 1 : place + 1]
        if low_i < i < high_i and low_j < j < high_j:
            chosen.insert(place, (i, j))
    return chosen[1:-1]


def _in_order(old: range, new: Sequence[Turn]) -> list[Pair]:
    """What stands where other words stood corrects them, however unlike."""
    pairs: Iterator[tuple[int | None, Turn | None]]
    pairs = zip_longest(old if len(old) - len(new) <= MOST_DELETED else (), new)
    return [Pair(*pair) for pair in pairs]


def _begins(whole: Iterable[Turn], part: Iterable[Turn]) -> bool:
    return "".join(f"{t.text} " for t in whole).startswith("".join(f"{t.text} " for t in part))


def _joined(one: Turn, other: Turn) -> Turn:
    return replace(one, text=f"{one.text} {other.text}")


def _weight(turns: Iterable[Turn]) -> int:
    return sum(min(turn.text.count(" ") + 1, _FULL_WEIGHT) for turn in turns)
