"""The four stages. Each is a plain function from a batch of records to a batch of records."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec

from debate_monitor.models.archive.library import Archive
from debate_monitor.models.matching.matcher import Matcher, shipped_gate
from debate_monitor.models.matching.repeats import Repeats
from debate_monitor.models.runtime import Device
from debate_monitor.models.scoring import Scorer
from debate_monitor.models.verifier import Verifier
from debate_monitor.records.errors import BrokerUnreachable
from debate_monitor.records.messages import Event, Progress, Rejected, Result, Status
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
    """`group` names the workers that share this stage's records. Running twice is harmless."""

    name: str
    group: str
    reads: Sequence[str]
    batch_size: int
    run: Callable[[Sequence[Incoming]], list[Outgoing]]
    status: Status | None = None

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
        by_event = defaultdict(list)
        for placed in map(memory.hear, batch):
            by_event[placed.sentence.event].append(placed)
        return [
            topics.for_result(topics.SCORED, result)
            for event, heard in by_event.items()
            for result in scorer(memory.events[event], memory.debates[event], heard)
        ]

    status = Status(stage="score", device=scorer.device)
    return Stage("score", "score", [topics.SENTENCES], 64, run, status)


def match(archive: Archive, device: Device) -> Stage:
    matcher = Matcher(archive, device)

    def status() -> Status:
        size, newest = len(archive), archive.newest()
        return Status(stage="match", device=matcher.device, fact_checks=size, newest_check=newest)

    version = archive.version()

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        nonlocal version
        results = matcher([_decode_result(record.value) for record in batch])
        outgoing = [topics.for_result(topics.MATCHES, result) for result in results]
        if version != (version := archive.version()):
            outgoing.append(topics.for_status(status()))
        return outgoing

    return Stage("match", "match", [topics.SCORED], 32, run, status())


def verify(archive: Archive, device: Device) -> Stage:
    verifier = Verifier(archive, device)

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        results = (_decode_result(record.value) for record in batch)
        waiting = [result for result in results if result.progress < Progress.DONE]
        return [topics.for_result(topics.VERDICTS, result) for result in verifier(waiting)]

    status = Status(stage="verify", device=verifier.device)
    return Stage("verify", "verify", [topics.MATCHES], 4, run, status)


def keep(store: Store, device: Device) -> Stage:
    """Each store has a group of its own, because it needs every record."""
    gate = shipped_gate(device)
    repeats: dict[str, Repeats] = {}

    def save(result: Result) -> None:
        event = result.event.event
        if event not in repeats:
            repeats[event] = Repeats(gate)
            for stored in store.changes(event):
                repeats[event].add(stored.result)
        if store.save(result):
            store.link_repeats(event, repeats[event].add(result))

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        for record in batch:
            if record.topic == topics.EVENTS:
                store.describe(msgspec.json.decode(record.value, type=Event))
            elif record.topic == topics.STATUS:
                store.announce(msgspec.json.decode(record.value, type=Status))
            elif record.topic == topics.REJECTED:
                store.reject(msgspec.json.decode(record.value, type=Rejected))
            else:
                save(_decode_result(record.value))
        store.commit()
        return []

    reads = [topic for topic in topics.LAYOUT if topic != topics.SENTENCES]
    return Stage("store", f"store-{store.identity()}", reads, 256, run)
