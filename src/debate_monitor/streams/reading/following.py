"""The lines of standard input, or of a file that grows, as they arrive."""

import logging
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from debate_monitor.records.errors import BadInput
from debate_monitor.records.files import as_text, unreadable

log = logging.getLogger(__name__)

MAX_LINE_BYTES = 1_000_000
_POLL_SECONDS = 0.01
_UNENDED_SECONDS = 2.0
_CHUNK = 65_536
_LINE_END = re.compile(rb"\r\n?|\n")


def standard_input() -> Iterator[str]:
    # Not `sys.stdin`: Python aborts at exit if a background thread is still blocked on that.
    return _lines(iter(lambda: os.read(sys.stdin.fileno(), _CHUNK), b""))


def follow(path: Path) -> Iterator[str]:
    """Without end. A file that is emptied or replaced is read again from its top."""
    try:
        return _lines(_growing(path, path.open("rb", buffering=0)))
    except OSError as error:
        raise unreadable(path, error) from error


def _growing(path: Path, file: BinaryIO) -> Iterator[bytes]:
    """An empty chunk says that the writer has paused."""
    last, grew = b"", time.monotonic()
    while True:
        replaced, position = _is_replaced(path, file), file.tell()
        file.seek(position - len(last))
        rewritten = file.read(len(last)) != last
        if not rewritten and (chunk := file.read(_CHUNK)):
            last, grew = (last + chunk)[-256:], time.monotonic()
            yield chunk
        elif replaced or rewritten:
            file.close()
            file, last = path.open("rb", buffering=0), b""
            yield b"\n"
        else:
            time.sleep(_POLL_SECONDS)
            if time.monotonic() - grew > _UNENDED_SECONDS:
                yield b""


def _is_replaced(path: Path, file: BinaryIO) -> bool:
    try:
        return not os.path.samestat(path.stat(), os.fstat(file.fileno()))
    except FileNotFoundError:
        return False


def _lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """A last line with no line end is taken once the writer pauses after a whole sentence."""
    pending, skipping, after_return = b"", False, False
    for chunk in chunks:
        if not chunk:
            chunk = b"\n" if re.search(rb"[a-zA-Z][.?!]\s*$", pending[-9:]) else b""
        chunk = chunk.removeprefix(b"\n") if after_return else chunk
        after_return = chunk.endswith(b"\r")
        *whole, pending = _LINE_END.split(pending + chunk) if chunk else [pending]
        for line in whole:
            if not skipping:
                yield _text(line)
            skipping = False
        if len(pending) > MAX_LINE_BYTES:
            if not skipping:
                log.warning("Skipped a line over the limit of %s bytes", f"{MAX_LINE_BYTES:,}")
            pending, skipping = b"", True
    if pending and not skipping:
        yield _text(pending)


def _text(line: bytes) -> str:
    if b"\0" in line:
        raise BadInput("Live captions must be UTF-8 text, and these are UTF-16 or not text at all.")
    return as_text(line)
