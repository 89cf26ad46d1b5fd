"""The score stage: each sentence's place, context, INL label and check-worthiness."""

from collections.abc import Sequence

from debate_monitor.models.archive.terms import content_words
from debate_monitor.models.debate import Debate, Placed
from debate_monitor.models.inl.label import Labeller
from debate_monitor.models.runtime import WEIGHTS, Device
from debate_monitor.models.worthiness import Worthiness
from debate_monitor.records.messages import Event, Result


class Scorer:
    def __init__(self, device: Device) -> None:
        self._worthiness = Worthiness(device)
        self._label = Labeller(WEIGHTS)
        self.device, self.threshold = self._worthiness.device, self._worthiness.threshold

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
                flagged=(score >= self.threshold and _stands_alone(placed.sentence.text))
                or bool(placed.sentence.desk and placed.sentence.desk.flagged),
                desk=placed.sentence.desk,
                label=placed.produced.speaker,
                original=placed.produced.text
                if placed.produced.text != texts[placed.seq]
                else None,
                inl=labels[placed.seq],
            )
            for placed, score in zip(latest.values(), map(float, scores), strict=True)
        ]


def _stands_alone(text: str) -> bool:
    """Outlets check retorts such as "Wrong.", so those score high, but they state no claim."""
    return len(content_words(text)) >= 2
