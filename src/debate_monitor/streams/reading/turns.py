"""What every form of transcript is read into, and how that becomes sentences."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from debate_monitor.models.text import split_sentences

_LONGEST_SENTENCE_WORDS = 120
_CLOCK_RESET_SECONDS = 60
_CLOCK = re.compile(r"(?:\d{1,4}:){0,2}\d{1,10}(?:[.,]\d+)?")
_DIRECTION = re.compile(
    r"\[[^\[\]]{0,200}\]"
    r"|\((?:[\w ,]{0,30}\b(?:applause|laughter|laughs|cheers|cheering|boos|booing|crosstalk"
    r"|inaudible|unintelligible|break|video ?(?:clip|tape)|bell|music|off-mike)\b[\w ,:]{0,30}"
    r"|ph|sic)\.?\)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Turn:
    """Words by one speaker. `whole` words are already one sentence, and are not split again."""

    speaker: str | None
    start: float | None
    text: str
    whole: bool = False
    id: str | None = None
    revision: int = 0
    day: date | None = None  # That of the event, which a recording gives.


def seconds(clock: str) -> float | None:
    """Read "1:02:03", "02:03" or "123.4". Anything else is None."""
    if not _CLOCK.fullmatch(clock := clock.strip(" ()[]")):
        return None
    parts = reversed(clock.replace(",", ".").split(":"))
    return math.fsum(float(part) * 60**place for place, part in enumerate(parts))


def sentences(turns: Iterable[Turn]) -> Iterator[Turn]:
    """Drop stage directions, and give each sentence the speaker and start of its turn."""
    for turn in turns:
        if turn.id is not None:
            yield turn
            continue
        speech = " ".join(_DIRECTION.sub(" ", turn.text).split())
        for sentence in [speech] if turn.whole else split_sentences(speech):
            spoken = sentence.split()
            for at in range(0, len(spoken), _LONGEST_SENTENCE_WORDS):
                text = " ".join(spoken[at : at + _LONGEST_SENTENCE_WORDS])
                if any(map(str.isalnum, text)):
                    yield replace(turn, text=text)


def rising(turns: Iterable[Turn]) -> Iterator[Turn]:
    """Keep time from running backwards. After a reset, the clock goes on from where it was."""
    offset = latest = 0.0
    for turn in turns:
        if turn.start is None:
            yield turn
            continue
        if turn.start + offset < latest - _CLOCK_RESET_SECONDS:
            offset = latest
        latest = max(latest, turn.start + offset)
        yield replace(turn, start=latest)
