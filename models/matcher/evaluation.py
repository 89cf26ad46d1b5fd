"""Search and the match stage, on sentences that people have linked to fact-checks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from models.evaluation.tables import mean, table
from models.evaluation.transcripts import REWRITES, Rewrite
from models.linear import fitted
from models.matcher import cards, retrieval
from models.matcher.data import links
from models.matcher.data.links import Spoken
from models.matcher.embedder import Embedder
from models.matcher.gate import Gate
from models.matcher.index import FEATURES, Index
from models.matcher.inference import shared_inference
from models.matcher.matcher import Matcher
from models.matcher.search import shipped_ranker
from models.runtime.serving import Device
from models.worthiness.scorer import Scorer

type _GateAt = Callable[[float], Gate]


def report(device: Device, weights: Path) -> Iterator[str]:
    """The first table is of search alone. The rest are of `Matcher`, as the stage runs it."""
    archive, embedder = retrieval.public_archive(), Embedder(device, weights)
    numbers = fitted(weights / "matcher.toml")
    yield _search(Index(archive, embedder), embedder, shipped_ranker(weights))

    def gate(related: float) -> Gate:
        thresholds = numbers["thresholds"] | {"related": related}
        return Gate(infer, numbers | {"thresholds": thresholds})

    infer = shared_inference(device, weights)
    matcher, scorer = Matcher(archive, device, weights), Scorer(device, weights=weights)
    yield _linked(matcher, scorer)
    yield _assisting(matcher, scorer, embedder, gate)
    yield _validation(matcher, scorer)


def _search(index: Index, embedder: Embedder, ours: list[float]) -> str:
    rankers = np.array([ours, *np.eye(len(FEATURES))[:2]], np.float32)
    searches = {}
    for name, hindsight in (("Whole archive", True), ("Earlier articles", False)):
        for way, rewrite in REWRITES.items():
            scores = [
                [retrieval.precision_at_depth(ranked, right) for ranked in rankers @ features]
                for features, right in retrieval.searches(
                    "Dev", index, embedder, hindsight, rewrite
                )
            ]
            figures = map(mean, zip(*scores, strict=True))
            searches[f"{name}, {way.lower()}"] = [str(len(scores)), *figures]
    baselines = ["BM25 on claims", "BM25 on articles"]
    return table(["CheckThat! 2B dev, MAP@5", "Sentences", "Ours", *baselines], searches)


def _validation(matcher: Matcher, scorer: Scorer) -> str:
    count = cards.tally(matcher.match(cards.validation_results(scorer)))
    shares = {
        "Cards whose first match is on the right matter": ("right", "cards"),
        "Sentences that get a useful fact-check, of those that could": ("helped", "can be helped"),
        "Sentences rightly called the same, of those that are": ("same, right", "repeats"),
        "Cards called the same that only help": ("same, loose", "cards"),
        "Cards called the same that do not help": ("same, wrong", "cards"),
        "Cards with a caution": ("cautioned", "cards"),
    }
    rows = {name: [f"{count[part]} of {count[whole]}"] for name, (part, whole) in shares.items()}
    return table(["Five validation events, model-labelled", "Count"], rows)


def _assisting(matcher: Matcher, scorer: Scorer, embedder: Embedder, gate: _GateAt) -> str:
    """One threshold is fitted on this set, so each event is matched with that of the others."""
    labelled = links.assisting()
    helping = [item for item in labelled if item.label == "helps"]
    helpful = list(zip(helping, retrieval.gate_pairs(helping, embedder), strict=True))
    answers, served = ["same", "related", "nothing"], matcher.gate
    counts = defaultdict[str, Counter[str]](Counter)
    for name in sorted({item.spoken.transcript for item in labelled}):
        others = [pair for item, pair in helpful if item.spoken.transcript != name]
        matcher.gate = gate(retrieval.related_threshold(served, others))
        latest = cards.event_of(name).last_publication
        items = [i for i in labelled if i.spoken.transcript == name and i.check.published <= latest]
        for way, rewrite in REWRITES.items():
            shown = _shown(matcher, scorer, [item.spoken for item in items], rewrite)
            for item in items:
                relation = shown[item.spoken].get(item.check.url, "nothing")
                counts[f"{item.label}, {way.lower()}"][relation] += 1
    matcher.gate = served
    rows = {name: [str(counts[name][answer]) for answer in answers] for name in sorted(counts)}
    return table(["Assisting set, pairs", *answers], rows)


def _linked(matcher: Matcher, scorer: Scorer) -> str:
    """Only sentences that are linked to an article from before their event can be helped."""
    published = {check.url: check.published for check in links.articles().values()}
    linked = {
        spoken: urls
        for spoken, urls in links.linked("Dev").items()
        if min(published[url] for url in urls) <= cards.event_of(spoken.transcript).last_publication
    }
    rows = {}
    for way, rewrite in REWRITES.items():
        shown = _shown(matcher, scorer, linked, rewrite)
        found = [100.0 * (not urls.isdisjoint(shown[spoken])) for spoken, urls in linked.items()]
        rows[way] = [str(len(found)), mean(found, 0)]
    return table(["CheckThat! 2B dev", "Sentences", "A linked article is shown, %"], rows)


def _shown(
    matcher: Matcher, scorer: Scorer, sentences: Iterable[Spoken], rewrite: Rewrite
) -> dict[Spoken, dict[str, str]]:
    """For each sentence, the relation of each match by its address."""
    scored = cards.scored(scorer, sentences, rewrite)
    matched = matcher.match([*scored.values()]) if scored else []
    return {
        spoken: {match.url: match.relation for match in result.matches}
        for spoken, result in zip(scored, matched, strict=True)
    }
