"""Labelled sentences as the match stage is given them, and how good its cards for them are."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from functools import cache

from msgspec.structs import replace

from models.debate import Debate
from models.evaluation.transcripts import Rewrite
from models.matcher.data import labelled_pairs, links
from models.matcher.data.links import Spoken
from models.worthiness.scorer import Scorer
from records.factchecks import FactCheck, Source
from records.messages import Event, Result, Sentence
from transcripts.text import fingerprint

USEFUL = ("same", "figure", "period", "subject", "denial", "quotation", "promise", "helps")
# A file's name can be a day later than its event, whose own fact-checks must not count.
_MARGIN = timedelta(days=1)


def event_of(transcript: str) -> Event:
    return Event(event=transcript, date=Spoken(transcript, "").day - _MARGIN, replay=True)


def scored(scorer: Scorer, sentences: Iterable[Spoken], rewrite: Rewrite) -> dict[Spoken, Result]:
    """Each is scored in its place in its transcript, or alone if its words are not found there."""

    @cache
    def heard(transcript: str) -> tuple[Debate, dict[str, int]]:
        said = links.heard(transcript)[0].said
        return _debate(said, rewrite), {fingerprint(s.text): seq for seq, s in enumerate(said, 1)}

    results = {}
    for spoken in dict.fromkeys(sentences):
        debate, places = heard(spoken.transcript)
        if not (seq := places.get(fingerprint(spoken.text))):
            alone = Sentence(event="e", id=0, text=spoken.text, whole=True)
            debate, seq = _debate([alone], rewrite), 1
        (results[spoken],) = scorer.score(event_of(spoken.transcript), debate, [debate.placed(seq)])
    return results


def _debate(said: Iterable[Sentence], rewrite: Rewrite) -> Debate:
    debate = Debate()
    for sentence in said:
        debate.note(replace(sentence, text=rewrite(sentence.text)))
    return debate


def validation_results(scorer: Scorer) -> list[Result]:
    results = []
    for name in sorted(labelled_pairs.VALIDATION_EVENTS):
        debate, places = links.heard(name)
        results += scorer.score(
            event_of(name), debate, [debate.placed(seq) for seq in places.values()]
        )
    return results


def label(result: Result, check: FactCheck | Source) -> str:
    return _labels().get((result.event.event, result.text), {}).get(check.url, "unlabelled")


def tally(matched: Iterable[Result]) -> Counter[str]:
    count = Counter[str]()
    for result in matched:
        known = set(_labels().get((result.event.event, result.text), {}).values())
        shown = [label(result, match) for match in result.matches]
        count["can be helped"] += not known.isdisjoint(USEFUL)
        count["helped"] += not set(shown).isdisjoint(USEFUL)
        count["repeats"] += "same" in known
        if shown:
            count["cards"] += 1
            count["right"] += shown[0] in USEFUL
            count["cautioned"] += bool(result.matches[0].cautions)
            if result.matches[0].relation == "same":
                kind = "right" if shown[0] == "same" else "loose" if shown[0] in USEFUL else "wrong"
                count[f"same, {kind}"] += 1
    return count


@cache
def _labels() -> dict[tuple[str, str], dict[str, str]]:
    labels: dict[tuple[str, str], dict[str, str]] = {}
    for item in labelled_pairs.real(validation=True):
        said = item.spoken.transcript, item.spoken.text
        labels.setdefault(said, {})[item.check.url] = item.label
    return labels
