"""The day that a transcript gives for itself, above its first words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from transcripts.splitting import is_marked
from transcripts.turns import Turn

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = (
    r"(?P<month>january|february|march|april|june|july|august|september|october|november|december"
    rf"|sept|{'|'.join(_MONTHS)})\.?"
)
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>(?:1[89]|20)\d\d)(?!\d)"
_DATES = [
    re.compile(rf"\b{pattern}", re.IGNORECASE)
    for pattern in (
        rf"{_MONTH} {_DAY}(?:, ?| ){_YEAR}",
        rf"{_DAY} (?:of )?{_MONTH},? {_YEAR}",
        rf"{_YEAR}[-/](?P<month>\d\d)[-/](?P<day>\d\d)(?!\d)",
        rf"(?P<month>\d\d?)[./-](?P<day>\d\d?)[./-]{_YEAR}",
        rf"(?P<day>\d\d?)[./-](?P<month>\d\d?)[./-]{_YEAR}",
    )
]
_OF_THE_COPY = re.compile(
    r"\b(?:updated|modified|revised|edited|retrieved|accessed|downloaded|printed|transcribed"
    r"|generated|exported|created|copyright)\b|©",
    re.IGNORECASE,
)
_PUBLISHED = re.compile(r"\b(?:published|posted)\b", re.IGNORECASE)
_CLOCK = re.compile(r"[ap]\.m\.$", re.IGNORECASE)
_HEAD_CHARACTERS = 20_000
_HEADING_WORDS, _DATELINE_WORDS = 25, 6
_OPENING_WORDS = 4


def dateline(text: str, spoken: Sequence[Turn]) -> date | None:
    """A line that is little but a date counts for more than a title, and that than "Published"."""
    found = []
    for line in _header(text[:_HEAD_CHARACTERS], spoken):
        line = _OF_THE_COPY.split(line)[0]
        days, rest = _dates(line)
        others = len(rest.split())
        prose = others > _HEADING_WORDS or (others > 2 and is_marked(_CLOCK.sub("", line)))
        if len(days) == 1 and not prose and (day := days.pop()) <= date.today():
            found.append(((bool(_PUBLISHED.search(line)), others > _DATELINE_WORDS), day))
    return min(found, key=lambda ranked: ranked[0])[1] if found else None


def _header(text: str, spoken: Sequence[Turn]) -> Iterator[str]:
    """With no speakers nothing sets a header apart, so there it is a date at the very top."""
    opening = r"\W+".join(map(re.escape, re.findall(r"\w+", spoken[0].text)[:_OPENING_WORDS]))
    above = list(re.finditer(rf"\b{opening}\b", text))
    lines = text[: above[0].start() if above else 0].split("\n")
    if spoken[0].speaker is None and spoken[0].start is None:
        top = [line for line in text.split("\n") if line.strip()][:3]
        lines += [line for line in top if len(_dates(line)[1].split()) <= 2]
    return (" ".join(line.split()) for line in lines)


def _dates(line: str) -> tuple[set[date], str]:
    """Each day that the line may mean, so two for "3/4/2024", and its other words."""
    days, rest = set(), line
    for pattern in _DATES:
        for found in pattern.finditer(line):
            month = found["month"]
            number = int(month) if month.isdecimal() else _MONTHS.index(month[:3].casefold()) + 1
            with suppress(ValueError):
                days.add(date(int(found["year"]), number, int(found["day"])))
                rest = rest.replace(found[0], "")
    return days, " ".join(word for word in rest.split() if any(map(str.isalnum, word)))
