"""Turns what a reader found into records, at the pace at which it was spoken."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime

from debate_monitor.records.messages import (
    HEARTBEAT_SECONDS,
    MAX_NAME_CHARACTERS,
    Event,
    Sentence,
    Status,
)
from debate_monitor.records.timing import schedule
from debate_monitor.streams import topics
from debate_monitor.streams.reading.turns import Turn
from debate_monitor.streams.topics import Outgoing


def records(turns: Iterable[Turn], event: str, source: str = "s") -> Iterator[Sentence]:
    """Ids come from `source` and position, so feeding one source twice repeats nothing."""
    for number, turn in enumerate(turns, 1):
        yield Sentence(
            event=event,
            id=turn.id or f"{source[-100:]}-{number:04d}",
            revision=turn.revision,
            speaker=turn.speaker and turn.speaker[:MAX_NAME_CHARACTERS],
            start=turn.start,
            text=turn.text,
        )


def paced(sentences: Iterable[Sentence], speed: float) -> Iterator[Sentence]:
    """Yield each sentence when it is due, `speed` times faster. At 0, do not wait."""
    began = time.monotonic()
    for due, sentence in schedule(sentences):
        if speed:
            time.sleep(max(0.0, began + due / speed - time.monotonic()))
        yield sentence


def produce(
    sentences: Iterable[Sentence], event: str, send: Callable[[Outgoing], None]
) -> Iterator[Sentence]:
    """Send each sentence, and yield it. A heartbeat meanwhile tells silence from a dead feed."""
    stop, alone = threading.Event(), threading.Lock()

    def announce(ended: bool) -> None:
        with alone:
            send(topics.for_status(Status(stage="feed", event=event, ended=ended)))

    def beat() -> None:
        with suppress(Exception):  # Sending the next sentence meets the same error, and reports it.
            while not stop.wait(HEARTBEAT_SECONDS):
                announce(ended=False)

    announce(ended=False)
    (heart := threading.Thread(target=beat, daemon=True)).start()
    try:
        for sentence in sentences:
            with alone:
                send(topics.for_sentence(sentence))
            yield sentence
    finally:
        stop.set()
    heart.join()
    announce(ended=True)


def new_name(stem: str) -> str:
    return f"{stem[:100]}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def described(name: str, day: date | None, title: str | None) -> Event | None:
    """The description of a fed event, if there is anything to say. A past day is a replay."""
    if day is None and title is None:
        return None
    day = day or date.today()
    return Event(event=name, title=title, date=day, replay=day < date.today())
