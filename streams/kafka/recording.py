"""Reads one event back from Kafka, as a transcript that can be replayed."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from msgspec.structs import asdict, replace

from models.debate import Debate
from records.errors import ReusedId
from streams import topics
from streams.kafka.log import Log
from streams.kafka.past import usable
from transcripts.forms.json_lines import Line


def recording(log: Log, event: str) -> Iterator[Line]:
    """The producer's sentences, each in its last revision. The desk's changes are its own.

    A sentence with no time of its own gets the time at which it was first written.
    """
    debate, written = Debate(), dict[int, float]()
    for record, sentence in usable(log.news(topics.SENTENCES)):
        with suppress(ReusedId):
            for seq in debate.note(sentence) if sentence.event == event else ():
                written.setdefault(seq, record.timestamp)
    if not (sentences := debate.produced):
        return
    described = topics.descriptions_in(log.news(topics.EVENTS))
    days = [each.date for each in described if each.event == event]
    day = days[-1] if days else date.fromtimestamp(written[1])
    untimed = all(sentence.start is None for sentence in sentences)
    # Sentences that came far faster than anyone speaks were fed from a file, and have no pace.
    paced = untimed and written[len(sentences)] - written[1] > len(sentences) / 2
    for seq, sentence in enumerate(sentences, 1):
        start = round(written[seq] - written[1], 2) if paced else sentence.start
        yield replace(Line(**asdict(sentence), date=day), start=start)
