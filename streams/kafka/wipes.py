"""Notices that the topics were wiped: a topic that is made again has another id.

What a worker remembers of the topics is then void. It would take new speech for old, and Faust
would commit offsets that skip new records. So the ids are asked for before either can happen.
"""

import asyncio
import zlib
from contextlib import suppress

from kafka import KafkaAdminClient, errors

from records.errors import Unavailable
from streams import topics
from streams.children import in_background
from streams.kafka.cluster import Cluster

_WATCH_SECONDS = 1
_RETRY_SECONDS = 0.2
_ANSWER_MS = 5000  # Speech waits for the answer, so a silent broker is soon left for another.


class TopicWatch:
    """`digest` is of the ids that the topics had at the start.

    One client serves throughout, because each that fails to connect leaves a thread behind.
    """

    def __init__(self, cluster: Cluster) -> None:
        settings = {"request_timeout_ms": _ANSWER_MS} | cluster.client()
        with cluster.reaching():
            self._admin = KafkaAdminClient(**settings)
        self._names = list(map(cluster.topic, topics.ALL))
        self._ids: dict[str, object] = {}
        self._asking = asyncio.Lock()
        self._ask()
        self.digest = f"{zlib.crc32(str(sorted(self._ids.items())).encode()):08x}"

    async def wiped(self) -> bool | None:
        """None while the broker is away."""
        async with self._asking:
            return await asyncio.wrap_future(in_background(self._ask))

    async def confirm(self) -> None:
        """Returns once the broker has said that the topics are still the same ones."""
        while (wiped := await self.wiped()) is None:
            await asyncio.sleep(_RETRY_SECONDS)
        if wiped:
            raise Unavailable("Kafka's topics have been wiped, so this worker must start afresh.")

    async def watch(self) -> None:
        """Faust passes on no record that is below its old offset, so a wipe may bring none."""
        while True:
            await self.confirm()
            await asyncio.sleep(_WATCH_SECONDS)

    def close(self) -> None:
        self._admin.close()

    def _ask(self) -> bool | None:
        with suppress(errors.KafkaError, OSError):
            for topic in self._admin.describe_topics(self._names):
                name, error, id_ = topic["name"], topic["error_code"], topic.get("topic_id")
                if error == errors.UnknownTopicOrPartitionError.errno and name in self._ids:
                    return True
                if not error and self._ids.setdefault(name, id_) != id_:
                    return True
            return False
        return None
