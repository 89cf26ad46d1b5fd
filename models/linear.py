"""A fitted logistic regression, stored as named weights that a person can read."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def fitted(path: Path) -> dict[str, Any]:
    """The few numbers that were fitted on top of a network: weights and thresholds."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Linear:
    weights: Sequence[float]
    bias: float

    @classmethod
    def load(cls, table: Mapping[str, float], features: Sequence[str]) -> Linear:
        return cls([table[name] for name in features], table["bias"])

    @classmethod
    def unscaled(cls, weights: NDArray[np.float64], bias: float, scaler: Any) -> Linear:
        """In the features' own units, from a fit on what a `StandardScaler` made of them."""
        weights = weights / scaler.scale_
        return cls(weights.tolist(), float(bias - weights @ scaler.mean_))

    def dump(self, features: Sequence[str]) -> dict[str, float]:
        pairs = [*zip(features, self.weights, strict=True), ("bias", self.bias)]
        return {name: round(float(value), 5) for name, value in pairs}

    def logit(self, rows: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(np.asarray(rows, np.float64) @ self.weights + self.bias)

    def probability(self, rows: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(0.5 + 0.5 * np.tanh(self.logit(rows) / 2))
