"""A desk's spreadsheet of fact-checks."""

import re
from collections.abc import Iterable, Iterator, Sequence

from evidence.importing.rows import Row, readings, row
from records.errors import (
    AmbiguousInput,
    UnknownForm,
)
from transcripts import spreadsheets

COLUMNS = spreadsheets.Columns(
    {
        "claim": ["claim", "statement", "claim reviewed", "claim text", "quote"],
        "rating": ["rating", "verdict", "ruling", "textual rating", "truth rating", "label"],
        "published": [
            *("published", "date published", "publication date", "published on", "review date"),
            *("fact check date", "date checked", "date"),
        ],
        "speaker": ["speaker", "claimant", "who", "said by", "person", "statement originator"],
        "url": ["url", "link", "fact check url", "fact check link", "review url", "article url"],
        "publisher": ["publisher", "outlet", "fact checker", "organization", "organisation"],
        "title": ["title", "headline"],
        "text": ["text", "article", "article text", "body"],
    },
    required=["claim", "rating"],
)
_IN_NUMBERS = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ]\d\d")


def read_sheet(rows: Iterable[spreadsheets.Row], label: str) -> Iterator[Row]:
    """`label` comes before a row's number, as in "line"."""
    table = list(COLUMNS.read(rows))
    whole = [cells for _, cells in table if not isinstance(cells, str)]
    if whole and "published" not in whole[0]:
        raise UnknownForm("no column gives the date of publication. Name one Date or Published.")
    day_first = _day_first([cells["published"] for cells in whole])
    for number, cells in table:
        place = f"{label} {number}"
        yield Row(place, f"it {cells}") if isinstance(cells, str) else row(place, cells, day_first)


def _day_first(dates: Sequence[str]) -> bool | None:
    """A column of dates is in one order, which any day after the 12th gives away."""
    parts = [found for date in dates if (found := _IN_NUMBERS.match(date)) and readings(date)]
    orders = {int(part[1]) > 12 for part in parts if max(int(part[1]), int(part[2])) > 12}
    if len(orders) == 1:
        return orders.pop()
    if unclear := next((date for date in dates if len(set(readings(date) or ())) > 1), None):
        raise AmbiguousInput(
            f"{unclear!r} could have the day or the month first, and the other dates do not "
            "settle it. Format the column as YYYY-MM-DD."
        )
    return None
