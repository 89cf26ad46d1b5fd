"""The labels that open a turn: who speaks, and perhaps when."""

import re
from collections import Counter

from transcripts.names import TITLES
from transcripts.turns import Turn, seconds

_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?"
_TIME = rf"[(\[]?{_CLOCK}[)\]]?"
_COLON = re.compile(
    rf"(?:\[\*\] ?|>>+ ?)?(?:(?P<before>{_TIME})(?: -)? )?(?P<label>[^\W\d_][^:?!]{{0,119}}?)"
    rf" ?(?P<between>{_TIME})?:(?!\d|//) ?(?P<after>[(\[]{_CLOCK}[)\]])? ?(?P<text>.*)"
)
_HEADING = re.compile(rf"\[?(?P<label>[^\W\d_][^:?!\[\]]{{0,59}}?)\]? (?:[-•] )?(?P<time>{_TIME})")
_FULL_STOP = re.compile(
    rf"(?P<label>Q|The (?:Vice )?President|(?i:{'|'.join(sorted(TITLES))})\.?"
    r"(?: [A-Z]\.| [A-Z][\w'’-]+){1,3}?)(?<! [A-Z])\. (?P<text>.+)"
)
_TIMED = re.compile(rf"(?:(?P<time>{_CLOCK})|[(\[](?P<set_off>{_CLOCK})[)\]]):?(?: (?P<text>.*))?")
_PARTICLES = {"of", "the", "and", "for", "de", "del", "la", "van", "von", "der", "bin", "al"}
_NAME_WORDS = 6
# A name has none of these, so "HERE IS THE TRUTH: ..." is speech.
_SPEECH = frozenset(
    """
    is are was were be been have has had do does did it it's this that that's these here here's
    there there's what what's my our your their we we're i i'm you they me us not but because if
    so at to in on with about said say says remember look listen fact quote
    """.split()
)
_ASIDE = re.compile(
    r"(?:(?:and|now) )?(?:first|second|third|fourth|final|last|again|next|well|yes|no|okay|folks"
    r"|(?:number|step|point) \w+|bottom line|(?:for )?example)(?:ly)?",
    re.IGNORECASE,
)
_NOBODY = re.compile(r"(?:unknown|unidentified)(?: speaker| male| female)?", re.IGNORECASE)


def with_colon(line: str) -> Turn | None:
    """`Name: text`, with a time before or after the name, or after the colon."""
    if ":" not in line[:150] or not (found := _COLON.fullmatch(line)):
        return None
    clock = found["before"] or found["between"] or found["after"] or ""
    return Turn(found["label"], seconds(clock), found["text"])


def heading(line: str) -> Turn | None:
    """`Name  1:23` on a line of its own, as Otter, Teams and Zoom write it."""
    found = _HEADING.fullmatch(line)
    return Turn(found["label"], seconds(found["time"]), "") if found else None


def with_full_stop(line: str) -> Turn | None:
    """`Mr. Farraday. Text`, as the American Presidency Project writes older debates."""
    found = _FULL_STOP.fullmatch(line)
    return Turn(found["label"], None, found["text"]) if found else None


def timed(line: str, bare: bool = False) -> tuple[float | None, str] | None:
    """A time with no name, and the words after it. Only with `bare` may "9:30 is late" be one."""
    found = _TIMED.fullmatch(line)
    if not found or (found["time"] and found["text"] and not bare):
        return None
    return seconds(found["time"] or found["set_off"]), found["text"] or ""


def is_name(label: str) -> bool:
    name = re.split(r"[,(]", label)[0].replace("’", "'").split()
    capitalised = all(not word[0].islower() or word in _PARTICLES for word in name)
    spoken = any(word.casefold() in _SPEECH for word in name[: len(name) - _is_lettered(name)])
    shaped = capitalised and label[0].isupper() and len(name) <= _NAME_WORDS
    return shaped and not spoken and not _ASIDE.fullmatch(" ".join(name))


def speaker(label: str | None) -> str | None:
    return None if label is None or _NOBODY.fullmatch(label) else label


def speakers(counts: Counter[str]) -> set[str]:
    """Tell labels from speech with a colon in it ("Second: ..."), by the file's own habit."""
    named = {label for label in counts if is_name(label)}
    capitals = {label for label in named if _in_capitals(label)}
    if 2 * sum(map(counts.__getitem__, capitals)) > sum(map(counts.__getitem__, named)):
        named = capitals | {label for label in named if counts[label] > 2}
    if not named:
        return {label for label in counts if label.islower() and is_name(label.title())}
    known = {label.casefold() for label in named}
    known |= {label for label in counts if counts[label] > 2 and is_name(label.title())}
    return {label for label in counts if label in known or label.casefold() in known}


def _is_lettered(name: list[str]) -> bool:
    """ "Speaker I", or a surname such as Do."""
    return len(name) == 2 and name[0].casefold() not in _SPEECH and len(name[1]) <= 2


def _in_capitals(label: str) -> bool:
    """McGEE counts."""
    return sum(map(str.isupper, label)) > sum(map(str.islower, label))
