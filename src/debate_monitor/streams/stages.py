"""A stage is a plain function from a batch of records to a batch. These run the models."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from debate_monitor.models.archive.library import Archive
from debate_monitor.models.matching.matcher import Matcher
from debate_monitor.models.runtime import Device, weights_version
from debate_monitor.models.scoring import Scorer
from debate_monitor.models.verifier import Verifier
from debate_monitor.records.errors import BrokerUnreachable
from debate_monitor.records.messages import Progress, Result, Status
from debate_monitor.records.store import Store
from debate_monitor.streams import topics
from debate_monitor.streams.memory import Memory
from debate_monitor.streams.topics import Incoming, Outgoing

log = logging.getLogger(__name__)

# These say nothing about the record, so it must be delivered again rather than rejected.
_MACHINE_FAULTS = (sqlite3.OperationalError, BrokerUnreachable, OSError, MemoryError)
_decode_result = msgspec.json.Decoder(Result).decode


@dataclass(frozen=True)
class Stage:
    """`group` names the workers that share this stage's records. Running twice is harmless.

    What is in the outbox of `outbox` is sent on. Everything here is called from one thread.
    """

    name: str
    group: str
    reads: Sequence[str]
    batch_size: int
    run: Callable[[Sequence[Incoming]], list[Outgoing]]
    status: Callable[[], Status]
    outbox: Store | None = None

    def __call__(self, batch: Sequence[Incoming]) -> list[Outgoing]:
        """Run a batch. If that fails, find the record to blame, and reject that one alone."""
        try:
            return self.run(batch)
        except _MACHINE_FAULTS:
            raise
        except Exception as error:
            if len(batch) > 1:
                return [outgoing for record in batch for outgoing in self([record])]
            reason = str(error) or type(error).__name__
            log.warning("The %s stage rejected a record: %.300s", self.name, reason)
            return [topics.for_rejection(self.name, batch[0], reason)]


def score(memory: Memory, device: Device) -> Stage:
    scorer = Scorer(device)

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        memory.refresh()
        by_event, written = defaultdict(list), {}
        for record in batch:
            placed = memory.hear(record)
            by_event[placed.sentence.event].append(placed)
            written[placed.sentence.event, placed.seq] = record.timestamp
        return [
            topics.for_result(topics.SCORED, replace(result, heard=written[event, result.seq]))
            for event, heard in by_event.items()
            for result in scorer(memory.events[event], memory.debates[event], heard)
        ]

    version = f"models {weights_version()}"
    status = Status(
        stage="score", device=scorer.device, version=version, threshold=scorer.threshold
    )
    return Stage("score", "score", [topics.SENTENCES], 64, run, lambda: status)


def match(archive: Archive, device: Device) -> Stage:
    matcher = Matcher(archive, device)

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        results = matcher([_decode_result(record.value) for record in batch])
        return [topics.for_result(topics.MATCHES, result) for result in results]

    @lru_cache(maxsize=1)
    def status(_version: object) -> Status:
        matcher.refresh()
        return Status(
            stage="match",
            device=matcher.device,
            version=f"models {weights_version()}, archive {archive.digest()}",
            fact_checks=len(archive),
            newest_check=archive.newest(),
        )

    return Stage("match", "match", [topics.SCORED], 32, run, lambda: status(archive.version()))


def verify(archive: Archive, device: Device) -> Stage:
    verifier = Verifier(archive, device)

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        results = (_decode_result(record.value) for record in batch)
        waiting = [result for result in results if result.progress < Progress.DONE]
        return [topics.for_result(topics.VERDICTS, result) for result in verifier(waiting)]

    status = Status(stage="verify", device=verifier.device, version=f"models {weights_version()}")
    return Stage("verify", "verify", [topics.MATCHES], 4, run, lambda: status)
