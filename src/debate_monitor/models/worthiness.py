"""Check-worthiness: how much a sentence deserves a fact-checker's time."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from debate_monitor.models.linear import Linear
from debate_monitor.models.runtime import WEIGHTS, Device, fitted
from debate_monitor.models.sentence_model import SentenceModel

HEADS = ("checkable", "picked", "moderator")


class Worthiness:
    def __init__(self, device: Device, weights: Path = WEIGHTS) -> None:
        self._network = SentenceModel(weights / "worthiness.onnx", device)
        numbers = fitted(weights / "worthiness.toml")
        self._blend = Linear.load(numbers["blend"], HEADS)
        self.threshold = float(numbers["threshold"])
        self.device = self._network.device

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """For each text, the probability that it is a factual claim that matters."""
        return self._blend.probability(self._network(texts))
