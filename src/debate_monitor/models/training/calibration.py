"""Fits the few numbers on top of the exported networks, on validation data only."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from debate_monitor.models.archive.article import reasoning
from debate_monitor.models.datasets import debates
from debate_monitor.models.datasets.rulings import rulings
from debate_monitor.models.linear import Linear
from debate_monitor.models.packing import Case
from debate_monitor.models.progress import track
from debate_monitor.models.runtime import Device
from debate_monitor.models.verifier import Confidence, Reader
from debate_monitor.models.worthiness import Ranking
from debate_monitor.records.factchecks import LABELS, agreeing_labels

FLAGGED_SHARE = 0.13
VERDICT_PRECISION = 0.9
NEVER = 1.01
_FEWEST_VERDICTS = 15


def logistic(rows: ArrayLike, answers: ArrayLike, strength: float = 1.0) -> Linear:
    """Fitted on standardised features, and returned in the features' own units."""
    scaler = StandardScaler().fit(rows)
    model = LogisticRegression(C=1 / strength, max_iter=1000).fit(scaler.transform(rows), answers)
    weights = model.coef_[0] / scaler.scale_
    return Linear(weights.tolist(), float(model.intercept_[0] - weights @ scaler.mean_))


def save(numbers: Mapping[str, Any], target: Path) -> None:
    heading = "# Written by `debate-monitor train`.\n"
    target.write_text(heading + tomli_w.dumps(numbers), encoding="utf-8")


def threshold_for(precision: float, scores: ArrayLike, right: ArrayLike, fewest: int) -> float:
    """The lowest score above which, on at least `fewest` cases, `precision` is reached."""
    order = np.argsort(-np.asarray(scores))
    counts = np.arange(1, len(order) + 1)
    enough = (np.cumsum(np.asarray(right)[order]) >= precision * counts) & (counts >= fewest)
    return round(float(np.asarray(scores)[order][enough][-1]), 4) if enough.any() else NEVER


def calibrate_worthiness(weights: Path, device: Device) -> None:
    """Scale the ranking to ClaimBuster's ground truth, and flag a set share of what is said."""
    rank = Ranking(device, weights)
    truth = [line for debate in debates.claimbuster().validation for line in debate.lines]
    scale = logistic(rank([line.text for line in truth])[:, None], [line.worthy for line in truth])
    said = [line.text for transcript in debates.outlets().validation for line in transcript.lines]
    threshold = float(np.quantile(scale.probability(rank(said)[:, None]), 1 - FLAGGED_SHARE))
    numbers = {"threshold": round(threshold, 4), "scale": scale.dump(["ranking"])}
    save(numbers, weights / "worthiness.toml")


def calibrate_verifier(weights: Path, device: Device) -> None:
    """On whole articles that training never saw. A verdict is right if the rating agrees."""
    read = Reader(device, weights)
    checks = rulings().calibration
    readings = [
        (read(Case(check.claim, check.speaker, sentences)).probabilities, check.rating)
        for check in track(checks, "Calibrating the verifier", len(checks))
        if (sentences := reasoning(check.text))
    ]
    raw = np.array([probabilities for probabilities, _ in readings])
    agrees = np.array([np.isin(LABELS, agreeing_labels(rating)) for _, rating in readings])

    def calibrated(temperature: float) -> NDArray[np.float64]:
        return Confidence(temperature, {}).calibrated(raw)

    targets = agrees / agrees.sum(axis=1, keepdims=True)
    temperatures = np.arange(0.5, 4, 0.05).round(2).tolist()
    temperature = max(temperatures, key=lambda t: (targets * np.log(calibrated(t))).sum())
    thresholds = {}
    for column, label in enumerate(LABELS):
        given = raw.argmax(axis=1) == column
        scores, right = calibrated(temperature)[given, column], agrees[given, column]
        thresholds[label] = threshold_for(VERDICT_PRECISION, scores, right, _FEWEST_VERDICTS)
    save({"temperature": temperature, "thresholds": thresholds}, weights / "verifier.toml")
