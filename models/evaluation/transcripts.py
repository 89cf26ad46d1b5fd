"""Labelled transcripts, as the stages see them."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from models.datasets import debates
from models.datasets.debates import Transcript
from models.debate import Debate, Placed
from models.inl.label import Labeller
from models.inl.technicality import Terms
from models.matcher.index import Index
from records.messages import Event, Inl, Sentence
from transcripts.text import unpunctuated

type Rewrite = Callable[[str], str]
REWRITES: dict[str, Rewrite] = {
    "As published": str,
    "In capitals": str.upper,
    "Lower case, no punctuation": lambda text: unpunctuated(text) or text,
}
# A file's name can be a day or two later than its event, whose own fact-checks must not count.
_MARGIN = timedelta(days=7)


def heard(transcript: Transcript, rewrite: Rewrite = str) -> tuple[Debate, list[Placed]]:
    debate = Debate()
    for number, line in enumerate(transcript.lines):
        text = rewrite(line.text).strip() or "."
        debate.note(Sentence(event="e", id=number, speaker=line.speaker, text=text, whole=True))
    return debate, [debate.placed(seq) for seq in range(1, len(debate.said) + 1)]


def event_of(transcript: Transcript) -> Event:
    return Event(event="e", date=debates.day_of(transcript) - _MARGIN)


def labelled(labeller: Labeller, batch: Sequence[Placed]) -> list[Inl]:
    texts = {placed.seq: placed.sentence.text for placed in batch}
    return list(labeller.label(texts, Terms()).values())


def familiarities(index: Index, transcript: Transcript) -> list[float]:
    latest = event_of(transcript).last_publication
    return [index.familiarity(line.text, latest) for line in transcript.lines]
