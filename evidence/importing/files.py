"""Reads a file of fact-checks in any supported form."""

import json
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from evidence.importing import claimreview, feed, pages, spreadsheet
from evidence.importing.rows import FIELDS, Row, row, site
from records.errors import (
    BadInput,
    EmptyFile,
    UnreadableFile,
)
from records.factchecks import UNNAMED_PUBLISHER, FactCheck
from transcripts import spreadsheets
from transcripts.content import as_text, check_unpacked_size, is_packed, read_bytes, unreadable

MAX_MEGABYTES = 300
FORMS = (
    "Supported: CSV or xlsx with claim, rating and date columns, JSON Lines, "
    "ClaimReview JSON-LD, the Data Commons feed, and saved pages that carry ClaimReview."
)
_HEAD = 4096


def read_fact_checks(path: Path, publisher: str | None = None) -> Iterator[Row]:
    """`publisher` is that of the fact-checks that name none."""
    empty = True
    try:
        for place, check in _rows(path):
            empty = False
            if publisher and not isinstance(check, str) and check.publisher in _guesses(check):
                check = replace(check, publisher=publisher)
            yield Row(f"{path}, {place}", check)
    except BadInput as error:
        cause = str(error) if str(path) in str(error) else f"{path}: {error}"
        raise type(error)(f"{cause.rstrip('.')}. Nothing was imported.") from error
    if empty:
        raise EmptyFile(f"{path} has no fact-checks in it. {FORMS}")


def _guesses(check: FactCheck) -> tuple[str, str]:
    return UNNAMED_PUBLISHER, site(check.url)


def _rows(path: Path) -> Iterator[Row]:
    try:
        with path.open("rb") as stream:
            head = stream.peek(_HEAD).lstrip()
            if head.startswith(b"{") and b'"dataFeedElement"' in head:
                yield from feed.read_feed(stream)
                return
    except OSError as error:
        raise unreadable(path, error) from error
    content = read_bytes(path, MAX_MEGABYTES)
    if is_packed(content):
        check_unpacked_size(content, MAX_MEGABYTES)
        for name, sheet in spreadsheets.workbook_sheets(content).items():
            yield from spreadsheet.read_sheet(sheet, f"sheet {name}, row")
        return
    text = as_text(content)
    opening = text.lstrip()[:1]
    if opening == "<":
        yield from pages.read_page(text)
    elif opening in ("{", "["):
        yield from _json_rows(text)
    elif separator := spreadsheet.COLUMNS.separator(text):
        yield from spreadsheet.read_sheet(spreadsheets.csv_rows(text, separator), "line")


def _json_rows(text: str) -> Iterator[Row]:
    """One document, or else one on each line."""
    whole = _decoded(text)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if whole is not None:
        listed = whole if isinstance(whole, list) else [whole]
        for number, document in enumerate(listed, 1):
            yield from _document_rows(f"record {number}", document)
    elif lines[0][1].strip() in ("{", "[", "[{"):
        raise UnreadableFile("this is not valid JSON. Is it cut short?")
    else:
        for number, line in lines:
            yield from _document_rows(f"line {number}", _decoded(line))


def _document_rows(place: str, document: object) -> Iterator[Row]:
    if reviews := list(claimreview.reviews(document)):
        for number, review in enumerate(reviews, 1):
            where = f"{place}, review {number}" if len(reviews) > 1 else place
            yield row(where, claimreview.fields(review))
    elif not isinstance(document, dict):
        yield Row(place, "it is not a valid JSON object")
    elif wrong := [name for name in FIELDS if not isinstance(document.get(name), str | None)]:
        yield Row(place, f"its {wrong[0]} is not a string")
    else:
        yield row(place, {name: document.get(name) or "" for name in FIELDS})


def _decoded(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except ValueError, RecursionError:
        return None
