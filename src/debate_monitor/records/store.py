"""The SQLite store of events and their results. Every write is an upsert, so it can be repeated."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from debate_monitor.records.database import Database
from debate_monitor.records.journal import Decisions, Outbox
from debate_monitor.records.messages import Event, Progress, Rejected, Result, Status, encode

MIGRATIONS = [
    """
    CREATE TABLE events (id TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE sentences (
        event TEXT NOT NULL REFERENCES events,
        id TEXT NOT NULL,
        progress INTEGER NOT NULL,
        repeat_of TEXT,
        wording INTEGER NOT NULL,
        change INTEGER NOT NULL,
        record TEXT NOT NULL,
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
    CREATE TABLE stages (name TEXT PRIMARY KEY, record TEXT NOT NULL, heard REAL NOT NULL);
    CREATE TABLE decisions (
        event TEXT NOT NULL REFERENCES events,
        number INTEGER NOT NULL,
        id TEXT NOT NULL UNIQUE,
        record TEXT NOT NULL,
        PRIMARY KEY (event, number)
    );
    CREATE TRIGGER unchanged BEFORE UPDATE ON decisions BEGIN SELECT raise(ABORT, 'final'); END;
    CREATE TRIGGER undeleted BEFORE DELETE ON decisions BEGIN SELECT raise(ABORT, 'final'); END;
    CREATE TABLE outbox (number INTEGER PRIMARY KEY, topic TEXT NOT NULL, key BLOB, value BLOB);
    CREATE TABLE identity AS SELECT lower(hex(randomblob(6))) AS name, randomblob(32) AS secret
    """,
    # Counting an event's sentences need not read them.
    "CREATE INDEX progress ON sentences (event, progress)",
]
_NEXT_CHANGE = "(SELECT coalesce(max(change), 0) + 1 FROM sentences WHERE event = :event)"
_decode_result = msgspec.json.Decoder(Result).decode


class Stored(NamedTuple):
    """`wording` counts the producer's changes to the words or the speaker."""

    result: Result
    repeat_of: str | None
    change: int = 0
    wording: int = 0


class Unfinished(NamedTuple):
    event: str
    record: str


class Store:
    """Any thread may use it. A thread's writes take effect when that thread calls `commit`."""

    def __init__(self, folder: Path) -> None:
        self._db = Database(folder / "events.sqlite", MIGRATIONS)
        self.decisions, self.outbox = Decisions(self._db), Outbox(self._db)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """No one else writes during the block. It commits or, on an error, changes nothing."""
        with self._db.transaction():
            self._db.execute("BEGIN IMMEDIATE")
            yield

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
        key = {"event": event.event, "id": result.id}
        query = "SELECT record, repeat_of, wording FROM sentences WHERE event = :event AND id = :id"
        record, repeat_of, wording = self._db.execute(query, key).fetchone() or (None, None, 0)
        if record:
            old = _decode_result(record)
            if (result.version, result.progress) <= (old.version, old.progress):
                return False
            result = msgspec.structs.replace(result, seq=old.seq)
            wording += _produced(result) != _produced(old)
        self._db.execute(
            "REPLACE INTO sentences"
            f" VALUES (:event, :id, :progress, :repeat_of, :wording, {_NEXT_CHANGE}, :record)",
            key
            | {"progress": int(result.progress), "repeat_of": repeat_of, "wording": wording}
            | {"record": encode(result).decode()},
        )
        return True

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

    def announce(self, status: Status, heard: float) -> None:
        row = status.name, encode(status).decode(), heard
        self._db.execute("REPLACE INTO stages VALUES (?, ?, ?)", row)

    def event(self, name: str) -> Event | None:
        row = self._db.execute("SELECT record FROM events WHERE id = ?", (name,)).fetchone()
        return msgspec.json.decode(row[0], type=Event) if row else None

    def events(self) -> list[Event]:
        """Newest first."""
        rows = self._db.execute("SELECT record FROM events ORDER BY rowid DESC")
        return [msgspec.json.decode(record, type=Event) for (record,) in rows]

    def changes(self, event: str, after: int = 0) -> list[Stored]:
        """The sentences that changed since change number `after`, oldest change first."""
        rows = self._db.execute(
            "SELECT record, repeat_of, change, wording FROM sentences"
            " WHERE event = ? AND change > ? ORDER BY change",
            (event, after),
        )
        return [Stored(_decode_result(record), *rest) for record, *rest in rows]

    def results(self, event: str) -> list[Result]:
        """In the order in which they were said."""
        return sorted((row.result for row in self.changes(event)), key=lambda result: result.seq)

    def waiting(self, progress: Progress, place: int, limit: int) -> tuple[int, list[Unfinished]]:
        """Results that have come just so far, written after `place`, and the place of the last."""
        (end,) = self._db.execute("SELECT coalesce(max(rowid), 0) FROM sentences").fetchone()
        rows = self._db.execute(
            "SELECT rowid, event, record FROM sentences"
            " WHERE rowid > ? AND rowid <= ? AND progress = ? ORDER BY rowid LIMIT ?",
            (place, end, int(progress), limit),
        ).fetchall()
        return rows[-1][0] if rows else end, [Unfinished(*row[1:]) for row in rows]

    def counts(self, event: str) -> tuple[int, int]:
        """How many sentences an event has, and how many of them every stage has finished."""
        query = "SELECT count(*), total(progress = ?) FROM sentences WHERE event = ?"
        sentences, done = self._db.execute(query, (int(Progress.DONE), event)).fetchone()
        return sentences, int(done)

    def totals(self) -> dict[str, int]:
        queries = {
            "sentences": "sentences",
            "unfinished": f"sentences WHERE progress < {Progress.DONE:d}",
            "rejected": "rejected",
            "unsent": "outbox",
        }
        return {
            name: self._db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]
            for name, rows in queries.items()
        }

    def rejections(self, event: str) -> list[str]:
        """Why records of this event, or of no known event, were rejected. Oldest first."""
        rows = self._db.execute(
            "SELECT reason FROM rejected"
            " WHERE event = ? OR coalesce(event NOT IN (SELECT id FROM events), TRUE)"
            " ORDER BY rowid",
            (event,),
        )
        return [reason for (reason,) in rows]

    def stages(self) -> dict[str, tuple[Status, float]]:
        """By name: the last status of each stage and feed, and when it was sent."""
        rows = self._db.execute("SELECT name, record, heard FROM stages")
        return {name: (msgspec.json.decode(text, type=Status), heard) for name, text, heard in rows}

    def secret(self) -> bytes:
        """Random bytes, from which the dashboard derives its tokens."""
        return bytes(self._db.execute("SELECT secret FROM identity").fetchone()[0])

    def identity(self) -> str:
        """A random name, given when the store was created."""
        return str(self._db.execute("SELECT name FROM identity").fetchone()[0])

    def version(self) -> int:
        """A number that changes whenever anyone commits."""
        return self._db.version()


def _produced(result: Result) -> tuple[str, str | None]:
    return result.original or result.text, result.label
