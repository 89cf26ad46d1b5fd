"""Fits the few numbers on top of the exported networks, on validation data only."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from models.linear import Linear

FLAGGED_SHARE = 0.12
NEVER = 1.01


def logistic(rows: ArrayLike, answers: ArrayLike, strength: float = 1.0) -> Linear:
    """Fitted on standardised features, and returned in the features' own units."""
    scaler = StandardScaler().fit(rows)
    model = LogisticRegression(C=1 / strength, max_iter=1000).fit(scaler.transform(rows), answers)
    return Linear.unscaled(model.coef_[0], model.intercept_[0], scaler)


def save(numbers: Mapping[str, Any], target: Path) -> None:
    heading = "# Written by `debate-monitor train`.\n"
    target.write_text(heading + tomli_w.dumps(numbers), encoding="utf-8")


def threshold_for(precision: float, scores: ArrayLike, right: ArrayLike, fewest: int) -> float:
    """The lowest score above which, on at least `fewest` cases, `precision` is reached."""
    order = np.argsort(-np.asarray(scores))
    counts = np.arange(1, len(order) + 1)
    enough = (np.cumsum(np.asarray(right)[order]) >= precision * counts) & (counts >= fewest)
    return round(float(np.asarray(scores)[order][enough][-1]), 4) if enough.any() else NEVER
