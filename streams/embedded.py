"""The backend with no broker: one process runs every stage, and the store is their log."""

import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from records.messages import Event, Status
from records.store import Store
from streams import topics
from streams.history import History, stored_history
from streams.pipeline import Worker
from streams.topics import Outgoing

if TYPE_CHECKING:
    from streams.agents import Transport
    from streams.memory import Past
    from streams.runner import Runner

log = logging.getLogger(__name__)


class Embedded:
    open_log = None

    def __init__(self, home: Path) -> None:
        self.home = home

    @contextmanager
    def sink(self) -> Iterator[StoreSink]:
        yield StoreSink(self.home)

    def history(self, event: str, resuming: bool = False) -> History:
        return stored_history(event, self.home)

    def processes(self) -> list[list[Worker]]:
        return [list(Worker)]

    def prepare(self) -> None:
        """The store makes itself."""

    def past(self) -> Past:
        from streams.memory import StoredPast

        return StoredPast(Store(self.home))

    @contextmanager
    def transports(self, runners: Sequence[Runner]) -> Iterator[list[Transport]]:
        from streams.channels import Channels

        yield [Channels()] * len(runners)


class StoreSink:
    """A sentence is on disk before it counts as accepted. A locked or full store is waited for."""

    def __init__(self, home: Path) -> None:
        self._store = Store(home)

    def send(self, record: Outgoing) -> None:
        while True:
            try:
                with self._store.transaction():
                    return self._write(record)
            except sqlite3.OperationalError as error:
                log.warning("Waiting for the store, which cannot be written: %s", error)
                time.sleep(1)

    def _write(self, record: Outgoing) -> None:
        if record.topic == topics.STATUS:
            self._store.announce(msgspec.json.decode(record.value, type=Status), time.time())
        elif record.topic == topics.EVENTS:
            self._store.describe(msgspec.json.decode(record.value, type=Event))
        else:
            self._store.outbox.speech.put(*record)
