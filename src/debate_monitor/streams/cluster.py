"""Talks to Kafka through kafka-python: creates topics, produces, and reads back."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from types import TracebackType
from typing import Self

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.errors import KafkaError, TopicAlreadyExistsError

from debate_monitor.records.errors import BadInput, BrokerUnreachable
from debate_monitor.streams import topics
from debate_monitor.streams.topics import Incoming, Outgoing

_ADDRESS = re.compile(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):\d{1,5}")
_DELIVERY_SECONDS = 45
_READ_SECONDS = 60


def create_topics(address: str, patience_seconds: int = 4) -> None:
    """Create the topics that are missing. This is also the check that the broker answers."""
    if not all(map(_ADDRESS.fullmatch, address.split(","))):
        raise BadInput(f"--kafka {address!r} is not HOST:PORT. An example is 127.0.0.1:9092.")
    settings = {"bootstrap_servers": address, "bootstrap_timeout_ms": 1000 * patience_seconds}
    with _reaching(address), closing(KafkaAdminClient(**settings)) as admin:
        for name in topics.LAYOUT.keys() - admin.list_topics():
            partitions, configs = topics.LAYOUT[name]
            try:
                wanted = {name: {"num_partitions": partitions, "configs": configs}}
                admin.create_topics(wanted, wait_for_metadata=True)
            except TopicAlreadyExistsError:
                continue  # Another worker got there first.


class Producer:
    """Leaving the block waits for every acknowledgement, and raises if any is missing."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._sent = self._delivered = 0
        self._failure: BaseException | None = None
        with _reaching(address):
            self._producer = KafkaProducer(
                bootstrap_servers=address,
                delivery_timeout_ms=1000 * _DELIVERY_SECONDS,
                max_block_ms=1000 * _DELIVERY_SECONDS,
                reconnect_backoff_max_ms=1000,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._producer.close(timeout=2 if error else _DELIVERY_SECONDS)
        if not error and self._delivered < self._sent:
            raise self._undelivered()

    def send(self, record: Outgoing) -> None:
        """Queue a record. An event's description is awaited: its sentences must not pass it."""
        if self._failure:
            raise self._undelivered()
        with _reaching(self._address):
            self._sent += 1
            future = self._producer.send(record.topic, record.value, record.key)
            future.add_callback(self._on_delivery).add_errback(self._on_failure)
            if record.topic == topics.EVENTS:
                future.get(_DELIVERY_SECONDS)

    def _on_delivery(self, _: object) -> None:
        self._delivered += 1

    def _on_failure(self, error: BaseException) -> None:
        self._failure = error

    def _undelivered(self) -> BrokerUnreachable:
        return BrokerUnreachable(
            f"Kafka at {self._address} acknowledged only {self._delivered} of {self._sent} "
            "records. Bring the broker back and feed the rest again."
        )


class Log:
    """Reads parts of a topic outside any consumer group, each part once."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._next: dict[TopicPartition, int] = {}
        with _reaching(address):
            self._consumer = KafkaConsumer(
                bootstrap_servers=address, fetch_max_wait_ms=1, auto_offset_reset="earliest"
            )

    def news(self, topic: str) -> Iterator[Incoming]:
        """What has been written to a topic since the last call."""
        with _reaching(self._address):
            numbers = self._consumer.partitions_for_topic(topic) or ()
            ends = self._consumer.end_offsets([TopicPartition(topic, n) for n in numbers])
        for partition, end in ends.items():
            yield from self._read(partition, end)

    def missed_before(self, record: Incoming) -> Iterator[Incoming]:
        """The records before this one in its partition that were neither read nor passed here."""
        partition = TopicPartition(record.topic, record.partition)
        yield from self._read(partition, record.offset)
        self._next[partition] = max(self._next.get(partition, 0), record.offset + 1)

    def _read(self, partition: TopicPartition, end: int) -> Iterator[Incoming]:
        if (start := self._next.get(partition, 0)) >= end:
            return
        deadline = time.monotonic() + _READ_SECONDS
        with _reaching(self._address):
            self._consumer.assign([partition])
            first = self._consumer.beginning_offsets([partition])[partition]
            self._consumer.seek(partition, max(start, first))
            while self._consumer.position(partition) < end:
                if time.monotonic() > deadline:
                    raise KafkaError
                for record in self._consumer.poll(timeout_ms=200).get(partition, ()):
                    deadline = time.monotonic() + _READ_SECONDS
                    if record.offset < end:
                        when, value = record.timestamp / 1000, record.value or b""
                        where = record.topic, record.partition, record.offset
                        yield Incoming(*where, when, record.key, value)
        self._next[partition] = end


@contextmanager
def _reaching(address: str) -> Iterator[None]:
    try:
        yield
    except KafkaError as error:
        raise BrokerUnreachable(
            f"Cannot reach Kafka at {address} ({type(error).__name__}). "
            "Check the address, or start a local broker with `debate-monitor kafka`."
        ) from error
