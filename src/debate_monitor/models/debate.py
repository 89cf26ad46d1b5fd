"""What has been said in one event, with the producer's corrections and the desk's."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from debate_monitor.models.inl.technicality import Terms
from debate_monitor.models.roles import opponent
from debate_monitor.models.splitting import sentences_of
from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Amendment, Sentence

CONTEXT_SENTENCES = 3
REMOVED = "[removed by a correction]"
_STAGE_SENTENCES = 500


@dataclass(frozen=True)
class Placed:
    """`sentence` is what the producer last `produced`, as the desk has amended it."""

    seq: int
    sentence: Sentence
    produced: Sentence
    before: list[Sentence]
    opener: str | None

    @property
    def context(self) -> tuple[str, ...]:
        return tuple(earlier.text for earlier in self.before[-CONTEXT_SENTENCES:])

    @property
    def opponent(self) -> str | None:
        return opponent(self.sentence.speaker, self.before, self.opener)


class Debate:
    """Hearing the same records again changes nothing."""

    def __init__(self) -> None:
        self.said: list[Sentence] = []
        self.produced: list[Sentence] = []
        self.terms = Terms()
        self._places: dict[str, int] = {}

    def hear(self, record: Sentence) -> list[Placed]:
        return list(map(self.placed, self.note(record)))

    def note(self, record: Sentence) -> list[int]:
        """Give each of a record's sentences its place, from 1. A correction keeps its place."""
        return list(map(self._note, [*self._parts(record)]))

    def restore(self, seq: int, sentence: Sentence) -> None:
        """Put a sentence back in its place. One that was rejected has left a gap."""
        while len(self.said) < seq - 1:
            self._note(Sentence(event=sentence.event, id=f"\0{len(self.said)}", text=REMOVED))
        self._note(sentence)

    def placed(self, seq: int) -> Placed:
        before = self.said[max(0, seq - 1 - _STAGE_SENTENCES) : seq - 1]
        return Placed(seq, self.said[seq - 1], self.produced[seq - 1], before, self.said[0].speaker)

    def _parts(self, record: Sentence) -> Iterator[Sentence]:
        """The second sentence of "a" is "a#2". A shorter correction blanks the rest."""
        record = replace(record, id=(id_ := str(record.id)))
        texts = [record.text] if record.whole or record.desk else sentences_of(record.text)
        yield replace(record, text=texts[0] if len(texts) > 1 else record.text, whole=True)
        for number in count(2):
            part = replace(record, id=f"{id_[:190]}#{number}", whole=True)
            place = self._places.get(str(part.id))
            if number <= len(texts):
                yield replace(part, text=texts[number - 1])
            elif record.whole or place is None:
                return
            elif self.produced[place].revision < record.revision or self._is_blank(place):
                yield replace(part, text=REMOVED)

    def _is_blank(self, place: int) -> bool:
        return self.produced[place].text == REMOVED

    def _note(self, sentence: Sentence) -> int:
        desk, sentence = sentence.desk, replace(sentence, desk=None)
        place = self._places.setdefault(str(sentence.id), len(self.said))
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
        return place + 1


def _amended(produced: Sentence, known: Amendment | None, new: Amendment | None) -> Sentence:
    """Amendments come in order, but two can be numbered before either is heard."""
    if new and not (known and new.says(known) and new.number <= known.number):
        known = replace(new, number=max(new.number, known.number + 1 if known else 0))
    if not known:
        return produced
    text, speaker = known.text or produced.text, known.speaker or produced.speaker
    return replace(produced, text=text, speaker=speaker, desk=known)
