"""Reads a transcript line by line while it is being written."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from debate_monitor.records.errors import BadInput
from debate_monitor.records.files import unreadable
from debate_monitor.streams.reading.json_lines import json_turn
from debate_monitor.streams.reading.labelled import labelled_turn
from debate_monitor.streams.reading.turns import Turn, sentences

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.02


def read_lines(lines: Iterable[str]) -> Iterator[Turn]:
    """Each line is JSON, `SPEAKER: text`, or more from the last speaker. A bad one is reported."""
    speaker = None
    for number, raw in enumerate(lines, 1):
        line = " ".join(raw.lstrip("\ufeff").split())
        try:
            turn = json_turn(line) if line.startswith("{") else labelled_turn(line)
        except BadInput as error:
            log.warning("Skipped line %d, %.200r: %s", number, line, error)
            continue
        turn = turn or Turn(speaker, None, line)
        speaker = turn.speaker
        yield from sentences([turn])


def standard_input() -> TextIO:
    # Not `sys.stdin`: Python aborts at exit if a background thread is still blocked on that.
    return open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False)


def follow(path: Path) -> Iterator[str]:
    """The file's lines, and then each new line once it is complete, without end."""
    try:
        return _growing(path.open(encoding="utf-8", errors="replace"))
    except OSError as error:
        raise unreadable(path, error) from error


def _growing(file: TextIO) -> Iterator[str]:
    with file:
        while True:
            start = file.tell()
            if (line := file.readline()).endswith("\n"):
                yield line
            else:
                file.seek(start)
                time.sleep(_POLL_SECONDS)
