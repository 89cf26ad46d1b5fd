"""Transcripts in rows: CSV with a header, and the CheckThat! lab's TSV."""

import re
from collections.abc import Iterable, Iterator

from debate_monitor.records.errors import BadInput
from debate_monitor.records.tables import Columns, Row
from debate_monitor.streams.reading.turns import Turn, seconds

COLUMNS = Columns(
    {
        "speaker": ["speaker", "speaker name", "name", "who"],
        "start": ["start", "start time", "time", "timestamp", "timecode", "minute", "seconds"],
        "text": ["text", "speech", "sentence", "transcript", "utterance", "content"],
    },
    required=["text"],
)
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


def read_table(rows: Iterable[Row]) -> Iterator[Turn]:
    for number, cells in COLUMNS.read(rows):
        if isinstance(cells, str):
            raise BadInput(f"line {number} {cells}")
        if cells["text"]:
            speaker = " ".join(cells.get("speaker", "").split()) or None
            yield Turn(speaker, _start(cells.get("start", ""), number), cells["text"])


def _start(clock: str, line: int) -> float | None:
    start = seconds(clock)
    if start is None and clock.casefold() not in _NO_TIME:
        raise BadInput(f"line {line}: {clock[:30]!r} is not a time. Use 1:02:03, 2:03 or seconds.")
    return start
