"""The trained part of the decision: is a fact-check related to a sentence, or the same claim?

Two logistic regressions run in turn. The first, on cheap measures of likeness, drops unrelated
fact-checks. The second weighs an inference model's opinion, and is asked only about related ones.
No feature depends on the size of the archive.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from debate_monitor.models import names, packing
from debate_monitor.models.archive.index import Found, Query
from debate_monitor.models.archive.terms import content_words, terms
from debate_monitor.models.hub import NLI
from debate_monitor.models.matching.figures import without_figures
from debate_monitor.models.matching.statement import Statement
from debate_monitor.models.runtime import WEIGHTS, Device, Model
from debate_monitor.models.sentence_model import Rows, SentenceModel

LIKENESS = (
    "cosine",
    "context_cosine",
    "claim_covered",
    "sentence_covered",
    "shared_terms",
    "sentence_terms",
    "same_speaker",
    "shared_figure",
)
SAMENESS = ("entails", "entailed", "contradicts")
MIN_COSINE = 0.45
_CONTRADICTION, _ENTAILMENT = 0, 1
_WORD_VECTORS = 20_000

Features = dict[str, float]


@dataclass(frozen=True)
class Pair:
    spoken: Statement
    checked: Statement
    cosine: float
    context_cosine: float

    @classmethod
    def of(cls, query: Query, hit: Found) -> "Pair":
        return cls(
            Statement(query.text, query.speaker),
            Statement.checked(hit.check.claim, hit.check.speaker),
            float(query.vector @ hit.vector),
            float(query.context_vector @ hit.vector),
        )


class Measures:
    """Computes the gate's features, for training and serving alike."""

    def __init__(self, embed: SentenceModel, device: Device, weights: Path = WEIGHTS) -> None:
        self._embed = embed
        self._entailment = Model(weights / "entailment.onnx", NLI, device)
        self._tokenizer = NLI.tokenizer(packing.PAIR_TOKENS)
        self._word_vectors: dict[str, Rows] = {}

    def likeness(self, pair: Pair) -> Features:
        spoken, checked = pair.spoken, pair.checked
        said, ruled_on = _key_words(spoken.attributed), _key_words(checked.attributed)
        nearness = self._vectors(said) @ self._vectors(ruled_on).T
        return {
            "cosine": pair.cosine,
            "context_cosine": pair.context_cosine,
            "claim_covered": float(nearness.max(axis=0).mean()),
            "sentence_covered": float(nearness.max(axis=1).mean()),
            "shared_terms": float(
                np.log1p(len(set(terms(spoken.plain)) & set(terms(checked.plain))))
            ),
            "sentence_terms": float(np.log1p(min(len(said), 6))),
            "same_speaker": names.same_person(spoken.speaker, checked.speaker),
            "shared_figure": any(a.agrees(b) for a in spoken.figures for b in checked.figures),
        }

    def inference(self, pair: Pair) -> Features:
        said, ruled_on = _cased(pair.spoken.attributed), _cased(pair.checked.attributed)
        forward, backward = self._infer(said, ruled_on), self._infer(ruled_on, said)
        return {
            "entails": _log_odds(forward[_ENTAILMENT]),
            "entailed": _log_odds(backward[_ENTAILMENT]),
            "contradicts": _log_odds(max(forward[_CONTRADICTION], backward[_CONTRADICTION])),
        }

    def _infer(self, premise: str, hypothesis: str) -> Rows:
        tokens = np.array(self._tokenizer.encode(premise, hypothesis).ids, np.int64)
        (logits,) = self._entailment({"tokens": tokens})
        return np.asarray(np.exp(logits - np.logaddexp.reduce(logits)))

    def _vectors(self, key_words: Sequence[str]) -> Rows:
        if len(self._word_vectors) > _WORD_VECTORS:
            self._word_vectors.clear()
        if new := [word for word in key_words if word not in self._word_vectors]:
            self._word_vectors.update(zip(new, self._embed(new), strict=True))
        return np.stack([self._word_vectors[word] for word in key_words])


def row(features: Features, wanted: Sequence[str]) -> list[float]:
    return [features[name] for name in wanted]


@lru_cache(maxsize=1024)
def _key_words(text: str) -> tuple[str, ...]:
    """Figures are left to the rules that compare them exactly."""
    return tuple(dict.fromkeys(content_words(without_figures(text)))) or ("",)


def _log_odds(probability: float) -> float:
    return float(np.log(probability + 1e-4) - np.log(1 - probability + 1e-4))


def _cased(text: str) -> str:
    """The inference model reads capitals, and broadcast captions are nothing else."""
    return text.capitalize() if sum(map(str.isupper, text)) > len(text) / 2 else text
