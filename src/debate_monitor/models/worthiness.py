"""Check-worthiness: how much a sentence deserves a fact-checker's time."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from debate_monitor.models.linear import Linear
from debate_monitor.models.phrases import PhraseModel
from debate_monitor.models.runtime import WEIGHTS, Device, fitted
from debate_monitor.models.sentence_model import SentenceModel

# Chosen on the validation transcripts.
_CHECKABLE, _PICKED, _PHRASES = 1 / 3, 2 / 3, 1 / 2
_MODERATOR_MARGIN = 1.0


class Ranking:
    """The network's heads and the phrase model in one score, before calibration."""

    def __init__(self, device: Device, weights: Path = WEIGHTS) -> None:
        self._network = SentenceModel(weights / "worthiness.onnx", device)
        self._phrases = PhraseModel(weights)
        self.device = self._network.device

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float64]:
        checkable, picked, moderator = self._network(texts).T
        worth = _CHECKABLE * checkable + _PICKED * picked + _PHRASES * self._phrases(texts)
        return np.asarray(worth - np.logaddexp(0, moderator - _MODERATOR_MARGIN))


class Worthiness:
    def __init__(self, device: Device) -> None:
        self._rank = Ranking(device)
        numbers = fitted(WEIGHTS / "worthiness.toml")
        self._scale = Linear.load(numbers["scale"], ["ranking"])
        self.threshold = float(numbers["threshold"])
        self.device = self._rank.device

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """For each text, the probability that it is a factual claim that matters."""
        return self._scale.probability(self._rank(texts)[:, None])
