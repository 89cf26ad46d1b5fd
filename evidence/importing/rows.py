"""What every source is read into: fact-checks, and the reasons why some rows are not one."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from dateutil import parser

from records.factchecks import UNNAMED_PUBLISHER, FactCheck
from records.messages import MAX_TEXT_CHARACTERS

FIELDS = ("url", "claim", "speaker", "rating", "published", "publisher", "title", "text")
_LONGEST_DATE = 60
# Whatever a date leaves out is taken from these, and so differs between the two readings.
_BLANKS = datetime(2001, 1, 1), datetime(2002, 3, 3)


class Row(NamedTuple):
    """`place` says where in its source the row is. A string says why it cannot be used."""

    place: str
    check: FactCheck | str


def row(place: str, fields: Mapping[str, str], day_first: bool | None = None) -> Row:
    """Without `day_first`, a date that could be read both ways is not guessed."""
    tidy = {name: " ".join(fields.get(name, "").split()) for name in FIELDS if name != "text"}
    for name, what in (("claim", "claim"), ("rating", "rating in words"), ("published", "date")):
        if not any(map(str.isalnum, tidy[name])):
            return Row(place, f"it has no {what}")
    if too_long := [name for name, text in tidy.items() if len(text) > MAX_TEXT_CHARACTERS]:
        return Row(place, f"its {too_long[0]} is over {MAX_TEXT_CHARACTERS:,} characters")
    days = readings(tidy["published"])
    if not days:
        return Row(place, f"{tidy['published'][:40]!r} is not a whole date, such as 2024-03-01")
    if len(set(days)) > 1 and day_first is None:
        return Row(place, f"{tidy['published']!r} could be two dates. Write it as YYYY-MM-DD")
    check = FactCheck(
        url=tidy["url"],
        claim=tidy["claim"],
        speaker=tidy["speaker"] or None,
        rating=tidy["rating"],
        published=days[bool(day_first)],
        publisher=tidy["publisher"] or site(tidy["url"]) or UNNAMED_PUBLISHER,
        title=tidy["title"],
        text=fields.get("text", "").strip(),
    )
    return Row(place, check)


def readings(text: str) -> tuple[date, date] | None:
    """A date read month first, and day first."""
    try:
        day = datetime.fromisoformat(text).date()
        return day, day
    except ValueError:
        pass
    short = text[:_LONGEST_DATE]
    try:
        found = [
            parser.parse(short, default=blank, ignoretz=True, dayfirst=day_first).date()
            for day_first, blank in ((False, _BLANKS[0]), (False, _BLANKS[1]), (True, _BLANKS[0]))
        ]
    except ValueError, OverflowError:
        return None
    year_first = text[:4].isdigit()
    return (found[0], found[0 if year_first else 2]) if found[0] == found[1] else None


def site(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
