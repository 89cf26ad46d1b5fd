"""Builds the stages, and runs some of them as one worker of a cluster."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from debate_monitor.models import runtime
from debate_monitor.models.archive.library import Archive
from debate_monitor.records.messages import Event
from debate_monitor.records.store import Store
from debate_monitor.settings import Setup, StageName
from debate_monitor.streams import agents, cluster, stages, storing
from debate_monitor.streams.memory import KafkaMemory, Memory, StoredMemory
from debate_monitor.streams.stages import Stage

log = logging.getLogger(__name__)


def build_stages(names: Collection[StageName], setup: Setup, event: Event | None) -> list[Stage]:
    """`event` is the one that this process feeds, if any."""

    def memory() -> Memory:
        return KafkaMemory(setup.kafka) if setup.kafka else StoredMemory(Store(setup.home), event)

    if {StageName.MATCH, StageName.VERIFY} & set(names):
        Archive(setup.home).fetch_if_empty()
    builders: dict[StageName, Callable[[], Stage]] = {
        StageName.SCORE: lambda: stages.score(memory(), setup.device),
        StageName.MATCH: lambda: stages.match(Archive(setup.home), setup.device),
        StageName.VERIFY: lambda: stages.verify(Archive(setup.home), setup.device),
        StageName.STORE: lambda: storing.keep(Store(setup.home), setup.device),
    }
    return [build() for name, build in builders.items() if name in names]


def work(names: Collection[StageName], setup: Setup, heartbeat: Path | None) -> None:
    """Run until interrupted. An unexpected error ends the process, for a supervisor to restart."""
    assert setup.kafka is not None
    runtime.require(setup.device)
    cluster.create_topics(setup.kafka)
    asyncio.run(_work(build_stages(names, setup, None), setup.kafka, heartbeat))


async def _work(built: Sequence[Stage], kafka: str, heartbeat: Path | None) -> None:
    async with agents.running(built, kafka) as running:
        log.info("Running %s on %s", ", ".join(stage.name for stage in built), kafka)
        while not running.failure.done():
            if heartbeat:
                heartbeat.touch()
            await asyncio.wait([running.failure], timeout=2)
        await running.failure
