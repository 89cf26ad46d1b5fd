"""Every stage in one process, on Faust's in-memory channels, with the store as their log.

A stage's results go to the store, and the next stage is fed from there a batch at a time. So a
backlog waits on disk, a slow stage holds up no other, and a restart carries on where it stopped.
"""

import asyncio
import itertools
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

import faust
from faust.app.base import BootStrategy

from streams.agents import Chore, common_settings
from streams.runner import Runner
from streams.topics import Incoming, Outgoing


class _WithoutKafka(BootStrategy):
    enable_kafka = False


class _App(faust.App):
    BootStrategy = _WithoutKafka


class Channels:
    def __init__(self) -> None:
        self.app: faust.App = _App("debate-monitor", **common_settings())
        self.chores: list[Chore] = [self._open]
        self._channels: dict[str, faust.ChannelT[Any]] = {}
        self._offsets = itertools.count(time.time_ns())  # Channels have none of their own.
        self._unfinished: dict[bytes, tuple[Incoming, asyncio.Future[None]]] = {}

    def channel(self, runner: Runner, topic: str) -> faust.ChannelT[Any]:
        channel = self.app.channel()
        if runner.stage.after:
            self.chores.append(partial(self._feed, channel, topic, runner))
        else:
            self._channels[topic] = channel
        return channel

    async def incoming(self, topic: str, events: Sequence[faust.EventT[Any]]) -> list[Incoming]:
        return [self._unfinished[event.message.key or b""][0] for event in events]

    async def deliver(self, records: Sequence[Outgoing], written: float | None = None) -> None:
        puts = [await self._put(self._channels[r.topic], r, written) for r in records]
        await asyncio.gather(*puts)

    def backlog(self) -> tuple[int, float]:
        return 0, 0

    async def acknowledge(self, stream: faust.StreamT[Any], event: faust.EventT[Any]) -> None:
        _, finished = self._unfinished.pop(event.message.key or b"")
        if not finished.done():
            finished.set_result(None)

    async def _open(self) -> None:
        self.app.flow_control.resume()

    async def _put(
        self, channel: faust.ChannelT[Any], record: Outgoing, written: float | None = None
    ) -> asyncio.Future[None]:
        """The future is done when the stage has delivered what it made of the record."""
        offset, finished = next(self._offsets), asyncio.get_running_loop().create_future()
        incoming = Incoming(
            record.topic, 0, offset, written or time.time(), record.key, record.value
        )
        self._unfinished[ticket := b"%d" % offset] = incoming, finished
        await channel.send(key=ticket, value=record.value)
        return finished

    async def _feed(self, channel: faust.ChannelT[Any], topic: str, runner: Runner) -> None:
        async for batch in runner.resources.followers.batches(runner.stage):
            records = [Outgoing(topic, event.encode(), value.encode()) for event, value in batch]
            await asyncio.gather(*[await self._put(channel, record) for record in records])
