"""On Kafka, whatever a score worker did not see is still in the topic."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

from models.debate import Debate
from records.errors import ReusedId
from records.messages import Event, Sentence
from streams import topics
from streams.kafka.log import Log
from streams.topics import UNUSABLE, Incoming

_REFRESH_SECONDS = 1


class TopicPast:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._described: dict[str, Event] = {}
        self._refreshed = 0.0
        self._next: dict[int, int] = {}
        # Where each event lies: by partition, from which offset and up to which.
        self._spans: dict[str, dict[int, tuple[int, int]]] = {}
        self._days: dict[str, date] = {}

    def missed(self, record: Incoming) -> Iterator[Sentence]:
        partition, known = record.partition, self._next.get(record.partition, 0)
        between = self._log.between(topics.SENTENCES, partition, known, record.offset)
        for earlier, sentence in usable(between):
            self._locate(earlier, sentence.event)
            yield sentence
        self._next[partition] = max(known, record.offset + 1)

    def debate(self, event: str) -> Debate:
        debate, self._refreshed = Debate(), 0
        for partition, span in self._spans.get(event, {}).items():
            for record, sentence in usable(self._log.between(topics.SENTENCES, partition, *span)):
                if sentence.event == event:
                    debate.numbering = debate.numbering or _position(record)
                    with suppress(ReusedId):
                        debate.note(sentence)
        return debate

    def numbering(self, record: Incoming, sentence: Sentence) -> str:
        if sentence.desk:  # The desk describes the event again before it amends a sentence.
            self._refreshed = 0
        self._locate(record, sentence.event)
        return _position(record)

    def event(self, name: str) -> Event:
        """An event that nobody described is dated by its first record."""
        if time.monotonic() > self._refreshed + _REFRESH_SECONDS:
            described = topics.descriptions_in(self._log.news(topics.EVENTS))
            self._described |= {event.event: event for event in described}
            self._refreshed = time.monotonic()
        return self._described.get(name) or Event(event=name, date=self._days[name])

    def _locate(self, record: Incoming, event: str) -> None:
        spans = self._spans.setdefault(event, {})
        first, end = spans.get(record.partition, (record.offset, 0))
        spans[record.partition] = first, max(end, record.offset + 1)
        self._days.setdefault(event, date.fromtimestamp(min(record.timestamp, time.time())))


def usable(records: Iterable[Incoming]) -> Iterator[tuple[Incoming, Sentence]]:
    """The others were rejected when they first came."""
    for record in records:
        with suppress(*UNUSABLE):
            yield record, topics.sentence_in(record)


def _position(record: Incoming) -> str:
    """A wiped broker gives the same offset again, but not at the same time."""
    return f"{record.partition}-{record.offset}@{record.timestamp:.3f}"
