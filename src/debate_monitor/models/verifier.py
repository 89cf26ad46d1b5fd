"""The verify stage: Transformer-XH reads a spoken sentence against its best match's article."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from debate_monitor.models import packing
from debate_monitor.models.archive.article import reasoning
from debate_monitor.models.archive.library import Archive
from debate_monitor.models.hub import MINILM
from debate_monitor.models.packing import Case
from debate_monitor.models.runtime import WEIGHTS, Device, Model, fitted
from debate_monitor.records.factchecks import LABELS, Label, agreeing_labels
from debate_monitor.records.messages import Progress, Result, Verdict

EVIDENCE_SENTENCES = 6


@dataclass(frozen=True)
class Reading:
    evidence: list[int]
    probabilities: NDArray[np.float32]

    @property
    def label(self) -> Label:
        return LABELS[int(self.probabilities.argmax())]


class Reader:
    """The network alone, before calibration."""

    def __init__(self, device: Device, weights: Path = WEIGHTS) -> None:
        self._model = Model(weights / "verifier.onnx", MINILM, device)
        self._tokenizer = MINILM.tokenizer(packing.NODE_TOKENS)
        self.device = self._model.device

    def __call__(self, case: Case) -> Reading:
        importance, verdicts = self._model(packing.pack_cases(self._tokenizer, [case]))
        return Reading(sorted(importance.argsort()[-EVIDENCE_SENTENCES:].tolist()), verdicts[0])


@dataclass(frozen=True)
class Confidence:
    """Temperature scaling, and for each label the probability below which it is withheld."""

    temperature: float
    thresholds: dict[Label, float]

    @classmethod
    def load(cls, weights: Path = WEIGHTS) -> "Confidence":
        return cls(**fitted(weights / "verifier.toml"))

    def calibrated(self, probabilities: NDArray[np.float32]) -> NDArray[np.float64]:
        scaled = probabilities.astype(np.float64) ** (1 / self.temperature)
        return np.asarray(scaled / scaled.sum(axis=-1, keepdims=True))

    def is_enough(self, reading: Reading) -> bool:
        return bool(self.calibrated(reading.probabilities).max() >= self.thresholds[reading.label])

    def verdict(self, reading: Reading, rating: str) -> Verdict | None:
        if not self.is_enough(reading):
            return None
        probabilities = dict(zip(LABELS, self.calibrated(reading.probabilities), strict=True))
        return Verdict(
            reading.label,
            {label: round(float(share), 3) for label, share in probabilities.items()},
            needs_review=reading.label not in agreeing_labels(rating),
        )


class Verifier:
    def __init__(self, archive: Archive, device: Device) -> None:
        self._archive = archive
        self._read = Reader(device)
        self._confidence = Confidence.load()
        self.device = self._read.device

    def __call__(self, batch: Sequence[Result]) -> list[Result]:
        """Evidence for any match; a verdict only for the same claim, and only when confident."""
        return [replace(self._verify(result), progress=Progress.DONE) for result in batch]

    def _verify(self, result: Result) -> Result:
        if not result.matches:
            return result
        best, *others = result.matches
        if not (sentences := reasoning(self._archive.article(best))):
            return result
        reading = self._read(Case(result.text, result.speaker, sentences))
        best = replace(best, evidence=tuple(sentences[number] for number in reading.evidence))
        verdict = (
            self._confidence.verdict(reading, best.rating) if best.relation == "same" else None
        )
        return replace(result, matches=(best, *others), verdict=verdict)
