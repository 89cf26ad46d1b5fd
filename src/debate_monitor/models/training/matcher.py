"""Fits the search ranker and the match gate."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GroupKFold

from debate_monitor.models.archive.index import FEATURES, Index
from debate_monitor.models.datasets import links
from debate_monitor.models.evaluation import retrieval
from debate_monitor.models.linear import Linear
from debate_monitor.models.matching import gate
from debate_monitor.models.matching.cautions import differences
from debate_monitor.models.runtime import Device
from debate_monitor.models.sentence_model import SentenceModel
from debate_monitor.models.training.calibration import logistic, save, threshold_for

log = logging.getLogger(__name__)

PRECISION = {"related": 0.85, "same": 0.97}
_FOLDS = 8
_FEWEST_MATCHES = 15

Mask = NDArray[np.bool_]


def train(weights: Path, device: Device) -> None:
    embed = SentenceModel(weights / "embedding.onnx", device)
    measures = gate.Measures(embed, device, weights)
    real = links.model_labelled()
    labelled = [*real, *links.model_written()]
    pairs = retrieval.gate_pairs(labelled, embed)
    features = [measures.likeness(pair) | measures.inference(pair) for pair in pairs]
    labels = np.array([item.label for item in labelled])
    events = np.array([item.spoken.transcript for item in labelled])

    def fit(
        name: str, wanted: Sequence[str], answers: Mask, taught: Mask, asked: Mask
    ) -> tuple[dict[str, float], float]:
        """The threshold is chosen on `asked` pairs, each scored by a fit without its event."""
        rows = np.array([gate.row(each, wanted) for each in features])
        scores = np.zeros(len(rows))
        for seen, unseen in GroupKFold(_FOLDS).split(rows, groups=events):
            seen = seen[taught[seen]]
            scores[unseen] = logistic(rows[seen], answers[seen]).probability(rows[unseen])
        threshold = threshold_for(PRECISION[name], scores[asked], answers[asked], _FEWEST_MATCHES)
        found = (scores[asked & answers] >= threshold).mean()
        log.info("At %.2f, the gate finds %.0f%% of %s pairs", threshold, 100 * found, name)
        return logistic(rows[taught], answers[taught]).dump(wanted), threshold

    is_real = np.arange(len(labelled)) < len(real)
    no_caution = np.array([not any(differences(pair.spoken, pair.checked)) for pair in pairs])
    related = labels != "none"
    gates = {
        "related": fit("related", gate.LIKENESS, related, is_real, is_real),
        "same": fit("same", gate.SAMENESS, labels == "same", related, no_caution),
    }
    numbers = {name: table for name, (table, _) in gates.items()}
    numbers["thresholds"] = {name: threshold for name, (_, threshold) in gates.items()}
    numbers["ranker"] = fit_ranker(Index(retrieval.public_archive(), embed), embed).dump(FEATURES)
    save(numbers, weights / "matcher.toml")


def fit_ranker(index: Index, embed: SentenceModel) -> Linear:
    """Learns to put a linked article above the others on the shortlist, as it is asked live."""
    linked = links.linked("Train")
    gaps = []
    for query, wanted in zip(retrieval.queries(list(linked), embed), linked.values(), strict=True):
        urls, features = retrieval.shortlist(index, query, hindsight=False)
        right = np.isin(urls, list(wanted))
        gaps += [good - features[~right] for good in features[right]]
    ahead = np.concatenate(gaps)
    return logistic(np.concatenate([ahead, -ahead]), np.repeat([1, 0], len(ahead)))
