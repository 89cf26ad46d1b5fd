"""Reads a topic back, outside any consumer group."""

import time
from collections.abc import Iterator

from kafka import KafkaConsumer, TopicPartition
from kafka.errors import KafkaTimeoutError

from streams.kafka.cluster import Cluster
from streams.topics import Incoming

_READ_SECONDS = 60


class Log:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._next: dict[tuple[str, int], int] = {}
        with cluster.reaching():
            self._consumer = KafkaConsumer(
                **cluster.client(),
                fetch_max_wait_ms=1,
                max_poll_records=5_000,
                auto_offset_reset="earliest",
                allow_auto_create_topics=False,
            )

    def close(self) -> None:
        self._consumer.close()

    def news(self, topic: str) -> Iterator[Incoming]:
        """What has been written to a topic since the last call."""
        for partition, end in self._ends(topic).items():
            yield from self.between(topic, partition, self._next.get((topic, partition), 0), end)
            self._next[topic, partition] = end

    def skip_to_end(self, topic: str) -> None:
        self._next |= {(topic, partition): end for partition, end in self._ends(topic).items()}

    def between(self, topic: str, number: int, start: int, end: int) -> Iterator[Incoming]:
        if start >= end:
            return
        partition = TopicPartition(self._cluster.topic(topic), number)
        deadline = time.monotonic() + _READ_SECONDS
        with self._cluster.reaching():
            self._consumer.assign([partition])
            first = self._consumer.beginning_offsets([partition])[partition]
            self._consumer.seek(partition, max(start, first))
            while self._consumer.position(partition) < end:
                if time.monotonic() > deadline:
                    raise KafkaTimeoutError
                for record in self._consumer.poll(timeout_ms=200).get(partition, ()):
                    deadline = time.monotonic() + _READ_SECONDS
                    if record.offset < end:
                        when, value = record.timestamp / 1000, record.value or b""
                        yield Incoming(topic, number, record.offset, when, record.key, value)

    def _ends(self, topic: str) -> dict[int, int]:
        name = self._cluster.topic(topic)
        with self._cluster.reaching():
            numbers = self._consumer.partitions_for_topic(name) or ()
            ends = self._consumer.end_offsets([TopicPartition(name, n) for n in numbers])
        return {partition.partition: end for partition, end in ends.items()}
