"""Reads a transcript file of any supported form."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePath

from debate_monitor.records.errors import BadInput
from debate_monitor.records.files import as_text, read_bytes
from debate_monitor.records.tables import csv_rows
from debate_monitor.streams.reading import tables
from debate_monitor.streams.reading.json_lines import read_json_lines
from debate_monitor.streams.reading.labelled import read_labelled
from debate_monitor.streams.reading.speakers import with_one_name_each
from debate_monitor.streams.reading.turns import Turn, rising, sentences

MAX_TRANSCRIPT_MEGABYTES = 20
FORMS = (
    'Supported: "SPEAKER: text" lines, CSV with speaker, time and text columns, '
    "the CheckThat! TSV, and JSON Lines."
)
_JSON_LINE = re.compile(r'^\{".*\}$', re.MULTILINE)
_OTHER_FORM = re.compile(r"\A\s*(?:<[!?a-zA-Z]|\[\s*[{\[\"]|\{\\rtf|%PDF)|\d ?--> ?\d|\0")


def read_transcript(path: Path) -> list[Turn]:
    """The sentences of a transcript, in order."""
    return parse_transcript(path, read_bytes(path, MAX_TRANSCRIPT_MEGABYTES))


def parse_transcript(path: PurePath, content: bytes) -> list[Turn]:
    try:
        spoken = list(sentences(_turns(as_text(content), path.suffix.casefold())))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    if not spoken:
        raise BadInput(f"{path} has no speech in it. {FORMS}")
    return spoken


def _turns(text: str, suffix: str) -> Iterable[Turn]:
    first_line = text.lstrip().partition("\n")[0]
    if (first_line.startswith("{") or _JSON_LINE.search(text, 0, 4096)) and not _OTHER_FORM.match(
        text
    ):
        return read_json_lines(text)
    if _OTHER_FORM.search(text, 0, 4096):
        raise BadInput(f"this is not a form of transcript that can be read. {FORMS}")
    if separator := tables.COLUMNS.separator(text):
        turns = tables.read_table(csv_rows(text, separator))
    elif tables.is_checkthat(first_line):
        turns = tables.read_checkthat(text)
    elif suffix in (".csv", ".tsv"):
        if not tables.COLUMNS.places([first_line]):
            raise BadInput("the first row must name the columns, such as speaker, time and text.")
        turns = tables.read_table(csv_rows(text, "," if suffix == ".csv" else "\t"))
    else:
        turns = read_labelled(text)
    return rising(with_one_name_each(list(turns)))
