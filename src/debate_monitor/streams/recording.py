"""Reads one event back from Kafka, as a transcript that can be replayed."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from debate_monitor.streams import topics
from debate_monitor.streams.cluster import Log
from debate_monitor.streams.memory import UNUSABLE, KafkaMemory
from debate_monitor.streams.reading.json_lines import Line


def recording(address: str, event: str) -> Iterator[Line]:
    """The producer's sentences, each in its last revision. The desk's changes are its own.

    A sentence with no time of its own gets the time at which it was first written.
    """
    memory, written = KafkaMemory(address), dict[int, float]()
    memory.refresh()
    for record in Log(address).news(topics.SENTENCES):
        try:
            placed = memory.hear(record)
        except UNUSABLE:
            continue
        if placed.sentence.event == event:
            written.setdefault(placed.seq, record.timestamp)
    sentences = memory.debates[event].produced
    untimed = all(sentence.start is None for sentence in sentences)
    # Sentences that came far faster than anyone speaks were fed from a file, and have no pace.
    paced = untimed and sentences and written[len(sentences)] - written[1] > len(sentences) / 2
    for seq, sentence in enumerate(sentences, 1):
        start = round(written[seq] - written[1], 2) if paced else sentence.start
        yield replace(Line(**asdict(sentence), date=memory.events[event].date), start=start)
