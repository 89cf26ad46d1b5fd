"""When each sentence was said, for transcripts with times, with some and with none."""

from collections.abc import Iterable, Iterator

from records.messages import Result, Sentence

WORDS_PER_SECOND = 3.0
LONGEST_PAUSE_SECONDS = 30.0


def schedule[Timed: (Sentence, Result)](
    sentences: Iterable[Timed],
) -> Iterator[tuple[float, Timed]]:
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
