"""Reads one case: the selector picks sentences, Transformer-XH reads them, and both vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched, chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.linear import fitted
from models.runtime import packing
from models.runtime.hub import MINILM
from models.runtime.serving import CORES, Device, Model, pool
from models.verifier.case import CUES, Case, pack_cases
from models.verifier.selection import NODES, SentenceSelector, likeliest
from records.factchecks import LABELS, Label
from records.folders import WEIGHTS

EVIDENCE_SENTENCES = 6
_CASES_ON_GPU = 16


@dataclass(frozen=True)
class Scores:
    """A row for each node (the network, the selector, nearness to the end), and the case's."""

    nodes: list[int]
    importance: NDArray[np.float64]
    verdict: NDArray[np.float64]


@dataclass(frozen=True)
class Prediction:
    evidence: list[int]
    probabilities: NDArray[np.float64]

    @property
    def label(self) -> Label:
        return LABELS[int(self.probabilities.argmax())]


@dataclass(frozen=True)
class Ensemble:
    """Weighs the scores. `verdict` has a row for each label, which ends with its bias."""

    importance: list[float]
    verdict: list[list[float]]
    threshold: float

    @classmethod
    def load(cls, weights: Path = WEIGHTS) -> Ensemble:
        return cls(**fitted(weights / "verifier.toml"))

    def predict(self, scores: Scores) -> Prediction:
        best = likeliest(scores.importance @ self.importance, EVIDENCE_SENTENCES)
        odds = np.exp(np.array(self.verdict) @ np.append(scores.verdict, 1))
        return Prediction([scores.nodes[at] for at in best], odds / odds.sum())

    def is_sure(self, prediction: Prediction) -> bool:
        return bool(prediction.probabilities.max() >= self.threshold)


NETWORK_ALONE = Ensemble([1, 0, 0], np.eye(len(LABELS), len(LABELS) + 3).tolist(), threshold=1)


class Reader:
    """Time and memory are bounded, because the network reads at most `NODES` sentences."""

    def __init__(self, device: Device, weights: Path = WEIGHTS) -> None:
        self.model = Model(weights / "verifier.onnx", MINILM, device, "int8", CORES)
        self._tokenizer = MINILM.tokenizer(packing.NODE_TOKENS)
        self._selector = SentenceSelector(weights)
        self.read([Case("Ready.", ["Ready."])])  # A GPU that cannot work fails now.

    def read(self, cases: Sequence[Case]) -> list[Scores]:
        size = _CASES_ON_GPU if self.model.on_gpu else 1
        groups = list(batched(cases, size))
        return list(chain.from_iterable((pool.map if len(groups) > 1 else map)(self._read, groups)))

    def _read(self, cases: Sequence[Case]) -> list[Scores]:
        linear = list(map(self._selector.importance, cases))
        picks = [likeliest(scores, NODES) for scores in linear]
        importance, verdicts = self.model.run(pack_cases(self._tokenizer, cases, picks))
        shares = np.split(importance, np.cumsum(list(map(len, picks)))[:-1])
        closing = CUES.index("closing")
        return [
            Scores(
                nodes,
                np.column_stack([share, scores[nodes], case.cues[nodes, closing]]),
                np.concatenate([np.log(verdict.clip(1e-6)), self._selector.leaning(case)]),
            )
            for case, scores, nodes, share, verdict in zip(
                cases, linear, picks, shares, verdicts, strict=True
            )
        ]
