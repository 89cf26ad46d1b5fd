"""Checks a set-up before debate night."""

import asyncio
import secrets
import shutil
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from dashboard.health import archive_sign
from debate_monitor import worker
from debate_monitor.settings import Setup, StageName
from evidence.archive import Archive
from models.runtime import cuda, serving
from records.errors import MonitorError, Unavailable
from records.messages import DEAD_SECONDS, Event, Progress, Result, Sentence, Status
from records.store import Store
from streams import sinks, topics
from streams.admin import create_topics, fragile_topics
from streams.cluster import Cluster
from streams.log import Log
from streams.stages import Stage, decode_result

_PATIENCE_SECONDS = 45
_LITTLE_SPACE = 10**9
_MODEL_STAGES = (StageName.SCORE, StageName.MATCH, StageName.VERIFY)

State = Literal["ok", "warning", "FAILED"]
type Outcome = tuple[State, str]


class Finding(NamedTuple):
    subject: str
    state: State
    detail: str


def examine(setup: Setup) -> Iterator[Finding]:
    """A check that needs one that failed is left out."""
    yield _checked("Store", partial(_store, setup.home))
    reached = True
    if setup.kafka:
        yield (broker := _checked("Broker", partial(_broker, setup.kafka)))
        if reached := broker.state != "FAILED":
            yield (made := _checked("Topics", partial(_topics, setup.kafka)))
            reached = made.state != "FAILED"
    with TemporaryDirectory(prefix="debate-monitor-doctor-") as scratch:
        trial = replace(setup, home=Path(scratch), archive=setup.home)
        trial, stages = trial if reached else replace(trial, kafka=None), list[Stage]()
        yield (models := _checked("Models", partial(_models, trial, stages)))
        yield _checked("GPU", partial(_gpu, setup.device))
        yield _checked("Archive", partial(_archive, setup.home))
        if reached and models.state != "FAILED":
            yield _checked("Sentence", partial(_sentence, trial, stages))


def _checked(subject: str, check: Callable[[], Outcome]) -> Finding:
    try:
        return Finding(subject, *check())
    except (MonitorError, OSError, sqlite3.Error) as error:
        return Finding(subject, "FAILED", str(error))


def _store(home: Path) -> Outcome:
    with closing(Store(home)) as store, store.transaction():
        events = len(store.events())
    free = shutil.disk_usage(home).free
    detail = f"{events} event(s) in {home}, with {free / 10**9:.1f} GB free"
    return "ok" if free > _LITTLE_SPACE else "warning", detail


def _broker(address: str) -> Outcome:
    create_topics(cluster := Cluster.at(address), needed=())
    return "ok", f"{address} answers over {cluster.protocol}"


def _topics(address: str) -> Outcome:
    create_topics(cluster := Cluster.at(address))
    if fragile := fragile_topics(cluster):
        return "warning", f"Losing one broker would stop {', '.join(fragile)}"
    return "ok", f"All {len(topics.ALL)} are there, under {cluster.topic('debate.*')}"


def _models(trial: Setup, stages: list[Stage]) -> Outcome:
    serving.require(trial.device)
    stages += worker.build_stages(_MODEL_STAGES if trial.kafka else list(StageName), trial)
    return "ok", f"Version {serving.weights_version()} is loaded"


def _gpu(device: serving.Device) -> Outcome:
    serving.require(device)
    if serving.hardware.fault:
        return "warning", f"The CPU is used instead. {serving.hardware.fault}"
    if device == "cpu":
        return "ok", "None in use, because the device is set to cpu"
    if obstacle := cuda.obstacle():
        return "ok", f"None in use: the CPU will do. {obstacle}"
    state = "in use" if serving.hardware.device == "cuda" else "ready"
    return "ok", f"The {cuda.first_gpu().name} is {state}"


def _archive(home: Path) -> Outcome:
    archive = Archive(home)
    status = Status(stage="match", fact_checks=len(archive), newest_check=archive.newest())
    sign = archive_sign(status, date.today())
    state: State = "FAILED" if not len(archive) else "warning" if sign.trouble else "ok"
    return state, f"{sign.text}. {sign.detail}".strip()


def _sentence(trial: Setup, stages: list[Stage]) -> Outcome:
    """On Kafka the workers that are running do the work, and ours stand in for any others."""
    name = f"doctor-{secrets.token_hex(4)}"
    event = Event(event=name, date=date.today(), probe=bool(trial.kafka))
    sentence = _checked_claim(Archive(trial.archive or trial.home), name)
    log = Log(Cluster.at(trial.kafka)) if trial.kafka else None
    running = _running(log) if log else set()
    results = partial(_published, log, name) if log else partial(_stored, Store(trial.home), name)

    async def send() -> tuple[Result, float]:
        ours = [stage for stage in stages if stage.name not in running]
        async with worker.working(ours, trial) as failure:
            with sinks.opened(trial.kafka, trial.home) as sink:
                sink.send(topics.for_event(event))
                sink.send(topics.for_sentence(sentence))
            began, seen = time.monotonic(), list[Result]()
            while not (done := [r for r in seen if r.progress == Progress.DONE]):
                if (await asyncio.wait([failure], timeout=0.02))[0]:
                    await failure
                seen += await asyncio.to_thread(results)
                if time.monotonic() > began + _PATIENCE_SECONDS:
                    stuck = _MODEL_STAGES[max((r.progress for r in seen), default=0)]
                    raise Unavailable(f"The {stuck} stage did not answer. Check its workers' logs.")
            return done[0], time.monotonic() - began

    result, seconds = asyncio.run(send())
    found = "matched and verified" if result.matches else "looked up, with no match,"
    detail = f"Scored, {found} in {seconds:.1f} s"
    if idle := [stage for stage in StageName if log and stage not in running]:
        return "warning", f"{detail}. No worker is running for: {', '.join(idle)}"
    return "ok", detail


def _checked_claim(archive: Archive, event: str) -> Sentence:
    """The newest claim that has an article, so that every stage has something to do."""
    checks = (archive[listed.number] for listed in reversed(archive.contents()))
    check = next((c for c in checks if c.text and c.published <= date.today()), None)
    text, speaker = (check.claim, check.speaker) if check else ("Rents rose by 9 percent.", None)
    return Sentence(event=event, id="1", speaker=speaker, text=text[:1000], whole=True)


def _running(log: Log) -> Collection[str]:
    for topic in topics.RESULTS:
        log.skip_to_end(topic)
    recent = [r for r in log.news(topics.STATUS) if r.timestamp > time.time() - DEAD_SECONDS / 2]
    return {(record.key or b"").decode(errors="replace") for record in recent}


def _published(log: Log, event: str) -> list[Result]:
    records = [record for topic in topics.RESULTS for record in log.news(topic)]
    return [decode_result(r.value) for r in records if (r.key or b"").startswith(event.encode())]


def _stored(store: Store, event: str) -> list[Result]:
    return [row.result for row in store.changes(event)]
