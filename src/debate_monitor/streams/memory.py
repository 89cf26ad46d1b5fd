"""The score stage's state, and how it is rebuilt after a restart or a rebalance."""

from collections import defaultdict
from contextlib import suppress
from datetime import date

import msgspec
from msgspec.structs import asdict, replace

from debate_monitor.models.scoring import Debate, Placed
from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Event, Sentence
from debate_monitor.records.store import Store
from debate_monitor.streams import topics
from debate_monitor.streams.cluster import Log
from debate_monitor.streams.topics import Incoming

_MALFORMED = (msgspec.DecodeError, UnicodeError, RecursionError)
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
            day = date.fromtimestamp(record.timestamp)
            self.events[sentence.event] = Event(event=sentence.event, date=day)
        return self.debates[sentence.event].hear(sentence)


class StoredMemory(Memory):
    """With no broker there is one event, and the store has whatever an earlier run heard."""

    def __init__(self, event: Event, store: Store) -> None:
        super().__init__()
        self.events[event.event] = event
        results = [row.result for row in store.changes(event.event)]
        for result in sorted(results, key=lambda result: result.seq):
            fields = asdict(result) | {"event": event.event}
            self.debates[event.event].hear(msgspec.convert(fields, Sentence))


class KafkaMemory(Memory):
    """On Kafka, whatever this worker did not see is still in the topic."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self._log = Log(address)

    def refresh(self) -> None:
        for record in self._log.news(topics.EVENTS):
            # The store reads this topic too, and rejects what is malformed.
            with suppress(*_MALFORMED):
                event = msgspec.json.decode(record.value, type=Event)
                self.events[event.event] = event

    def hear(self, record: Incoming) -> Placed:
        for missed in self._log.missed_before(record):
            with suppress(*_MALFORMED, BadInput):
                super().hear(missed)  # A bad one was rejected when it first came.
        return super().hear(record)
