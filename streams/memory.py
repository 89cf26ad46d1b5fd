"""The score stage's state, and how it is rebuilt after a restart or a rebalance."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from models.debate import Debate, Placed
from records.errors import BadInput
from records.messages import Event, Sentence
from records.store import Store
from streams import topics, watchdog
from streams.recent import Recent
from streams.topics import Incoming

if TYPE_CHECKING:
    from streams.log import Log

UNUSABLE = (msgspec.DecodeError, UnicodeError, RecursionError, BadInput)
_decode_sentence = msgspec.json.Decoder(Sentence).decode
_REFRESH_SECONDS = 1


def sentence_in(record: Incoming) -> Sentence:
    """A missing id comes from the record's position."""
    sentence = _decode_sentence(record.value)
    position = f"{record.partition}-{record.offset}"
    return replace(sentence, id=position) if sentence.id is None else sentence


def usable(records: Iterable[Incoming]) -> Iterator[tuple[Incoming, Sentence]]:
    """The others were rejected when they first came."""
    for record in records:
        with suppress(*UNUSABLE):
            yield record, sentence_in(record)


def descriptions(log: Log) -> Iterator[Event]:
    """Those written since the last call. The store rejects what is malformed."""
    for record in log.news(topics.EVENTS):
        with suppress(*UNUSABLE):
            yield msgspec.json.decode(record.value, type=Event)


def _heard(debate: Debate, sentence: Sentence, numbering: str) -> tuple[Debate, list[Placed]]:
    """The desk may amend a sentence that only the store remembers. That one is scored alone."""
    if placed := debate.hear(sentence):
        return debate, placed
    alone = Debate(numbering)
    return alone, [alone.restore(1, sentence)]


def _numbering(record: Incoming) -> str:
    """A wiped broker gives the same offset again, but not at the same time."""
    return f"{record.partition}-{record.offset}@{record.timestamp:.3f}"


class StoredMemory:
    """With no broker, the store has whatever was heard before."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._debates = Recent(self._recall)

    def hear(self, record: Incoming) -> tuple[Debate, list[Placed]]:
        debate = self._debates[(sentence := sentence_in(record)).event]
        return _heard(debate, sentence, "")

    def event(self, name: str) -> Event:
        return self._store.event(name) or Event(event=name, date=date.today())

    def _recall(self, name: str) -> Debate:
        debate = Debate()
        for row in sorted(self._store.changes(name), key=lambda row: row.result.seq):
            result, origin = row.result, replace(row.result.lineage, changes=row.wording)
            debate.restore(result.seq, result.as_sentence(result.desk), origin)
        return debate


class KafkaMemory:
    """On Kafka, whatever this worker did not see is still in the topic."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._debates = Recent(self._recall)
        self._described: dict[str, Event] = {}
        self._refreshed = 0.0
        self._next: dict[int, int] = {}
        # Where each event lies: by partition, from which offset and up to which.
        self._spans: dict[str, dict[int, tuple[int, int]]] = {}
        self._days: dict[str, date] = {}

    def hear(self, record: Incoming) -> tuple[Debate, list[Placed]]:
        partition, known = record.partition, self._next.get(record.partition, 0)
        missed = self._log.between(topics.SENTENCES, partition, known, record.offset)
        with watchdog.loading():
            for earlier, sentence in usable(missed):
                if sentence.event in self._debates:
                    _note(self._debates[sentence.event], earlier, sentence)
                self._locate(earlier, sentence.event)
        self._next[partition] = max(known, record.offset + 1)
        sentence = sentence_in(record)
        if sentence.event not in self._debates or sentence.desk:
            self._refreshed = 0
        debate = self._debates[sentence.event]
        self._locate(record, sentence.event)
        debate.numbering = debate.numbering or _numbering(record)
        return _heard(debate, sentence, f"{_numbering(record)} alone")

    def event(self, name: str) -> Event:
        """An event that nobody described is dated by its first record."""
        if time.monotonic() > self._refreshed + _REFRESH_SECONDS:
            self._described |= {event.event: event for event in descriptions(self._log)}
            self._refreshed = time.monotonic()
        return self._described.get(name) or Event(event=name, date=self._days[name])

    def _locate(self, record: Incoming, event: str) -> None:
        spans = self._spans.setdefault(event, {})
        first, end = spans.get(record.partition, (record.offset, 0))
        spans[record.partition] = first, max(end, record.offset + 1)
        self._days.setdefault(event, date.fromtimestamp(min(record.timestamp, time.time())))

    def _recall(self, name: str) -> Debate:
        debate = Debate()
        for partition, span in self._spans.get(name, {}).items():
            for record, sentence in usable(self._log.between(topics.SENTENCES, partition, *span)):
                if sentence.event == name:
                    _note(debate, record, sentence)
        return debate


def _note(debate: Debate, record: Incoming, sentence: Sentence) -> None:
    debate.numbering = debate.numbering or _numbering(record)
    with suppress(BadInput):
        debate.note(sentence)


type Memory = StoredMemory | KafkaMemory
