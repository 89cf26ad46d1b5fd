"""Search and the match gate, on sentences that people have linked to fact-checks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from models.evaluation.tables import mean, table
from models.evaluation.transcripts import REWRITES, Rewrite
from models.linear import fitted
from models.matcher import cards, retrieval
from models.matcher.data import links
from models.matcher.embedder import Embedder
from models.matcher.gate import Gate
from models.matcher.index import FEATURES, Index
from models.matcher.inference import Inference
from models.matcher.matcher import Matcher
from models.runtime.serving import Device
from models.worthiness.scorer import Scorer


def report(device: Device, weights: Path) -> Iterator[str]:
    embedder, infer = Embedder(device, weights), Inference(device, weights)
    index, numbers = Index(retrieval.public_archive(), embedder), fitted(weights / "matcher.toml")
    ours = [numbers["ranker"][name] for name in FEATURES]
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
    yield table(["CheckThat! 2B dev, MAP@5", "Sentences", "Ours", *baselines], searches)

    answers = ["same", "related", "nothing"]
    counts = {
        f"{label}, {way.lower()}": [str(given.count(answer)) for answer in answers]
        for way, rewrite in REWRITES.items()
        for label, given in _assisting_decisions(embedder, infer, numbers, rewrite).items()
    }
    yield table(["Assisting set, pairs", *answers], dict(sorted(counts.items())))
    matcher = Matcher(retrieval.public_archive(), device, weights)
    yield _validation(matcher, Scorer(device, weights=weights))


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


def _assisting_decisions(
    embedder: Embedder, infer: Inference, numbers: dict[str, Any], rewrite: Rewrite
) -> dict[str, list[str]]:
    """One threshold is fitted on this set, so each event is judged with that of the others."""
    labelled = links.assisting()
    helping = [item for item in labelled if item.label == "helps"]
    helpful = list(zip(helping, retrieval.gate_pairs(helping, embedder), strict=True))
    pairs = list(zip(labelled, retrieval.gate_pairs(labelled, embedder, rewrite), strict=True))
    decided: dict[str, list[str]] = {"helps": [], "unrelated": []}
    for event in sorted({item.spoken.transcript for item in labelled}):
        others = [pair for item, pair in helpful if item.spoken.transcript != event]
        threshold = retrieval.related_threshold(Gate(infer, numbers), others)
        gate = Gate(infer, numbers | {"thresholds": numbers["thresholds"] | {"related": threshold}})
        for item, pair in pairs:
            if item.spoken.transcript == event:
                decision = gate.decide(pair, item.spoken.day)
                decided[item.label].append(decision.relation if decision else "nothing")
    return decided
