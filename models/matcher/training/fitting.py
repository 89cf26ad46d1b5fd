"""Fits the search ranker and the match gate, on top of the exported networks."""

import logging
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from models.matcher import gate, retrieval
from models.matcher.data import links
from models.matcher.differences import differences
from models.matcher.embedder import Embedder
from models.matcher.index import FEATURES, Index, best
from models.matcher.inference import Inference
from models.runtime.serving import Device
from models.training.calibration import logistic, save, threshold_for

log = logging.getLogger(__name__)

LIKELY_RECALL = 0.95
SAME_PRECISION = 0.97
_FEWEST_MATCHES = 15
_RIVALS = 60
_PENALTY = 0.3


def train(weights: Path, device: Device) -> None:
    """The gate is fitted on the events that the inference network did not train on."""
    embedder, infer = Embedder(device, weights), Inference(device, weights)
    labelled = [p for p in links.model_labelled() + links.model_written() if p.is_validation]
    pairs = retrieval.gate_pairs(labelled, embedder)
    logits = np.array([infer.predict(pair.spoken, pair.checked) for pair in pairs])
    labels = np.array([item.label for item in labelled])

    spoken = np.array([bool(item.spoken.context) for item in labelled])
    likeness = np.array([pair.likeness() for pair in pairs])[spoken]
    relatedness = np.column_stack([likeness, logits[spoken, 0]])
    right = labels[spoken] != "none"
    likely, related = logistic(likeness, right), logistic(relatedness, right)

    undisputed = np.array([not any(differences(pair.spoken, pair.checked)) for pair in pairs])
    scores, same = logits[undisputed, 1], labels[undisputed] == "same"
    floor = np.quantile(likely.probability(likeness[right]), 1 - LIKELY_RECALL)
    thresholds = {
        "likely": round(float(floor), 4),
        "same": threshold_for(SAME_PRECISION, scores, same, _FEWEST_MATCHES),
    }
    thresholds["repeat"] = thresholds["same"]
    taken = same[scores >= thresholds["same"]]
    log.info("Of %d restatements, %d pass, with %d others", same.sum(), taken.sum(), sum(~taken))
    numbers = {
        "likely": likely.dump(gate.LIKENESS),
        "related": related.dump(gate.RELATEDNESS),
        "thresholds": thresholds,
        "ranker": fit_ranker(Index(retrieval.public_archive(), embedder), embedder),
    }
    helpful = retrieval.gate_pairs([p for p in links.assisting() if p.label == "helps"], embedder)
    thresholds["related"] = retrieval.related_threshold(gate.Gate(infer, numbers), helpful)
    save(numbers, weights / "matcher.toml")


def fit_ranker(index: Index, embedder: Embedder) -> dict[str, float]:
    """A softmax that puts each linked article above those that any one feature ranks high."""
    lists = []
    for hindsight in (True, False):
        for features, right in retrieval.searches("Train", index, embedder, hindsight):
            rivals = [best(row, _RIVALS) for row in features[:-2]]
            kept = np.unique(np.concatenate([np.flatnonzero(right), *rivals]))
            lists.append((features[:, kept].astype(np.float64), right[kept] / right.sum()))
    penalty = _PENALTY * np.hstack([features for features, _ in lists]).var(axis=1)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, slope = penalty @ weights**2, 2 * penalty * weights
        for features, wanted in lists:
            scores = weights @ features
            total += logsumexp(scores) - scores @ wanted
            slope += features @ (softmax(scores) - wanted)
        return total, slope

    fitted = minimize(loss, np.zeros(len(FEATURES)), jac=True, method="L-BFGS-B").x
    return dict(zip(FEATURES, fitted.round(5).tolist(), strict=True))
