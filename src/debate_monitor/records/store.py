"""The SQLite store of events and their results. Every write is an upsert, so it can be repeated."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from debate_monitor.records.database import connect
from debate_monitor.records.messages import Event, Progress, Rejected, Result, Status, encode

MIGRATIONS = [
    """
    CREATE TABLE events (id TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE sentences (
        event TEXT NOT NULL REFERENCES events,
        id TEXT NOT NULL,
        revision INTEGER NOT NULL,
        progress INTEGER NOT NULL,
        record TEXT NOT NULL,
        repeat_of TEXT,
        change INTEGER NOT NULL,
        PRIMARY KEY (event, id)
    );
    CREATE UNIQUE INDEX changes ON sentences (event, change);
    CREATE TABLE rejected (
        position TEXT NOT NULL,
        stage TEXT NOT NULL,
        event TEXT,
        reason TEXT NOT NULL,
        original BLOB NOT NULL,
        PRIMARY KEY (position, stage)
    );
    CREATE TABLE stages (name TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE identity AS SELECT lower(hex(randomblob(6))) AS name
    """
]
_NEXT_CHANGE = "(SELECT coalesce(max(change), 0) + 1 FROM sentences WHERE event = :event)"
_decode_result = msgspec.json.Decoder(Result).decode


class Stored(NamedTuple):
    result: Result
    repeat_of: str | None
    change: int


class Store:
    """Writes take effect on `commit`."""

    def __init__(self, folder: Path) -> None:
        self._db = connect(folder / "events.sqlite", MIGRATIONS)

    def commit(self) -> None:
        self._db.commit()

    def close(self) -> None:
        self._db.close()

    def describe(self, event: Event) -> None:
        self._db.execute(
            "INSERT INTO events VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record",
            (event.event, encode(event).decode()),
        )

    def save(self, result: Result) -> bool:
        """Keep a result, unless a later revision or a later stage is already stored."""
        event = result.event
        self._db.execute(
            "INSERT OR IGNORE INTO events VALUES (?, ?)", (event.event, encode(event).decode())
        )
        cursor = self._db.execute(
            f"""
            INSERT INTO sentences
            VALUES (:event, :id, :revision, :progress, :record, NULL, {_NEXT_CHANGE})
            ON CONFLICT (event, id) DO UPDATE SET
                (revision, progress, record, change) =
                (excluded.revision, excluded.progress, excluded.record, excluded.change)
            WHERE (excluded.revision, excluded.progress) > (revision, progress)
            """,
            {
                "event": event.event,
                "id": result.id,
                "revision": result.revision,
                "progress": int(result.progress),
                "record": encode(result).decode(),
            },
        )
        return cursor.rowcount > 0

    def link_repeats(self, event: str, firsts: Mapping[str, str | None]) -> None:
        """Record, for each sentence id, the first sentence that made its claim."""
        self._db.executemany(
            f"""
            UPDATE sentences SET repeat_of = :first, change = {_NEXT_CHANGE}
            WHERE event = :event AND id = :id AND repeat_of IS NOT :first
            """,
            ({"event": event, "id": id_, "first": first} for id_, first in firsts.items()),
        )

    def reject(self, record: Rejected) -> None:
        self._db.execute(
            "REPLACE INTO rejected VALUES (:position, :stage, :event, :reason, :original)",
            msgspec.structs.asdict(record),
        )

    def announce(self, status: Status) -> None:
        self._db.execute(
            "REPLACE INTO stages VALUES (?, ?)", (status.stage, encode(status).decode())
        )

    def events(self) -> list[Event]:
        """Newest first."""
        rows = self._db.execute("SELECT record FROM events ORDER BY rowid DESC")
        return [msgspec.json.decode(record, type=Event) for (record,) in rows]

    def changes(self, event: str, after: int = 0) -> list[Stored]:
        """The sentences that changed since change number `after`, oldest change first."""
        rows = self._db.execute(
            "SELECT record, repeat_of, change FROM sentences"
            " WHERE event = ? AND change > ? ORDER BY change",
            (event, after),
        )
        return [Stored(_decode_result(record), first, change) for record, first, change in rows]

    def counts(self, event: str) -> tuple[int, int]:
        """How many sentences an event has, and how many of them every stage has finished."""
        query = "SELECT count(*), total(progress = ?) FROM sentences WHERE event = ?"
        sentences, done = self._db.execute(query, (int(Progress.DONE), event)).fetchone()
        return sentences, int(done)

    def rejections(self, event: str) -> list[str]:
        """Why records of this event, or of no known event, were rejected. Oldest first."""
        rows = self._db.execute(
            "SELECT reason FROM rejected"
            " WHERE event = ? OR coalesce(event NOT IN (SELECT id FROM events), TRUE)"
            " ORDER BY rowid",
            (event,),
        )
        return [reason for (reason,) in rows]

    def stages(self) -> list[Status]:
        rows = self._db.execute("SELECT record FROM stages")
        return [msgspec.json.decode(record, type=Status) for (record,) in rows]

    def identity(self) -> str:
        """A random name, given when the store was created."""
        return str(self._db.execute("SELECT name FROM identity").fetchone()[0])

    def version(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])
