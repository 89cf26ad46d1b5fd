"""Reads a user's file, up to a stated size."""

import io
import re
import zipfile
from pathlib import Path

import charset_normalizer

from records.errors import (
    OverLimit,
    UnknownForm,
    UnreadableFile,
)

_UNPACKED_RATIO = 10


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_megabytes * 10**6 + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(content) > max_megabytes * 10**6:
        raise OverLimit(f"{path} is over the limit of {max_megabytes} MB. Split it into parts.")
    return content


def unreadable(path: Path, error: OSError) -> UnreadableFile:
    return UnreadableFile(f"Cannot read {path}: {error.strerror}. Check the path.")


def as_text(content: bytes) -> str:
    encodings = ["utf_8", "utf_16", "cp1252"]
    possible = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=1)
    best = min(possible, key=lambda reading: encodings.index(reading.encoding), default=None)
    if best is None:
        raise UnknownForm("this is not a text file. Save it as UTF-8 text.")
    return re.sub(r"\r\n?", "\n", str(best).replace("\ufeff", ""))


def is_packed(content: bytes) -> bool:
    """Whether this is a zip file, as xlsx and docx files are."""
    return content.startswith(b"PK\3\4")


def check_unpacked_size(content: bytes, max_megabytes: int) -> None:
    try:
        package = zipfile.ZipFile(io.BytesIO(content))
    except zipfile.BadZipFile as error:
        raise UnreadableFile("this file is damaged. Save it again.") from error
    limit = _UNPACKED_RATIO * max_megabytes
    if sum(member.file_size for member in package.infolist()) > limit * 10**6:
        raise OverLimit(f"this file unpacks to over the limit of {limit} MB. Split it into parts.")
