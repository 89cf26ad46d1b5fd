"""The user's archive of fact-checks, in SQLite."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

import msgspec
from filelock import FileLock

from debate_monitor.models.archive import politifact
from debate_monitor.models.progress import track
from debate_monitor.records.database import connect
from debate_monitor.records.errors import BadInput, DownloadFailed
from debate_monitor.records.factchecks import FactCheck

log = logging.getLogger(__name__)

# One article can rule on several claims, so its address alone is not a key.
MIGRATIONS = [
    """
    CREATE TABLE checks (
        id INTEGER PRIMARY KEY,
        url TEXT NOT NULL,
        claim TEXT NOT NULL,
        published TEXT NOT NULL,
        digest BLOB NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (url, claim)
    );
    CREATE INDEX contents ON checks (published, digest)
    """
]
_decode = msgspec.json.Decoder(FactCheck).decode


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._db = connect(folder / "archive.sqlite", MIGRATIONS)

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM checks").fetchone()[0])

    def __getitem__(self, number: int) -> FactCheck:
        query = "SELECT record FROM checks WHERE id = ?"
        return _decode(self._db.execute(query, (number,)).fetchone()[0])

    def numbered(self) -> Iterator[tuple[int, FactCheck]]:
        for number, record in self._db.execute("SELECT id, record FROM checks ORDER BY id"):
            yield number, _decode(record)

    def article(self, url: str, claim: str) -> str:
        """The text of a fact-check's article: empty, if we do not have it."""
        query = "SELECT record FROM checks WHERE url = ? AND claim = ?"
        row = self._db.execute(query, (url, claim)).fetchone()
        return _decode(row[0]).text if row else ""

    def newest(self) -> date | None:
        (day,) = self._db.execute("SELECT max(published) FROM checks").fetchone()
        return date.fromisoformat(day) if day else None

    def version(self) -> str:
        """A digest of everything in the archive."""
        rows = self._db.execute("SELECT id, digest FROM checks ORDER BY published, digest")
        return hashlib.sha256(b"".join(b"%d%b" % row for row in rows)).hexdigest()[:16]

    def add(self, checks: Iterable[FactCheck]) -> int:
        """Add all of `checks` or, on an error, none. Returns how many were new or changed."""
        with self._db:
            return self._db.executemany(
                """
                INSERT INTO checks VALUES (NULL, ?, ?, ?, ?, ?)
                ON CONFLICT (url, claim) DO UPDATE SET
                    (published, digest, record) =
                    (excluded.published, excluded.digest, excluded.record)
                WHERE digest != excluded.digest
                """,
                map(_row, checks),
            ).rowcount

    def fetch(self) -> int:
        """Add PolitiFact's articles."""
        log.info("Fetching the PolitiFact archive. %s", politifact.TERMS)
        articles = track(politifact.articles(), "Reading articles", politifact.ARTICLES)
        return self.add(check for _, check in articles)

    def fetch_if_empty(self) -> None:
        """Without an archive claims are still ranked, so a failure is only reported."""
        with FileLock(self.folder / "archive.fetch.lock"):
            try:
                if not len(self):
                    self.fetch()
            except DownloadFailed as error:
                log.warning("No archive, so claims are ranked but not matched. %s", error)


def read_fact_checks(text: str, name: str) -> Iterator[FactCheck]:
    """Parse JSON Lines of fact-checks."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield _decode(line)
            except msgspec.DecodeError as error:
                raise BadInput(
                    f"{name}, line {number}: {error}. Nothing was imported: each line must be JSON "
                    "with url, claim, rating, published (YYYY-MM-DD) and publisher."
                ) from error


def _row(check: FactCheck) -> tuple[str, str, str, bytes, str]:
    record = msgspec.json.encode(check)
    digest = hashlib.sha256(record).digest()[:16]
    return check.url, check.claim, check.published.isoformat(), digest, record.decode()
