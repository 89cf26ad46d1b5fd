"""The backend with a broker: each stage is a consumer group, on any machine."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from records.errors import BrokerUnreachable, MonitorError
from streams import topics
from streams.history import History
from streams.kafka.admin import create_topics
from streams.kafka.cluster import Cluster
from streams.kafka.history import recall
from streams.kafka.log import Log
from streams.kafka.membership import member_name
from streams.kafka.producer import Producer
from streams.kafka.wipes import TopicWatch
from streams.pipeline import STORE, Worker

if TYPE_CHECKING:
    from streams.agents import Transport
    from streams.memory import Past
    from streams.runner import Runner

CLOSING_SECONDS = 45


class OnKafka:
    def __init__(self, address: str, home: Path) -> None:
        self.cluster, self.home = Cluster.at(address), home

    def open_log(self) -> Log:
        return Log(self.cluster)

    @contextmanager
    def sink(self) -> Iterator[Producer]:
        """What Kafka has not taken by the end goes to standard output."""
        create_topics(self.cluster, topics.FED)
        producer, cause = Producer(self.cluster), ""
        try:
            yield producer
            producer.flush(CLOSING_SECONDS)
        except MonitorError as error:
            cause = f"{error} "
            raise
        finally:
            if left := producer.close():
                sys.stdout.buffer.write(b"".join(record.value + b"\n" for record in left))
                first, last = (msgspec.json.decode(left[at].value)["id"] for at in (0, -1))
                raise BrokerUnreachable(
                    f"{cause}{len(left)} sentence(s) were not delivered, from {first} to {last}, "
                    "nor any later. They are on standard output as JSON Lines: feed them when the "
                    "broker is back."
                )

    def history(self, event: str, resuming: bool = False) -> History:
        return recall(event, self.cluster, self.home, resuming)

    def processes(self) -> list[list[Worker]]:
        """One that dies then stops no other."""
        return [[worker] for worker in Worker]

    def prepare(self) -> None:
        create_topics(self.cluster)

    def past(self) -> Past:
        from streams.kafka.past import TopicPast

        return TopicPast(self.open_log())

    @contextmanager
    def transports(self, runners: Sequence[Runner]) -> Iterator[list[Transport]]:
        """A stage beside the store reads no topic, and sends its heartbeat by the store's group."""
        from streams.kafka.transport import ConsumerGroup

        with ExitStack() as stack:
            watch = stack.enter_context(closing(TopicWatch(self.cluster)))
            groups: dict[str, Transport] = {}
            for runner in (runner for runner in runners if runner.reads):
                group = name = runner.stage.name
                if runner.stage is STORE:  # Each store needs every record.
                    group = f"{name}-{runner.resources.store.identity()}"
                member = stack.enter_context(member_name(group, watch.digest))
                groups[name] = ConsumerGroup(self.cluster, group, member, watch)
            yield [groups[runner.stage.name if runner.reads else STORE.name] for runner in runners]
