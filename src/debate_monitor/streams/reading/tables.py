"""Transcripts in rows: CSV with a header, and the CheckThat! lab's TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from debate_monitor.records.errors import BadInput
from debate_monitor.streams.reading.turns import Turn, seconds

_COLUMNS = {
    "speaker": {"speaker", "speaker name", "name", "who"},
    "start": {"time", "start", "start time", "timestamp", "timecode", "minute", "seconds"},
    "text": {"text", "speech", "sentence", "transcript", "utterance", "content"},
}
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 10
_NO_TIME = {"", "na", "n/a", "nan", "null", "none", "-"}
_CHECKTHAT_ROW = re.compile(r"\d+\t(?P<speaker>[^\t]*)\t(?P<text>[^\t]*)(?:\t[01]?\s*)?")


def is_checkthat(first_line: str) -> bool:
    return bool(_CHECKTHAT_ROW.fullmatch(first_line))


def read_checkthat(text: str) -> Iterator[Turn]:
    """Line number, speaker, sentence and perhaps a label, with no quoting."""
    for number, line in enumerate(text.split("\n"), 1):
        if row := _CHECKTHAT_ROW.fullmatch(line):
            if row["speaker"] != "SYSTEM":
                yield Turn(row["speaker"].strip() or None, None, row["text"], whole=True)
        elif line.strip():
            raise BadInput(f"line {number} is not a number, a speaker and a sentence between tabs.")


def table_separator(text: str) -> str | None:
    """The separator under which one of the first lines is a header with a text column."""
    for line in islice(io.StringIO(text), _TITLE_ROWS):
        for separator in _SEPARATORS:
            cells = line.split(separator)
            if len(cells) > 1 and "text" in _columns([cell.strip('"\n ') for cell in cells]):
                return separator
    return None


def read_table(text: str, separator: str) -> Iterator[Turn]:
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        header = next((row for row in rows if "text" in _columns(row)), None)
        if header is None:
            raise BadInput("the first row must name the columns, such as speaker, time and text.")
        columns = _columns(header)
        for row in rows:
            if any(cell.strip() for cell in row[len(header) :]):
                raise BadInput(
                    f"line {rows.line_num} has more cells than the header. "
                    f"Put quotation marks around text that contains {separator!r}."
                )
            cell = {name: "".join(row[at : at + 1]).strip() for name, at in columns.items()}
            if cell["text"] and row != header:
                start = _start(cell.get("start", ""), rows.line_num)
                yield Turn(" ".join(cell.get("speaker", "").split()) or None, start, cell["text"])
            elif row != header and 0 < len(row) <= columns["text"] and any(row):
                raise BadInput(f"line {rows.line_num} has fewer cells than the header.")
    except csv.Error as error:
        raise BadInput(f"line {rows.line_num}: {error}. Check its quotation marks.") from error


def _columns(header: list[str]) -> dict[str, int]:
    cells = [" ".join(re.findall(r"[a-z]+", cell.casefold())) for cell in header]
    numbered = list(enumerate(cells))[::-1]
    return {name: at for at, cell in numbered for name, usual in _COLUMNS.items() if cell in usual}


def _start(clock: str, line: int) -> float | None:
    start = seconds(clock)
    if start is None and clock.casefold() not in _NO_TIME:
        raise BadInput(f"line {line}: {clock[:30]!r} is not a time. Use 1:02:03, 2:03 or seconds.")
    return start
