"""The score stage: each sentence's place, context, INL label and check-worthiness."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from debate_monitor.models.archive.terms import content_words
from debate_monitor.models.inl.label import Labeller
from debate_monitor.models.inl.technicality import Terms
from debate_monitor.models.roles import opponent
from debate_monitor.models.runtime import WEIGHTS, Device
from debate_monitor.models.worthiness import Worthiness
from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Event, Result, Sentence

CONTEXT_SENTENCES = 3
_STAGE_SENTENCES = 500


@dataclass(frozen=True)
class Placed:
    seq: int
    sentence: Sentence
    context: tuple[str, ...]
    opponent: str | None


class Debate:
    """What has been said in one event. Hearing the same records again changes nothing."""

    def __init__(self) -> None:
        self.said: list[Sentence] = []
        self.terms = Terms()
        self._places: dict[str, int] = {}

    def hear(self, sentence: Sentence) -> Placed:
        """Give a sentence its place, from 1. A correction keeps the place of what it corrects."""
        sentence = replace(sentence, id=(id_ := str(sentence.id)))
        place = self._places.setdefault(id_, len(self.said))
        if place == len(self.said):
            self.said.append(sentence)
        known = self.said[place]
        if sentence.revision > known.revision:
            self.said[place] = sentence
            self.terms.forget(place + 1)
        elif sentence.revision == known.revision and sentence != known:
            raise BadInput(
                f"The id {sentence.id!r} already names another sentence. "
                "Use a new id, or a higher revision to correct it."
            )
        before = self.said[max(0, place - CONTEXT_SENTENCES) : place]
        context, sentence = tuple(earlier.text for earlier in before), self.said[place]
        recent = self.said[max(0, place - _STAGE_SENTENCES) : place]
        rival = opponent(sentence.speaker, recent, self.said[0].speaker)
        return Placed(place + 1, sentence, context, rival)


class Scorer:
    def __init__(self, device: Device) -> None:
        self._worthiness = Worthiness(device)
        self._label = Labeller(WEIGHTS)
        self.device = self._worthiness.device

    def __call__(self, event: Event, debate: Debate, batch: Sequence[Placed]) -> list[Result]:
        """Score sentences that `debate` has heard. Only the last revision of each is scored."""
        latest = {placed.seq: placed for placed in batch}
        texts = {seq: placed.sentence.text for seq, placed in latest.items()}
        # After a restart, the terms of what was said before it are not known yet.
        earlier = enumerate(debate.said[: max(texts)], 1)
        unread = {seq: said.text for seq, said in earlier if seq not in debate.terms}
        labels = self._label(unread | texts, debate.terms)
        scores = self._worthiness(list(texts.values()))
        return [
            Result(
                event=event,
                id=str(placed.sentence.id),
                seq=placed.seq,
                revision=placed.sentence.revision,
                speaker=placed.sentence.speaker,
                start=placed.sentence.start,
                text=placed.sentence.text,
                context=placed.context,
                opponent=placed.opponent,
                worthiness=round(score, 4),
                flagged=score >= self._worthiness.threshold and _stands_alone(placed.sentence.text),
                inl=labels[placed.seq],
            )
            for placed, score in zip(latest.values(), map(float, scores), strict=True)
        ]


def _stands_alone(text: str) -> bool:
    """Outlets check retorts such as "Wrong.", so those score high, but they state no claim."""
    return len(content_words(text)) >= 2
