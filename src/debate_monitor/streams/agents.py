"""Runs stages as Faust agents, on Kafka topics or on in-memory channels.

Faust's usual idioms acknowledge a record even when its agent raises. Here a record is
acknowledged only after everything made from it has been delivered, so a crash repeats work and
never loses it.
"""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeAlias

import faust
from faust.app.base import BootStrategy

from debate_monitor.records import folders
from debate_monitor.records.messages import HEARTBEAT_SECONDS
from debate_monitor.records.store import Store
from debate_monitor.streams import topics
from debate_monitor.streams.membership import member_name
from debate_monitor.streams.stages import Stage
from debate_monitor.streams.topics import Incoming, Outgoing

Channels: TypeAlias = Mapping[str, faust.ChannelT[Any]]

_QUEUED_RECORDS = 512
_STOP_SECONDS = 3
_RELAY_SECONDS = 0.03


class Agents:
    """The running stages. `failure` holds the first unexpected error, after which all must stop."""

    def __init__(self) -> None:
        self.failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.channels: Channels = {}
        self.chores: list[Callable[[], Awaitable[None]]] = []
        self._offsets = itertools.count(time.time_ns())  # Channels have no offsets of their own.

    async def send(self, *records: Outgoing) -> None:
        await _deliver(self.channels, records)

    def attach(self, app: faust.App, channels: Channels, stage: Stage) -> None:
        thread = ThreadPoolExecutor(1, stage.name)
        self.chores.append(partial(_announce, stage, thread, channels))
        if stage.outbox:
            self.chores.append(partial(_relay, stage.outbox, thread, channels))
        for topic in stage.reads:

            async def agent(stream: Any, topic: str = topic) -> None:
                await self.guard(self._work(stream.noack(), topic, stage, thread, channels))

            app.agent(channels[topic], name=f"{stage.name}:{topic}", concurrency=1)(agent)

    async def guard(self, job: Awaitable[None]) -> None:
        try:
            await job
        except Exception as error:
            if not self.failure.done():
                self.failure.set_exception(error)
            await asyncio.Event().wait()  # Or Faust would restart an agent, past the record.

    async def _work(
        self,
        stream: faust.StreamT[Any],
        topic: str,
        stage: Stage,
        thread: ThreadPoolExecutor,
        channels: Channels,
    ) -> None:
        waiting: asyncio.Queue[faust.EventT[Any]] = asyncio.Queue(_QUEUED_RECORDS)

        async def read() -> None:
            async for event in stream.events():
                await waiting.put(event)

        async def process() -> None:
            while True:
                events = [await waiting.get()]
                while len(events) < stage.batch_size and not waiting.empty():
                    events.append(waiting.get_nowait())
                batch = [self._incoming(topic, event) for event in events]
                await _deliver(channels, await asyncio.wrap_future(thread.submit(stage, batch)))
                for event in events:
                    await stream.ack(event)

        tasks = [asyncio.create_task(read()), asyncio.create_task(process())]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    def _incoming(self, topic: str, event: faust.EventT[Any]) -> Incoming:
        message = event.message
        on_kafka = message.topic == topic
        partition, offset = (
            (message.partition, message.offset) if on_kafka else (0, next(self._offsets))
        )
        timestamp = message.timestamp or time.time()
        return Incoming(topic, partition, offset, timestamp, message.key, message.value or b"")


@asynccontextmanager
async def running(stages: Sequence[Stage], kafka: str | None) -> AsyncIterator[Agents]:
    """On Kafka each stage is an app, and so a consumer group. Without it they share one app."""
    agents = Agents()
    async with AsyncExitStack() as stack:
        apps = []
        for group in [[stage] for stage in stages] if kafka else [stages]:
            if kafka:
                member = stack.enter_context(member_name(group[0].group))
                app = _kafka_app(group[0].group, member, kafka)
                agents.channels = {name: app.topic(name) for name in topics.LAYOUT}
            else:
                app = _Embedded("debate-monitor", **_common_settings())
                agents.channels = {n: app.channel() for n in topics.LAYOUT if n != topics.DECISIONS}
            for stage in group:
                agents.attach(app, agents.channels, stage)
            apps.append(app)
        stack.push_async_callback(_stop, apps)
        await asyncio.gather(*(app.start() for app in apps))
        if not kafka:
            apps[0].flow_control.resume()
        agents.chores.append(partial(_watch, apps))
        for chore in agents.chores:
            stack.callback(asyncio.create_task(agents.guard(chore())).cancel)
        yield agents


class _WithoutKafka(BootStrategy):
    enable_kafka = False


class _Embedded(faust.App):
    BootStrategy = _WithoutKafka


def _common_settings() -> dict[str, Any]:
    return {
        "datadir": folders.cache("faust"),
        "web_enabled": False,
        "key_serializer": "raw",
        "value_serializer": "raw",
        "stream_wait_empty": False,
    }


def _kafka_app(group: str, member: str, address: str) -> faust.App:
    """With these timeouts a killed worker's share moves on in seconds, not in a minute."""
    return faust.App(
        f"debate-monitor.{group}",
        broker=[f"kafka://{server}" for server in address.split(",")],
        broker_session_timeout=6,
        broker_heartbeat_interval=1,
        broker_rebalance_timeout=8,
        broker_commit_interval=0.5,
        consumer_group_instance_id=member,
        consumer_auto_offset_reset="earliest",
        producer_max_request_size=topics.MAX_REJECTION_BYTES,
        stream_recovery_delay=0,
        topic_allow_declare=False,
        topic_disable_leader=True,
        **_common_settings(),
    )


async def _deliver(channels: Channels, records: Sequence[Outgoing]) -> None:
    """`send` only queues a record. The future that it returns is the acknowledgement."""
    queued = [await channels[r.topic].send(key=r.key, value=r.value) for r in records]
    await asyncio.gather(*queued)


async def _announce(stage: Stage, thread: ThreadPoolExecutor, channels: Channels) -> None:
    """Through the stage's own thread, so that a stage that hangs falls silent too."""
    while True:
        status = await asyncio.wrap_future(thread.submit(stage.status))
        await _deliver(channels, [topics.for_status(status)])
        await asyncio.sleep(HEARTBEAT_SECONDS)


async def _relay(store: Store, thread: ThreadPoolExecutor, channels: Channels) -> None:
    """Send the outbox on, in order. Without a broker, decisions have no channel."""

    def remove(count: int) -> None:
        store.outbox.remove_first(count)
        store.commit()

    while True:
        waiting = await asyncio.wrap_future(thread.submit(store.outbox.first, _QUEUED_RECORDS))
        for topic, records in itertools.groupby(map(Outgoing._make, waiting), lambda r: r.topic):
            if topic in channels:
                await _deliver(channels, list(records))
        if waiting:
            await asyncio.wrap_future(thread.submit(remove, len(waiting)))
        else:
            await asyncio.sleep(_RELAY_SECONDS)


async def _watch(apps: Sequence[faust.App]) -> None:
    """Faust marks an app as crashed, but leaves it to its own `worker` command to notice."""
    while not (crashed := next((app for app in apps if app.crashed), None)):
        await asyncio.sleep(0.2)
    raise crashed.crash_reason or RuntimeError("Faust crashed")


async def _stop(apps: Sequence[faust.App]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(app.stop() for app in apps)), _STOP_SECONDS)
