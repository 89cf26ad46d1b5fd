"""Writes records to Kafka, and knows exactly which of them it has not acknowledged."""

import itertools
import logging
import time

from kafka import KafkaProducer
from kafka.errors import KafkaTimeoutError

from records.errors import BrokerUnreachable
from streams import topics
from streams.kafka.cluster import Cluster
from streams.topics import Outgoing

log = logging.getLogger(__name__)

OUTAGE_SECONDS = 600
_NOTICE_SECONDS = 5
_MOST_WAITING = 20_000


class Producer:
    """While the broker is away, records wait here, in order, for up to `OUTAGE_SECONDS`."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._waiting: dict[int, tuple[Outgoing, float]] = {}
        self._numbers = itertools.count()
        self._failure: BaseException | None = None
        self._away = False
        with cluster.reaching():
            self._producer = KafkaProducer(
                **cluster.client(),
                delivery_timeout_ms=1000 * OUTAGE_SECONDS,
                max_block_ms=1000 * OUTAGE_SECONDS,
                request_timeout_ms=10_000,
            )
            for topic in topics.FED:  # Sending would wait for this, if the broker were away then.
                self._producer.partitions_for(cluster.topic(topic))

    def send(self, record: Outgoing) -> None:
        """Queue a record. An event's description is awaited: its sentences must not pass it."""
        if record.topic == topics.STATUS and self._notice_outage():
            return
        number = next(self._numbers)
        self._waiting[number] = record, time.monotonic()
        self._wait(_MOST_WAITING, OUTAGE_SECONDS)
        with self._cluster.reaching():
            future = self._producer.send(
                self._cluster.topic(record.topic), record.value, record.key
            )
        future.add_callback(lambda _: self._waiting.pop(number)).add_errback(self._on_failure)
        if record.topic == topics.EVENTS:
            self.flush(OUTAGE_SECONDS)

    def flush(self, seconds: float) -> None:
        self._wait(0, seconds)

    def close(self) -> list[Outgoing]:
        """Returns the sentences that were not acknowledged."""
        try:
            self._producer.close(timeout=1)
        except KafkaTimeoutError:  # It has given up before stopping its thread, which still sends.
            self._producer._sender.force_close()
            self._producer._closed = True  # Or it tries again when it is dropped, and raises.
        return [
            record for record, _ in [*self._waiting.values()] if record.topic == topics.SENTENCES
        ]

    def _wait(self, most: int, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while len(self._waiting) > most or self._failure:
            if self._failure:
                with self._cluster.reaching():
                    raise self._failure
            if time.monotonic() > deadline:
                raise BrokerUnreachable(f"Kafka at {self._cluster.address} has stopped answering.")
            time.sleep(0.005)

    def _notice_outage(self) -> bool:
        _, since = next(iter([*self._waiting.values()]), (None, time.monotonic()))
        if self._away != (away := time.monotonic() - since > _NOTICE_SECONDS):
            log.warning(
                "Kafka is not answering. Sentences wait here." if away else "Kafka is back."
            )
        self._away = away
        return away

    def _on_failure(self, error: BaseException) -> None:
        self._failure = error
