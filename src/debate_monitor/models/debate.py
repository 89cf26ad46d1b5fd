"""What has been said in one event, with the producer's corrections and the desk's."""

from dataclasses import dataclass

from msgspec.structs import replace

from debate_monitor.models.inl.technicality import Terms
from debate_monitor.models.roles import opponent
from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Amendment, Sentence

CONTEXT_SENTENCES = 3
_STAGE_SENTENCES = 500


@dataclass(frozen=True)
class Placed:
    """`sentence` is what the producer last `produced`, as the desk has amended it."""

    seq: int
    sentence: Sentence
    produced: Sentence
    context: tuple[str, ...]
    opponent: str | None


class Debate:
    """Hearing the same records again changes nothing."""

    def __init__(self) -> None:
        self.said: list[Sentence] = []
        self.produced: list[Sentence] = []
        self.terms = Terms()
        self._places: dict[str, int] = {}

    def hear(self, sentence: Sentence) -> Placed:
        """Give a sentence its place, from 1. A correction keeps the place of what it corrects."""
        desk, sentence = sentence.desk, replace(sentence, id=(id_ := str(sentence.id)), desk=None)
        place = self._places.setdefault(id_, len(self.said))
        if place == len(self.said):
            self.said.append(sentence)
            self.produced.append(sentence)
        known = self.produced[place]
        if sentence.revision > known.revision:
            self.produced[place] = sentence
        elif sentence.revision == known.revision and sentence != known and not desk:
            raise BadInput(
                f"The id {sentence.id!r} already names another sentence. "
                "Use a new id, or a higher revision to correct it."
            )
        amended = _amended(self.produced[place], self.said[place].desk, desk)
        if amended.text != self.said[place].text:
            self.terms.forget(place + 1)
        self.said[place] = amended
        before = self.said[max(0, place - _STAGE_SENTENCES) : place]
        context = tuple(earlier.text for earlier in before[-CONTEXT_SENTENCES:])
        rival = opponent(amended.speaker, before, self.said[0].speaker)
        return Placed(place + 1, amended, self.produced[place], context, rival)


def _amended(produced: Sentence, known: Amendment | None, new: Amendment | None) -> Sentence:
    """Amendments come in order, but two can be numbered before either is heard."""
    if new and not (known and new.says(known) and new.number <= known.number):
        known = replace(new, number=max(new.number, known.number + 1 if known else 0))
    if not known:
        return produced
    text, speaker = known.text or produced.text, known.speaker or produced.speaker
    return replace(produced, text=text, speaker=speaker, desk=known)
