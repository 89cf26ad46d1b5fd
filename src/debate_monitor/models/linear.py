"""A fitted logistic regression, stored as named weights that a person can read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Linear:
    weights: Sequence[float]
    bias: float

    @classmethod
    def load(cls, table: Mapping[str, float], features: Sequence[str]) -> "Linear":
        return cls([table[name] for name in features], table["bias"])

    def dump(self, features: Sequence[str]) -> dict[str, float]:
        pairs = [*zip(features, self.weights, strict=True), ("bias", self.bias)]
        return {name: round(float(value), 5) for name, value in pairs}

    def logit(self, rows: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(np.asarray(rows, np.float64) @ self.weights + self.bias)

    def probability(self, rows: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(0.5 + 0.5 * np.tanh(self.logit(rows) / 2))
