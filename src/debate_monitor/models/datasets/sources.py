"""Finds a data set's files in the mirror, or downloads them from their pinned commit."""

import tomllib
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from debate_monitor.models.downloads import download
from debate_monitor.records import folders
from debate_monitor.records.errors import DownloadFailed

REMEDY = "Check the connection, or set DEBATE_MONITOR_MIRROR to a folder that holds the data."


@cache
def _sources() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("sources.toml").read_text(encoding="utf-8"))


def commit(repository: str) -> str:
    return str(_sources()[repository]["commit"])


def files(repository: str, pattern: str) -> list[Path]:
    """Local copies of the repository's pinned files whose path matches `pattern`."""
    found = []
    for path, sha256 in sorted(_sources()[repository]["files"].items()):
        if fnmatch(path, pattern):
            url = f"https://raw.githubusercontent.com/{repository}/{commit(repository)}/"
            target = folders.cache("data") / repository / path
            found.append(
                mirrored(repository, path) or download(url + quote(path), sha256, target, REMEDY)
            )
    return found


def file(repository: str, pattern: str) -> Path:
    (only,) = files(repository, pattern)
    return only


def mirrored(repository: str, path: str) -> Path | None:
    """The mirror's copy of a file, or None if no mirror is set."""
    if (mirror := folders.mirror()) is None:
        return None
    if not (copy := mirror / repository / path).exists():
        raise DownloadFailed(f"The mirror has no {copy}. Correct or unset DEBATE_MONITOR_MIRROR.")
    return copy
