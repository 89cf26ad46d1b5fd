"""What is already known of an event, from this machine's store and from Kafka."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import msgspec

from records.errors import Refused, Unavailable
from records.messages import Event, Sentence
from records.store import Store
from streams import topics

log = logging.getLogger(__name__)

_MALFORMED = msgspec.DecodeError, UnicodeError, RecursionError
_decode_sentence = msgspec.json.Decoder(Sentence).decode


@dataclass
class History:
    """`sentences` are the producers', oldest first. Times are in seconds since 1970.

    A broker forgets, and another machine's store may not have, so only without one is a history
    `complete`. `unsent` are the ids that the store has and the broker does not.
    """

    event: Event | None = None
    sentences: list[Sentence] = field(default_factory=list)
    spoken: float | None = None
    described: float = 0
    unsent: set[str] = field(default_factory=set)
    complete: bool = True


def recall(name: str, kafka: str | None, home: Path, resuming: bool = False) -> History:
    """A user who may only write to Kafka learns nothing there, which will not do for `resuming`."""
    if kafka is None:
        return _stored(name, home)
    stored = History()
    with suppress(Unavailable):
        stored = _stored(name, home) if (home / "events.sqlite").exists() else stored
    written = _written(name, kafka, resuming)
    sent = {str(sentence.id) for sentence in written.sentences}
    unsent = [sentence for sentence in stored.sentences if str(sentence.id) not in sent]
    times = [history.spoken for history in (stored, written) if history.spoken is not None]
    return History(
        event=written.event if written.described else stored.event or written.event,
        sentences=unsent + written.sentences,
        spoken=max(times, default=None),
        described=written.described or stored.described,
        unsent={str(sentence.id) for sentence in unsent},
        complete=False,
    )


def _stored(name: str, home: Path) -> History:
    with closing(Store(home)) as store:
        # The outbox is read first, because a sentence leaves it only once it is stored.
        queued = [row[3] for row in store.outbox.first(-1) if row[1] == topics.SENTENCES]
        results, event, last = store.results(name), store.event(name), store.last_spoken(name)
        fed = max((heartbeat.heard for heartbeat in store.feeds(name)), default=0)
    waiting = [sentence for value in queued for sentence in _produced(value, name)]
    # A store that was filled again from Kafka has stored old words lately.
    times = [min(last)] if last else []
    times += [fed or time.time()] if waiting else []
    sentences = [result.as_sentence(None) for result in results] + waiting
    return History(event, sentences, max(times, default=None), fed)


def _written(name: str, kafka: str, resuming: bool) -> History:
    from streams.admin import create_topics
    from streams.cluster import Cluster
    from streams.log import Log

    history = History()
    create_topics(cluster := Cluster.at(kafka), topics.FED)
    with closing(Log(cluster)) as written:
        try:
            for record in written.news(topics.SENTENCES):
                for sentence in _produced(record.value, name):
                    history.sentences.append(sentence)
                    when = min(record.timestamp, time.time())
                    history.spoken = max(when, history.spoken or 0)
                    # An event that nobody describes is dated by its first record.
                    history.event = history.event or Event(
                        event=name, date=date.fromtimestamp(when)
                    )
        except Refused:
            if resuming:
                raise
            log.warning(
                "This user may not read %s, so the event's age is unknown.", topics.SENTENCES
            )
    with closing(Log(cluster)) as written, suppress(Refused):
        for record in written.news(topics.EVENTS):
            with suppress(*_MALFORMED):
                if (event := msgspec.json.decode(record.value, type=Event)).event == name:
                    history.event, history.described = event, record.timestamp
    return history


def _produced(value: bytes, event: str) -> Iterator[Sentence]:
    with suppress(*_MALFORMED):  # The score stage rejects such a record.
        if (sentence := _decode_sentence(value)).event == event and not sentence.desk:
            yield sentence
