"""A stage is a plain function from a batch of records to a batch. These run the models.

Each imports its own models, so that a worker loads only what it runs.
"""

import logging
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from evidence.archive import Archive
from models.debate import Debate, Placed
from models.runtime.serving import Device, hardware, weights_version
from records.errors import BrokerUnreachable, Refused
from records.formats import ScorerName
from records.messages import Progress, Status
from records.places import decode_result as decode_result
from records.store import Store
from streams import topics, watchdog
from streams.memory import Memory
from streams.metrics import Meter
from streams.topics import Incoming, Outgoing

log = logging.getLogger(__name__)

# These say nothing about the record, so it must be delivered again rather than rejected.
_MACHINE_FAULTS = (sqlite3.DatabaseError, BrokerUnreachable, Refused, OSError, MemoryError)


@dataclass(frozen=True)
class Stage:
    """`group` names the workers that share this stage's records. Running twice is harmless.

    `run` and `status` are called from one thread. What is in the outbox of `outbox` is sent on.
    """

    name: str
    group: str
    reads: Sequence[str]
    batch_size: int
    run: Callable[[Sequence[Incoming]], list[Outgoing]]
    status: Callable[[], Status]
    outbox: Store | None = None

    @cached_property
    def meter(self) -> Meter:
        return Meter(self.name)

    def __call__(self, batch: Sequence[Incoming]) -> list[Outgoing]:
        with self.meter.busy.time():
            made = self._sparing(batch)
        if batch[-1].topic != topics.STATUS:
            self.meter.records.inc(len(batch))
        return made

    def _sparing(self, batch: Sequence[Incoming]) -> list[Outgoing]:
        """Run a batch. If that fails, find the record to blame, and reject that one alone."""
        try:
            return self.run(batch)
        except Exception as error:
            if isinstance(error, _MACHINE_FAULTS) and not isinstance(error, sqlite3.IntegrityError):
                raise
            if len(batch) > 1:
                return [outgoing for record in batch for outgoing in self._sparing([record])]
            reason = str(error) or type(error).__name__
            log.warning("The %s stage rejected a record: %.300r", self.name, reason)
            self.meter.rejected.inc()
            return [topics.for_rejection(self.name, batch[0], reason)]


def score(memory: Memory, device: Device, choice: ScorerName) -> Stage:
    from models.worthiness.scorer import Scorer

    scorer = Scorer(device, choice)

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        by_debate = defaultdict[Debate, list[Placed]](list)
        written: dict[tuple[Debate, int], float] = {}
        for record in batch:
            debate, heard = memory.hear(record)
            by_debate[debate] += heard
            when = min(record.timestamp, time.time())
            written |= {(debate, placed.seq): when for placed in heard}
        results = (
            replace(result, heard=written[debate, result.seq], origin=debate.origin(result.seq))
            for debate, heard in by_debate.items()
            for result in scorer.score(memory.event(heard[0].sentence.event), debate, heard)
        )
        return [topics.for_result(topics.SCORED, result) for result in results]

    def status() -> Status:
        return _status("score", f", scorer {choice}", threshold=scorer.threshold)

    return Stage("score", "score", [topics.SENTENCES], 64, run, status)


def match(archive: Archive, device: Device) -> Stage:
    from models.matcher.matcher import Matcher

    matcher = Matcher(archive, device)

    def index() -> None:
        with watchdog.loading():
            matcher.refresh()

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        index()
        results = matcher.match([decode_result(record.value) for record in batch])
        return [topics.for_result(topics.MATCHES, result) for result in results]

    @lru_cache(maxsize=1)
    def holdings(_version: int) -> tuple[str, dict[str, Any]]:
        index()
        facts = {"fact_checks": len(archive), "newest_check": archive.newest()}
        return f", archive {archive.digest()}", facts

    def status() -> Status:
        version, facts = holdings(archive.version())
        return _status("match", version, **facts)

    return Stage("match", "match", [topics.SCORED], 32, run, status)


def verify(archive: Archive, device: Device) -> Stage:
    from models.verifier.verifier import Verifier

    verifier = Verifier(archive, device)

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        results = (decode_result(record.value) for record in batch)
        waiting = [result for result in results if result.progress < Progress.DONE]
        return [topics.for_result(topics.VERDICTS, result) for result in verifier.verify(waiting)]

    return Stage("verify", "verify", [topics.MATCHES], 16, run, lambda: _status("verify"))


def _status(stage: str, version: str = "", **facts: Any) -> Status:
    return Status(
        stage=stage,
        device=hardware.device,
        gpu_fault=hardware.fault,
        version=f"models {weights_version()}{version}",
        **facts,
    )
