"""`SPEAKER: text` transcripts."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from debate_monitor.streams.reading.turns import Turn, seconds

log = logging.getLogger(__name__)

_TIME = r"[(\[]?\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?[)\]]?"
_LINE = re.compile(
    rf"(?:(?P<before>{_TIME}) )?(?P<label>[^\W\d_][^:?!]{{0,119}}?) ?(?P<between>{_TIME})?"
    r":(?!\d|//) ?(?P<after>[(\[]\d{1,2}:\d\d(?::\d\d)?[)\]])? ?(?P<text>.*)"
)
_PARTICLES = {"of", "the", "and", "for", "de", "del", "la", "van", "von", "der", "bin", "al"}
_NAME_WORDS = 6
_HEADER_LINES = 12


def labelled_turn(line: str) -> Turn | None:
    """The turn that a line opens, if it starts with something shaped like a speaker's label."""
    turn = _split(line)
    return turn if turn and _is_name(turn.speaker or "") else None


def read_labelled(text: str) -> Iterator[Turn]:
    """Lines without a label continue the turn before them. A short header is not speech."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    candidates = list(map(_split, lines))
    labels = _speakers(Counter(turn.speaker or "" for turn in candidates if turn))
    opens = [turn if turn and turn.speaker in labels else None for turn in candidates]
    first = next((number for number, turn in enumerate(opens) if turn), 0)
    header = list(filter(None, lines[:first]))
    if len(header) > min(_HEADER_LINES, len(list(filter(None, lines[first:])))):
        first = 0
    elif header:
        log.info("Skipped %d line(s) before the first speaker, from %.50r", len(header), header[0])
    turn, paragraph = Turn(None, None, ""), list[str]()
    for line, opened in zip(lines[first:], opens[first:], strict=True):
        if opened or not line:
            yield replace(turn, text=" ".join(paragraph))
            turn, paragraph = opened or turn, []
        paragraph.append(opened.text if opened else line)
    yield replace(turn, text=" ".join(paragraph))


def _split(line: str) -> Turn | None:
    if not (found := _LINE.fullmatch(line)):
        return None
    clock = found["before"] or found["between"] or found["after"] or ""
    return Turn(found["label"], seconds(clock), found["text"])


def _is_name(label: str) -> bool:
    name = label.partition(",")[0].split()
    capitalised = all(not word[0].islower() or word in _PARTICLES for word in label.split())
    return capitalised and label[0].isupper() and len(name) <= _NAME_WORDS


def _speakers(counts: Counter[str]) -> set[str]:
    """Tell labels from speech with a colon in it ("Remember: ..."), by the file's own habit."""
    named = {label for label in counts if _is_name(label)}
    capitals = {label for label in named if _in_capitals(label)}
    if 2 * sum(map(counts.__getitem__, capitals)) > sum(map(counts.__getitem__, named)):
        named = capitals | {label for label in named if counts[label] > 2}
    if not named:
        return {label for label in counts if label.islower() and len(label.split()) <= 3}
    known = {label.casefold() for label in named}
    return {label for label in counts if label.casefold() in known}


def _in_capitals(label: str) -> bool:
    """McGEE counts."""
    return sum(map(str.isupper, label)) > sum(map(str.islower, label))
