"""Turns what a reader found into records, and sends them at the pace at which they were spoken."""

import re
import secrets
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from debate_monitor.records.messages import (
    HEARTBEAT_SECONDS,
    MAX_NAME_CHARACTERS,
    Event,
    Sentence,
    Status,
)
from debate_monitor.records.timing import schedule
from debate_monitor.streams import topics
from debate_monitor.streams.reading.resuming import undelivered
from debate_monitor.streams.reading.turns import Turn
from debate_monitor.streams.sinks import Sink


@dataclass(frozen=True)
class Feed:
    """If the turns come from a `file`, what an earlier run delivered of it is not sent again."""

    name: str
    event: Event | None
    turns: Iterable[Turn]
    file: Path | None = None
    speed: float = 0
    lead_seconds: float = 0  # So much of the speech is sent at once.

    def run(self, sink: Sink) -> Iterator[Sentence]:
        """Send each sentence, and yield it."""
        if self.event:
            sink.send(topics.for_event(self.event))
        return _produce(_paced(self._records(sink), self.speed, self.lead_seconds), self.name, sink)

    def _records(self, sink: Sink) -> Iterator[Sentence]:
        if self.file is None:
            return records(self.turns, self.name, secrets.token_hex(3))
        source = self.file.name[-100:].encode(errors="replace").decode()
        own = re.compile(rf"{re.escape(source)}-(\d+)")
        earlier = {
            int(found[1]): sentence.text
            for sentence in sink.delivered(self.name)
            if (found := own.fullmatch(str(sentence.id)))
        }
        turns = undelivered(self.turns, [earlier[number] for number in sorted(earlier)])
        return records(turns, self.name, source, max(earlier, default=0) + 1)


def records(
    turns: Iterable[Turn], event: str, source: str = "s", first: int = 1
) -> Iterator[Sentence]:
    """A sentence with no id of its own gets one from `source` and its position."""
    for number, turn in enumerate(turns, first):
        yield Sentence(
            event=event,
            id=turn.id or f"{source}-{number:04d}",
            revision=turn.revision,
            speaker=turn.speaker and turn.speaker[:MAX_NAME_CHARACTERS],
            start=turn.start,
            text=turn.text,
            whole=turn.whole or turn.id is None,
        )


def new_name(stem: str) -> str:
    return f"{stem[:100]}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def described(name: str, day: date | None, title: str | None) -> Event | None:
    """The description of a fed event, if there is anything to say. A past day is a replay."""
    if day is None and title is None:
        return None
    day = day or date.today()
    return Event(event=name, title=title, date=day, replay=day < date.today())


def _paced(sentences: Iterable[Sentence], speed: float, lead: float) -> Iterator[Sentence]:
    """Yield each sentence when it is due, `speed` times faster. At 0, do not wait."""
    began = time.monotonic()
    for due, sentence in schedule(sentences):
        if speed:
            time.sleep(max(0.0, began + (due - lead) / speed - time.monotonic()))
        yield sentence


def _produce(sentences: Iterable[Sentence], event: str, sink: Sink) -> Iterator[Sentence]:
    """A heartbeat between sentences tells silence from a dead feed."""
    stop, alone = threading.Event(), threading.Lock()

    def announce(ended: bool) -> None:
        with alone:
            sink.send(topics.for_status(Status(stage="feed", event=event, ended=ended)))

    def beat() -> None:
        with suppress(Exception):  # Sending the next sentence meets the same error, and reports it.
            while not stop.wait(HEARTBEAT_SECONDS):
                announce(ended=False)

    announce(ended=False)
    (heart := threading.Thread(target=beat, daemon=True)).start()
    try:
        for sentence in sentences:
            with alone:
                sink.send(topics.for_sentence(sentence))
            yield sentence
    finally:
        stop.set()
    heart.join()
    announce(ended=True)
