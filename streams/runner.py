"""Runs one stage on a topic's records: decodes them, meters the work, and rejects what is bad."""

import logging
import sqlite3
from collections.abc import Sequence

from records.errors import BrokerUnreachable, Refused
from records.messages import Status
from streams import pipeline, topics
from streams.metrics import Meter
from streams.pipeline import SCORE, STORE, Stage
from streams.resources import Resources
from streams.topics import Incoming, Outgoing

log = logging.getLogger(__name__)

# These say nothing about the record, so it must be delivered again rather than rejected.
_MACHINE_FAULTS = (sqlite3.DatabaseError, BrokerUnreachable, Refused, OSError, MemoryError)


class Runner:
    """Running a record twice is harmless. Call `run` and `status` from one thread."""

    def __init__(self, stage: Stage, resources: Resources) -> None:
        self.stage, self.resources = stage, resources
        self.step, self.meter = stage.build(resources), Meter(stage.name)

    @property
    def reads(self) -> Sequence[str]:
        if self.stage is SCORE:
            return [topics.SENTENCES]
        if self.stage is STORE:
            return [topic for topic in topics.ALL if topic != topics.SENTENCES]
        return [] if self.stage.is_beside_store else [pipeline.named(self.stage.after).topic]

    def status(self) -> Status:
        return Status(stage=self.stage.name, **self.step.facts())

    def run(self, batch: Sequence[Incoming]) -> list[Outgoing]:
        with self.meter.busy.time():
            made = self._sparing(batch)
        if batch[-1].topic != topics.STATUS:
            self.meter.records.inc(len(batch))
        return made

    def _sparing(self, batch: Sequence[Incoming]) -> list[Outgoing]:
        """Run a batch. If that fails, find the record to blame, and reject that one alone."""
        try:
            return self._advance(batch)
        except Exception as error:
            if isinstance(error, _MACHINE_FAULTS) and not isinstance(error, sqlite3.IntegrityError):
                raise
            if len(batch) > 1:
                return [outgoing for record in batch for outgoing in self._sparing([record])]
            reason = str(error) or type(error).__name__
            log.warning("The %s stage rejected a record: %.300r", self.stage.name, reason)
            self.meter.rejected.inc()
            return [topics.for_rejection(self.stage.name, batch[0], reason)]

    def _advance(self, batch: Sequence[Incoming]) -> list[Outgoing]:
        inputs = list(map(topics.result_in, batch)) if self.stage.after else batch
        results = pipeline.advance(self.stage, self.step, inputs)
        if not self.stage.is_beside_store:
            return [topics.for_result(self.stage.topic, result) for result in results]
        for result in results:
            self.resources.store.save(result)
        self.resources.store.commit()
        self.resources.followers.wake()
        return []
