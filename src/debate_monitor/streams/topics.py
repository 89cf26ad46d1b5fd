"""The topics, and how records are put on them."""

from typing import NamedTuple

from debate_monitor.records.decisions import Decision
from debate_monitor.records.messages import Event, Rejected, Result, Sentence, Status, encode

SENTENCES = "debate.sentences"
SCORED = "debate.scored"
MATCHES = "debate.matches"
VERDICTS = "debate.verdicts"
EVENTS = "debate.events"
STATUS = "debate.status"
REJECTED = "debate.rejected"
DECISIONS = "debate.decisions"

MAX_REJECTION_BYTES = 4 * 2**20
# Partitions and settings. Sentences have one partition, so that their order survives a producer
# that sets no key. A rejection must have room for the largest record that could be rejected.
LAYOUT: dict[str, tuple[int, dict[str, str]]] = {
    SENTENCES: (1, {}),
    SCORED: (6, {}),
    MATCHES: (6, {}),
    VERDICTS: (6, {}),
    EVENTS: (1, {"cleanup.policy": "compact"}),
    STATUS: (1, {"retention.ms": "600000", "segment.ms": "600000"}),
    DECISIONS: (1, {"retention.ms": "-1"}),
    REJECTED: (1, {"max.message.bytes": str(MAX_REJECTION_BYTES)}),
}
_SEPARATOR = b"\x1f"


class Incoming(NamedTuple):
    topic: str
    partition: int
    offset: int
    timestamp: float
    key: bytes | None
    value: bytes


class Outgoing(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes


def for_sentence(sentence: Sentence) -> Outgoing:
    return Outgoing(SENTENCES, sentence.event.encode(), encode(sentence))


def for_event(event: Event) -> Outgoing:
    return Outgoing(EVENTS, event.event.encode(), encode(event))


def for_status(status: Status) -> Outgoing:
    return Outgoing(STATUS, status.name.encode(), encode(status))


def for_decision(decision: Decision) -> Outgoing:
    return Outgoing(DECISIONS, decision.event.encode(), encode(decision))


def for_result(topic: str, result: Result) -> Outgoing:
    """Keyed by sentence, so that one debate spreads over many workers."""
    key = result.event.event.encode() + _SEPARATOR + result.id.encode()
    return Outgoing(topic, key, encode(result))


def for_rejection(stage: str, record: Incoming, reason: str) -> Outgoing:
    event = (record.key or b"")[:1000].partition(_SEPARATOR)[0]
    rejected = Rejected(
        stage=stage,
        position=f"{record.topic}/{record.partition}/{record.offset}@{record.timestamp:.3f}",
        event=event.decode(errors="replace") or None,
        reason=reason[:500],
        original=record.value,
    )
    return Outgoing(REJECTED, event or None, encode(rejected))
