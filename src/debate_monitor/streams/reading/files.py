"""Reads a transcript file of any supported form."""

import re
from collections.abc import Iterable
from pathlib import Path

import charset_normalizer

from debate_monitor.records.errors import BadInput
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
_OTHER_FORM = re.compile(r"\A\s*(?:<[!?a-zA-Z]|\[\s*[{\[\"]|\{\\rtf|%PDF)|\d ?--> ?\d|\0")


def read_transcript(path: Path) -> list[Turn]:
    """The sentences of a transcript, in order."""
    text = read_text(path, MAX_TRANSCRIPT_MEGABYTES)
    try:
        spoken = list(sentences(_turns(text, path.suffix.casefold())))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    if not spoken:
        raise BadInput(f"{path} has no speech in it. {FORMS}")
    return spoken


def read_text(path: Path, max_megabytes: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(max_megabytes * 10**6 + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(content) > max_megabytes * 10**6:
        raise BadInput(f"{path} is over the limit of {max_megabytes} MB. Split it into parts.")
    encodings = ["utf_8", "utf_16", "cp1252"]
    best = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=1).best()
    if best is None:
        raise BadInput(f"{path} is not a text file. Save it as UTF-8 text.")
    return re.sub(r"\r\n?", "\n", str(best).replace("\ufeff", ""))


def unreadable(path: Path, error: OSError) -> BadInput:
    return BadInput(f"Cannot read {path}: {error.strerror}. Check the path.")


def _turns(text: str, suffix: str) -> Iterable[Turn]:
    first_line = text.lstrip().partition("\n")[0]
    if first_line.startswith("{") and not _OTHER_FORM.match(text):
        return read_json_lines(text)
    if _OTHER_FORM.search(text, 0, 4096):
        raise BadInput(f"this is not a form of transcript that can be read. {FORMS}")
    if separator := tables.table_separator(text):
        turns = tables.read_table(text, separator)
    elif tables.is_checkthat(first_line):
        turns = tables.read_checkthat(text)
    elif suffix in (".csv", ".tsv"):
        turns = tables.read_table(text, "," if suffix == ".csv" else "\t")
    else:
        turns = read_labelled(text)
    return rising(with_one_name_each(list(turns)))
