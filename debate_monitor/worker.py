"""Builds some of the stages, and runs them in a child process that is restarted if it hangs.

The parent needs neither the models nor Faust, so they are imported where they are used.
"""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from filelock import FileLock, Timeout

from debate_monitor.settings import Setup, StageName
from records.store import Store
from streams.children import child
from streams.membership import member_name

if TYPE_CHECKING:
    from streams.stages import Stage

log = logging.getLogger(__name__)

TICK_SECONDS = 0.05


def work(
    names: Collection[StageName],
    setup: Setup,
    ready: Callable[[], None],
    listener: socket.socket | None = None,
) -> None:
    """Supervise the stages until interrupted. They take over the listener's port for metrics."""
    command = supervised(setup)
    if listener:
        with listener:
            command += ["metrics", *map(str, listener.getsockname()[:2])]
    with child("The worker", [*command, *names]) as worker:
        while not worker.ready.wait(TICK_SECONDS):
            if (code := worker.process.poll()) and code > 0:
                sys.exit(code)  # It has said why.
            worker.revive()
        ready()
        while True:
            time.sleep(TICK_SECONDS)
            worker.revive()


def supervised(setup: Setup) -> list[str]:
    """The command of a child process, to which its parts are to be added."""
    order = msgspec.json.encode(setup, enc_hook=str).decode()
    return [sys.executable, "-P", "-m", "debate_monitor.cli.supervised", order]


def run(
    names: Collection[StageName],
    setup: Setup,
    ready: Callable[[], None],
    alive: Callable[[], None],
    listener: socket.socket | None = None,
) -> None:
    """Run the stages here. An unexpected error ends the process, for its parent to restart."""
    from models.runtime import serving
    from streams import metrics

    async def until_failure() -> None:
        async with working(built, setup, alive) as failure:
            ready()
            await failure

    serving.require(setup.device)
    with ExitStack() as stack:
        if StageName.STORE in names:
            stack.enter_context(_keeping(setup.home, ready))
        built = build_stages(names, setup)
        if listener:
            metrics.serve(listener, [stage.meter for stage in built])
        asyncio.run(until_failure())


def build_stages(names: Collection[StageName], setup: Setup) -> list[Stage]:
    """Kafka's clients are slow to import, so only a run on Kafka does."""
    from evidence.archive import Archive
    from streams import stages
    from streams.memory import KafkaMemory, StoredMemory

    if setup.kafka:
        from streams.admin import create_topics
        from streams.cluster import Cluster
        from streams.log import Log

        create_topics(cluster := Cluster.at(setup.kafka))

    def score() -> Stage:
        memory = KafkaMemory(Log(cluster)) if setup.kafka else StoredMemory(Store(setup.home))
        return stages.score(memory, setup.device, setup.scorer)

    def archive() -> Archive:
        (opened := Archive(setup.archive or setup.home)).fetch_if_empty()
        return opened

    def store() -> Stage:
        from streams.storing import keep

        return keep(setup.home, setup.device, partial(Log, cluster) if setup.kafka else None)

    builders: dict[StageName, Callable[[], Stage]] = {
        StageName.SCORE: score,
        StageName.MATCH: lambda: stages.match(archive(), setup.device),
        StageName.VERIFY: lambda: stages.verify(archive(), setup.device),
        StageName.STORE: store,
    }
    return [build() for name, build in builders.items() if name in names]


@asynccontextmanager
async def working(
    built: Sequence[Stage], setup: Setup, alive: Callable[[], None] = lambda: None
) -> AsyncIterator[asyncio.Future[None]]:
    """On Kafka each stage is a consumer group. Without it, they must all be here."""
    from streams import agents
    from streams.embedded import Embedded

    with ExitStack() as stack:
        transports: list[agents.Transport]
        if setup.kafka:
            from streams.cluster import Cluster
            from streams.on_kafka import OnKafka

            cluster = Cluster.at(setup.kafka)
            transports = [
                OnKafka(cluster, stage.group, stack.enter_context(member_name(stage.group)))
                for stage in built
            ]
        else:
            transports = [Embedded(Store(setup.home))] * len(built)
        async with agents.running(list(zip(built, transports, strict=True)), alive) as failure:
            yield failure


@contextmanager
def _keeping(home: Path, ready: Callable[[], None]) -> Iterator[None]:
    """Two keepers would each relay half of the outbox, and group half of the repeats."""
    lock = FileLock(home / "events.keeper.lock")
    try:
        lock.acquire(timeout=0.5)
    except Timeout:
        log.info("Another run keeps the store in %s. This one takes over when that stops.", home)
        ready()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
