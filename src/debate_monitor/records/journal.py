"""The store's log of decisions, and its outbox of records that are still to be sent."""

from collections.abc import Iterable

import msgspec

from debate_monitor.records.database import Database
from debate_monitor.records.decisions import Decision
from debate_monitor.records.messages import encode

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

    def since(self, event: str, known: int = 0) -> list[Decision]:
        """An event's decisions, oldest first, after the first `known` of them."""
        query = "SELECT record FROM decisions WHERE event = ? AND number >= ? ORDER BY number"
        return [_decode(record) for (record,) in self._db.execute(query, (event, known))]

    def events(self) -> list[str]:
        return [event for (event,) in self._db.execute("SELECT DISTINCT event FROM decisions")]


class Outbox:
    """Written in the transaction that gives rise to a record, so that neither is lost alone."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def put(self, topic: str, key: bytes | None, value: bytes) -> None:
        self._db.execute("INSERT INTO outbox VALUES (NULL, ?, ?, ?, 0, NULL)", (topic, key, value))

    def first(self, limit: int) -> list[tuple[int, str, bytes | None, bytes]]:
        """Each with its number. A negative limit gives them all."""
        query = "SELECT number, topic, key, value FROM outbox ORDER BY number LIMIT ?"
        return self._db.execute(query, (limit,)).fetchall()

    def remove(self, numbers: Iterable[int]) -> None:
        with self._db.transaction():
            self._db.executemany("DELETE FROM outbox WHERE number = ?", ([n] for n in numbers))
