"""Supervises one run of everything: the stages, the dashboard and a source of sentences."""

import asyncio
import logging
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING

from debate_monitor.dashboard.address import announce, listen
from debate_monitor.records.messages import Event, Progress, Sentence
from debate_monitor.records.store import Store
from debate_monitor.settings import Serving, Setup, StageName
from debate_monitor.streams import topics
from debate_monitor.streams.children import Child, child
from debate_monitor.streams.feeding import produce
from debate_monitor.streams.topics import Outgoing

if TYPE_CHECKING:
    from debate_monitor.streams.stages import Stage

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.1


@dataclass(frozen=True)
class Source:
    """What this run feeds. On Kafka it may feed nothing, and only show what others produce."""

    name: str | None
    event: Event | None = None
    sentences: Iterable[Sentence] | None = None


def monitor(source: Source, setup: Setup, serving: Serving) -> None:
    listen(serving.host, serving.port).close()
    command = [sys.executable, "-m", "debate_monitor.dashboard", str(setup.home)]
    command += [serving.host, str(serving.port)]
    with child("The dashboard", command, setup.home / f"dashboard-{serving.port}.log") as dashboard:
        # Imported only now, so that the dashboard starts on the other core meanwhile.
        from debate_monitor.models import runtime
        from debate_monitor.streams import cluster
        from debate_monitor.worker import build_stages

        runtime.require(setup.device)
        if setup.kafka:
            cluster.create_topics(setup.kafka)
        stages = build_stages(list(StageName), setup, source.event)
        dashboard.wait_for(serving.port, serving.host)
        asyncio.run(_run(stages, source, setup, serving, dashboard))


async def _run(
    stages: Sequence["Stage"], source: Source, setup: Setup, serving: Serving, dashboard: Child
) -> None:
    from debate_monitor.streams import agents, cluster

    loop = asyncio.get_running_loop()
    async with agents.running(stages, setup.kafka) as running:
        announce(serving.host, serving.port, source.name, serving.browser)
        backlog = _Backlog(Store(setup.home), source.name or "")

        def feed() -> None:
            if setup.kafka:
                with cluster.Producer(setup.kafka) as producer:
                    _feed(source, producer.send, backlog)
            else:
                submit = asyncio.run_coroutine_threadsafe
                _feed(source, lambda record: submit(running.send(record), loop).result(), backlog)

        feeding = _in_background(feed)
        finished = source.sentences is None
        while not (await asyncio.wait([running.failure], timeout=_TICK_SECONDS))[0]:
            dashboard.check()
            if feeding.done():
                feeding.result()
                if not finished and (finished := backlog.is_empty()):
                    log.info("Finished %d sentences of %s", len(backlog.sent), source.name)
                    if serving.exit_when_done:
                        return
                    log.info("The dashboard stays up. Press Ctrl-C to stop.")
        await running.failure


class _Backlog:
    """The sentences that this run sent, and that the store does not yet hold as finished."""

    def __init__(self, store: Store, event: str) -> None:
        self.sent: dict[str, int] = {}
        self._store, self._event = store, event
        self._done: dict[str, int] = {}
        self._change = 0
        self._rejected_before = len(store.rejections(event))

    def is_empty(self) -> bool:
        for result, _, change, _ in self._store.changes(self._event, self._change):
            self._change = change
            if result.progress == Progress.DONE:
                self._done[result.id] = result.revision
        waiting = sum(self._done.get(id_, -1) < revision for id_, revision in self.sent.items())
        return waiting <= len(self._store.rejections(self._event)) - self._rejected_before


def _feed(source: Source, send: Callable[[Outgoing], None], backlog: _Backlog) -> None:
    if source.event:
        send(topics.for_event(source.event))
    if source.sentences is None:
        return
    for sentence in produce(source.sentences, source.name or "", send):
        id_ = str(sentence.id)
        backlog.sent[id_] = max(sentence.revision, backlog.sent.get(id_, 0))


def _in_background(job: Callable[[], object]) -> Future[object]:
    """On a daemon thread: one that is blocked on standard input must not hold up the exit."""
    outcome: Future[object] = Future()

    def run() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome
