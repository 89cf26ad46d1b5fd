"""Transcripts in rows: CSV or xlsx with a header, and the CheckThat! lab's TSV."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from records.errors import (
    MalformedRecord,
)
from transcripts.spreadsheets import Cells, Columns, Row
from transcripts.turns import Turn, seconds

COLUMNS = Columns(
    {
        "speaker": "speaker, speaker name, name, who, speaker label, speaker id, person, candidate"
        ", participant".split(", "),
        "start": "start, start time, time, timestamp, timecode, minute, seconds, begin, start s"
        ", start sec, start seconds, start ms, start timecode, time stamp".split(", "),
        "end": "end, end time, end s, end sec, end seconds, end ms, end timecode".split(", "),
        "text": "text, speech, sentence, transcript, utterance, content, transcription, dialogue"
        ", caption, statement, quote, words".split(", "),
    },
    required=["text"],
)
_NO_TIME = {"", "na", "n/a", "nan", "null", "none", "-"}
_FRAMES = re.compile(r"^(\d+:\d\d:\d\d)[:;]\d\d$")
_CHECKTHAT_ROW = re.compile(r"\d+\t(?P<speaker>(?!\d+\t)[^\t]*)\t(?P<text>[^\t]*)(?:\t[01]?\s*)?")


def is_checkthat(first_line: str) -> bool:
    return bool(_CHECKTHAT_ROW.fullmatch(first_line))


def read_checkthat(text: str) -> Iterator[Turn]:
    """Line number, speaker, sentence and perhaps a label, with no quoting."""
    for number, line in enumerate(text.split("\n"), 1):
        if row := _CHECKTHAT_ROW.fullmatch(line):
            if row["speaker"] != "SYSTEM":
                yield Turn(row["speaker"].strip() or None, None, row["text"], whole=True)
        elif line.strip():
            raise MalformedRecord(
                f"line {number} is not a number, a speaker and a sentence between tabs."
            )


def read_table(rows: Iterable[Row]) -> Iterator[Turn]:
    """Rows with an end are a recogniser's, which cuts sentences. Whisper's count milliseconds."""
    table = []
    for number, cells in COLUMNS.read(rows):
        if isinstance(cells, str):
            raise MalformedRecord(f"line {number} {cells}")
        if cells["text"]:
            table.append((number, cells))
    clock = _Clock(per_second=1000 if _in_milliseconds([cells for _, cells in table]) else 1)
    for number, cells in table:
        speaker = " ".join(cells.get("speaker", "").split()) or None
        start, end = (clock.read(cells.get(edge, ""), number) for edge in ("start", "end"))
        yield Turn(speaker, start, cells["text"], end, fragment=end is not None)


def _in_milliseconds(table: list[Cells]) -> bool:
    """No one takes ten seconds over each word."""
    if not all(cells.get(edge, "").isdecimal() for cells in table for edge in ("start", "end")):
        return False
    spent = sum(int(cells["end"][:15]) - int(cells["start"][:15]) for cells in table)
    return spent > 10 * sum(len(cells["text"].split()) for cells in table)


@dataclass
class _Clock:
    """A time of day, or a date with one, counts from the first in the table."""

    per_second: int
    first: float | None = None

    def read(self, cell: str, line: int) -> float | None:
        if (time := seconds(_FRAMES.sub(r"\1", cell))) is not None:
            return time / self.per_second
        if cell.casefold() in _NO_TIME:
            return None
        from dateutil import parser

        with suppress(ValueError, OverflowError):
            if ":" in cell:
                moment: float = parser.parse(cell, ignoretz=True).timestamp()
                self.first = moment if self.first is None else self.first
                return moment - self.first
        raise MalformedRecord(
            f"line {line}: {cell[:30]!r} is not a time. Use 1:02:03, 2:03 or seconds."
        )
