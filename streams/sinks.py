"""Where a feed's records go: onto Kafka or, with no broker, into the store's outbox."""

import logging
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import msgspec

from records.errors import BrokerUnreachable, MonitorError
from records.messages import Event, Status
from records.store import Store
from streams import topics
from streams.topics import Outgoing

log = logging.getLogger(__name__)

CLOSING_SECONDS = 45


class Sink(Protocol):
    def send(self, record: Outgoing) -> None: ...


class Outbox:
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
            self._store.outbox.put(*record)


class Topic:
    def __init__(self, address: str) -> None:
        from streams.admin import create_topics
        from streams.cluster import Cluster
        from streams.producer import Producer

        self._cluster = Cluster.at(address)
        create_topics(self._cluster, topics.FED)
        self.producer = Producer(self._cluster)
        self.send = self.producer.send


@contextmanager
def opened(kafka: str | None, home: Path) -> Iterator[Sink]:
    """Leaving the block waits for Kafka. What it has not taken goes to standard output."""
    if kafka is None:
        yield Outbox(home)
        return
    topic, cause = Topic(kafka), ""
    try:
        yield topic
        topic.producer.flush(CLOSING_SECONDS)
    except MonitorError as error:
        cause = f"{error} "
        raise
    finally:
        if left := topic.producer.close():
            sys.stdout.buffer.write(b"".join(record.value + b"\n" for record in left))
            first, last = (msgspec.json.decode(left[at].value)["id"] for at in (0, -1))
            raise BrokerUnreachable(
                f"{cause}{len(left)} sentence(s) were not delivered, from {first} to {last}, "
                "nor any later. They are on standard output as JSON Lines: feed them when the "
                "broker is back."
            )
