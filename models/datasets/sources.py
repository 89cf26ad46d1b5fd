"""Finds a data set's files in the mirror, or downloads them from their pinned commit."""

import tomllib
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from evidence.downloads import REMEDY, download, mirrored
from records import folders


@cache
def _sources() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("sources.toml").read_text(encoding="utf-8"))


def _commit(repository: str) -> str:
    return str(_sources()[repository]["commit"])


def files(repository: str, pattern: str) -> list[Path]:
    """Local copies of the repository's pinned files whose path matches `pattern`."""
    found = []
    for path, sha256 in sorted(_sources()[repository]["files"].items()):
        if fnmatch(path, pattern):
            url = f"https://raw.githubusercontent.com/{repository}/{_commit(repository)}/"
            target = folders.cache("data") / repository / path
            found.append(
                mirrored(repository, path) or download(url + quote(path), sha256, target, REMEDY)
            )
    return found


def file(repository: str, pattern: str) -> Path:
    (only,) = files(repository, pattern)
    return only
