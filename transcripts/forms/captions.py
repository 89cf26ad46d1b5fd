"""SRT and WebVTT, line by line, so that a file can be read while it grows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from transcripts.forms import labels
from transcripts.forms.cues import WORD_TIME, Voices, plain
from transcripts.turns import Turn, seconds

_CLOCK = r"-?\d{1,4}(?::\d{1,2}){1,2}(?:[.,]\d{1,7})?"
TIMING = re.compile(
    rf"^[ \t]*(?P<bracket>\[)?(?P<start>{_CLOCK})(?: ?-{{1,2}}> ?|,(?=\d+:\d\d:\d\d\.))"
    rf" *(?P<end>{_CLOCK})(?(bracket)\](?P<text>.*)|(?:\s.*)?)$",
    re.MULTILINE,
)
_NOT_A_CUE = re.compile(r"(?:NOTE|WEBVTT)(?:\s.*)?|STYLE|REGION")
_ADJOINING_SECONDS = 2
_HOLD_SECONDS = 0.1


class Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


class Cues:
    """A cue is given at its first blank line. Text after that, if it is no id, is one more."""

    def __init__(self) -> None:
        self._cue: Cue | None = None
        self._after_blank: list[str] | None = None

    def read(self, line: str) -> Iterator[Cue]:
        if timing := TIMING.match(line):
            block = self._after_blank
            if block and len(block) == 1:
                block.clear()
            lines = block if block is not None else self._cue.lines if self._cue else []
            if lines and lines[-1].isdigit():
                lines.pop()
            yield from self.finish()
            start, end = (max(0.0, _signed(timing[edge])) for edge in ("start", "end"))
            self._cue, self._after_blank = Cue(start, end, []), None
            if timing["text"]:
                yield Cue(start, end, [timing["text"]])
        elif not (line := line.strip()):
            if self._after_blank or (self._cue and self._cue.lines):
                yield from self.finish()
            self._after_blank = []
        elif self._after_blank is not None:
            self._after_blank.append(line)
        elif self._cue:
            self._cue.lines.append(line)

    def pause(self) -> Iterator[Cue]:
        """What there is so far, unless it may be the id of the next cue."""
        block = self._after_blank or [""]
        if len(block) > 1 or " " in block[0] or not block[0]:
            yield from self.finish()

    def finish(self) -> Iterator[Cue]:
        block = self._after_blank or []
        if self._cue:
            lines = self._cue.lines + ([] if block and _NOT_A_CUE.fullmatch(block[0]) else block)
            self._cue.lines.clear()
            if lines:
                yield self._cue._replace(lines=lines)
        block.clear()


class RollUp:
    """Drops the lines that a rolling caption shows again.

    A cue that only repeats or extends the one line before it may be a speaker's own repetition.
    It is dropped only where most cues overlap.
    """

    def __init__(self, document: Iterable[Cue] = ()) -> None:
        self._last = Cue(0, 0, [])
        self._cues = self._overlapping = 0
        for cue in document:
            self.trim(cue)
        self._last = Cue(0, 0, [])

    def trim(self, cue: Cue) -> Cue:
        shown = [text for line in cue.lines if (text := plain(line))]
        last, self._last = self._last, cue._replace(lines=shown)
        lines = [line for line in cue.lines if plain(line)]
        before = last.lines if last.start <= cue.start < last.end + _ADJOINING_SECONDS else []
        count = next((n for n in range(len(before), 0, -1) if _extends(shown, before[-n:])), 0)
        self._cues += 1
        if not count or WORD_TIME.search(lines[0]):
            return cue
        self._overlapping += 1
        rolling = self._overlapping > max(1, self._cues / 2) or cue.end - cue.start < _HOLD_SECONDS
        added = shown[count - 1][len(before[-1]) :]
        if rolling or (not added and len(shown) > 1):
            return cue._replace(lines=[added, *lines[count:]])
        return cue


def read_captions(lines: Sequence[str]) -> Iterator[Turn]:
    parser = Cues()
    cues = [cue for line in lines for cue in parser.read(line)] + list(parser.finish())
    cues = list(map(RollUp(cues).trim, cues))
    voices = Voices(_labels(cues))
    for cue in cues:
        yield from spoken(cue, voices)


def spoken(cue: Cue, voices: Voices) -> Iterator[Turn]:
    for line in _with_whole_directions(cue.lines):
        yield from voices.read(line, cue.start, cue.end)


def _with_whole_directions(lines: Iterable[str]) -> Iterator[str]:
    """Join the lines over which something in brackets is wrapped."""
    text = ""
    for line in lines:
        text = f"{text} {line}"
        if text.count("[") <= text.count("]") and text.count("(") <= text.count(")"):
            yield text
            text = ""
    yield text


def _labels(cues: Sequence[Cue]) -> set[str]:
    """Zoom labels every cue, with whatever people call themselves. Elsewhere a label is a name."""

    def count(lines: Iterable[str]) -> Counter[str]:
        return Counter(t.speaker or "" for line in lines if (t := labels.with_colon(plain(line))))

    first = count(line for cue in cues for line in cue.lines[:1])
    if first.total() > max(1, 0.8 * len(cues)):
        return set(first)
    return {label for label in count(n for cue in cues for n in cue.lines) if labels.is_name(label)}


def _extends(shown: Sequence[str], before: Sequence[str]) -> bool:
    *whole, last = before
    count = len(whole)
    return (
        len(shown) > count and shown[:count] == whole and f"{shown[count]} ".startswith(f"{last} ")
    )


def _signed(clock: str) -> float:
    return (seconds(clock.lstrip("-")) or 0) * (-1 if clock[0] == "-" else 1)
