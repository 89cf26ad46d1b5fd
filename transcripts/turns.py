"""What every form of transcript is read into: words, with who said them and when."""

import math
import re
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

_CLOCK_RESET_SECONDS = 60
_CLOCK = re.compile(r"(?:\d{1,4}:){0,2}\d{1,10}(?:[.,]\d{1,20})?")
# Such as "{inaudible}" or "{crosstalk 01:23}", which no JSON is.
BRACED = re.compile(r"\{ ?[^\W\d](?:[\w ,.'’/-]|(?<=\d):){0,60}\}")
_DIRECTION = re.compile(
    rf"{BRACED.pattern}|"
    r"\[[^\[\]]{0,200}\]|[♪♫]+(?:[^♪♫]{0,200}[♪♫]+)?"
    r"|\((?:[\w ,.'’]{0,40}\b(?:applau\w+|laugh\w*|cheer\w*|boos|booing|cross[ -]?talk|chuckl\w+"
    r"|inaudible|indistinct|indiscernible|unintelligible|break|video ?(?:clip|tape)?|audio|bell"
    r"|music|off[ -]mi[ck]e?|chant(?:s|ing)|coughs?|sighs?|silence|pause|speaking|in progress)\b"
    r"[\w ,:.'’\"“”-]{0,40}|ph|sic|sp\??)\.?\)",
    re.IGNORECASE,
)
_FORMATTING = re.compile(r"\x1b\[[\d;]{0,20}m|</?(?:[biu]|em|strong)>|\*\*([^*\n]{1,2000})\*\*")
_STRANDED_MARK = re.compile(r"\s*\0\s*(?=[.,;?!])")


class Turn(Struct, frozen=True):
    """Words by one speaker, from `start` to `end` in seconds.

    A `fragment` comes from captions or a recogniser, and its sentence may go on in the next one.
    With no text, a turn that is no fragment just ends the sentence before it.
    `whole` words are already one sentence.
    """

    speaker: str | None
    start: float | None
    text: str
    end: float | None = None
    fragment: bool = False
    whole: bool = False
    id: str | None = None
    revision: int = 0
    day: date | None = None  # That of the event, which a recording or a dateline gives.


BREAK = Turn(None, None, "")


def seconds(clock: str) -> float | None:
    """Read "1:02:03", "02:03" or "123.4". Anything else is None."""
    if not _CLOCK.fullmatch(clock := clock.strip(" ()[]")):
        return None
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(math.fsum(float(part) * 60**place for place, part in enumerate(parts)), 3)


def unformatted(text: str) -> str:
    """Without a terminal's colours, or bold and italics in Markdown or HTML."""
    return _FORMATTING.sub(r"\1", text)


def speech(text: str) -> list[str]:
    """The words of a text, without its stage directions."""
    text, directions = _DIRECTION.subn("\0", unformatted(text))
    return (_STRANDED_MARK.sub("", text).replace("\0", " ") if directions else text).split()


class Clock:
    """Keeps time from running backwards. After a reset, it goes on from where it was."""

    def __init__(self) -> None:
        self.latest = self._offset = 0.0

    def rising(self, turn: Turn) -> Turn:
        if turn.start is None or turn.id is not None:
            return turn
        if turn.start + self._offset < self.latest - _CLOCK_RESET_SECONDS:
            self._offset = self.latest
        self.latest = max(self.latest, round(turn.start + self._offset, 3))
        end = turn.end and round(turn.end + self._offset, 3)
        return replace(turn, start=self.latest, end=end if end and end > self.latest else None)
