"""Turns what a reader found into records, at the pace at which it was spoken."""

import time
from collections.abc import Iterable, Iterator
from datetime import date

from debate_monitor.records.messages import MAX_NAME_CHARACTERS, Event, Sentence
from debate_monitor.streams.reading.turns import Turn

WORDS_PER_SECOND = 3.0
LONGEST_PAUSE_SECONDS = 30.0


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


def schedule(sentences: Iterable[Sentence]) -> Iterator[tuple[float, Sentence]]:
    """When each sentence is due, in seconds: at its own time, or else at a speaking pace."""
    due = 0.0
    clock: float | None = None  # The last time in the transcript, which was due at `clock_due`.
    clock_due = speaking = 0.0
    for sentence in sentences:
        if sentence.start is None or clock is None or sentence.start <= clock:
            due += speaking
        else:
            wanted = clock_due + sentence.start - clock
            clock_due = min(wanted, due + speaking + LONGEST_PAUSE_SECONDS)
            due, clock = max(due, clock_due), sentence.start
        if clock is None:
            clock, clock_due = sentence.start, due
        speaking = len(sentence.text.split()) / WORDS_PER_SECOND
        yield due, sentence


def paced(sentences: Iterable[Sentence], speed: float) -> Iterator[Sentence]:
    """Yield each sentence when it is due, `speed` times faster. At 0, do not wait."""
    began = time.monotonic()
    for due, sentence in schedule(sentences):
        if speed:
            time.sleep(max(0.0, began + due / speed - time.monotonic()))
        yield sentence


def described(name: str, day: date | None, title: str | None) -> Event | None:
    """The description of a fed event, if there is anything to say. A past day is a replay."""
    if day is None and title is None:
        return None
    day = day or date.today()
    return Event(event=name, title=title, date=day, replay=day < date.today())
