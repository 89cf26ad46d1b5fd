"""The score stage's state, and how it is rebuilt after a restart or a rebalance."""

from collections import defaultdict
from contextlib import suppress
from datetime import date

import msgspec
from msgspec.structs import replace

from debate_monitor.models.debate import Debate, Placed
from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Event, Sentence
from debate_monitor.records.store import Store
from debate_monitor.streams import topics
from debate_monitor.streams.cluster import Log
from debate_monitor.streams.topics import Incoming

UNUSABLE = (msgspec.DecodeError, UnicodeError, RecursionError, BadInput)
_decode_sentence = msgspec.json.Decoder(Sentence).decode


class Memory:
    """Each event's description, and what has been said in it."""

    def __init__(self) -> None:
        self.events: dict[str, Event] = {}
        self.debates: defaultdict[str, Debate] = defaultdict(Debate)

    def refresh(self) -> None:
        """Learn of events that were described since the last batch."""

    def hear(self, record: Incoming) -> Placed:
        """A missing id comes from the record's position, and a missing date from its time."""
        sentence = _decode_sentence(record.value)
        if sentence.id is None:
            sentence = replace(sentence, id=f"{record.partition}-{record.offset}")
        if sentence.event not in self.events:
            undescribed = Event(event=sentence.event, date=date.fromtimestamp(record.timestamp))
            self.events[sentence.event] = self._recall(sentence.event) or undescribed
        return self.debates[sentence.event].hear(sentence)

    def _recall(self, name: str) -> Event | None:
        """Take in what is already known of an event that this memory has not met."""


class StoredMemory(Memory):
    """With no broker, the store has whatever an earlier run heard."""

    def __init__(self, store: Store, event: Event | None) -> None:
        super().__init__()
        self._store, self._own = store, event

    def _recall(self, name: str) -> Event | None:
        results = [row.result for row in self._store.changes(name)]
        for result in sorted(results, key=lambda result: result.seq):
            self.debates[name].hear(result.as_sentence(result.desk))
        return self._own if self._own and self._own.event == name else self._store.event(name)


class KafkaMemory(Memory):
    """On Kafka, whatever this worker did not see is still in the topic."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self._log = Log(address)

    def refresh(self) -> None:
        for record in self._log.news(topics.EVENTS):
            # The store reads this topic too, and rejects what is malformed.
            with suppress(*UNUSABLE):
                event = msgspec.json.decode(record.value, type=Event)
                self.events[event.event] = event

    def hear(self, record: Incoming) -> Placed:
        for missed in self._log.missed_before(record):
            with suppress(*UNUSABLE):
                super().hear(missed)  # A bad one was rejected when it first came.
        return super().hear(record)
