"""The store's log of decisions, and its outbox of records that are still to be sent."""

import time
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import msgspec

from records.database import Database
from records.decisions import Decision
from records.messages import SENTENCES_TOPIC, Amendment, encode

_decode = msgspec.json.Decoder(Decision).decode


class Decisions:
    """The database refuses to change or delete one."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def append(self, decision: Decision) -> None:
        self._db.execute(
            "INSERT INTO decisions SELECT :event, count(*), :id, :record"
            " FROM decisions WHERE event = :event",
            {"event": decision.event, "id": decision.id, "record": encode(decision).decode()},
        )

    def has(self, id_: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM decisions WHERE id = ?", (id_,)).fetchone())

    def pass_over(self, id_: str) -> None:
        """Remember that a published decision is about a sentence that no longer exists."""
        self._db.execute("INSERT OR IGNORE INTO orphans VALUES (?)", (id_,))

    def lacks(self, id_: str) -> bool:
        orphan = self._db.execute("SELECT 1 FROM orphans WHERE decision = ?", (id_,)).fetchone()
        return not (orphan or self.has(id_))

    def since(self, event: str, known: int = 0) -> list[Decision]:
        """An event's decisions, oldest first, after the first `known` of them."""
        query = "SELECT record FROM decisions WHERE event = ? AND number >= ? ORDER BY number"
        return [_decode(record) for (record,) in self._db.execute(query, (event, known))]

    def events(self) -> list[str]:
        return [event for (event,) in self._db.execute("SELECT DISTINCT event FROM decisions")]


class Queued(NamedTuple):
    number: int
    topic: str
    key: bytes | None
    value: bytes
    queued: float | None  # An earlier release did not keep the time.


class _Lane(IntEnum):
    URGENT = 0
    UPLOAD_AMENDMENTS = 1
    UPLOAD_SPEECH = 2


class Outbox:
    """Written in the transaction that gives rise to a record, so that neither is lost alone."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def put(self, topic: str, key: bytes | None, value: bytes) -> None:
        lane = _Lane.URGENT
        if topic == SENTENCES_TOPIC and self._is_upload((key or b"").decode()):
            amends = msgspec.json.decode(value, type=_Amending).desk
            lane = _Lane.UPLOAD_AMENDMENTS if amends else _Lane.UPLOAD_SPEECH
        row = topic, key, value, int(lane), time.time()
        self._db.execute("INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?, ?)", row)

    def first(self, limit: int) -> list[tuple[int, str, bytes | None, bytes]]:
        """Each with its number. A negative limit gives them all."""
        query = "SELECT number, topic, key, value FROM outbox ORDER BY number LIMIT ?"
        return self._db.execute(query, (limit,)).fetchall()

    def urgent(self, limit: int) -> list[Queued]:
        return self._next(_Lane.URGENT, _Lane.URGENT, limit)

    def deferred(self, limit: int) -> list[Queued]:
        """The sentences of uploads. What the desk has changed goes before the rest of them."""
        return self._next(_Lane.UPLOAD_AMENDMENTS, _Lane.UPLOAD_SPEECH, limit)

    def sentences(self, event: str) -> tuple[int, float | None]:
        """How many of an event's are here, and since when."""
        query = "SELECT count(*), min(queued) FROM outbox WHERE topic = ? AND key = ?"
        count, since = self._db.execute(query, (SENTENCES_TOPIC, event.encode())).fetchone()
        return count, since

    def remove(self, numbers: Iterable[int]) -> None:
        with self._db.transaction():
            self._db.executemany("DELETE FROM outbox WHERE number = ?", ([n] for n in numbers))

    def _next(self, first: _Lane, last: _Lane, limit: int) -> list[Queued]:
        rows = self._db.execute(
            "SELECT number, topic, key, value, queued FROM outbox"
            " WHERE lane BETWEEN ? AND ? ORDER BY lane, number LIMIT ?",
            (int(first), int(last), limit),
        )
        return list(map(Queued._make, rows))

    def _is_upload(self, event: str) -> bool:
        query = "SELECT 1 FROM events WHERE id = ? AND json_extract(record, '$.uploaded')"
        return bool(self._db.execute(query, (event,)).fetchone())


class _Amending(msgspec.Struct):
    desk: Amendment | None = None
