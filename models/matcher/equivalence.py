"""Decides whether two sentences of one debate make the same claim."""

from pathlib import Path

from models.linear import fitted
from models.matcher.differences import of_figures, of_mood, of_period, of_subject
from models.matcher.inference import shared_inference
from models.matcher.statement import Statement
from models.runtime.serving import Device
from records.folders import WEIGHTS

_RULES = (of_mood, of_figures, of_period, of_subject)


class Equivalence:
    def __init__(self, device: Device, weights: Path = WEIGHTS) -> None:
        self._infer = shared_inference(device, weights)
        thresholds = fitted(weights / "matcher.toml")["thresholds"]
        # A folder that an earlier release trained has one threshold for matches and repeats.
        self._threshold: float = thresholds.get("repeat") or thresholds["same"]

    def equivalent(self, one: Statement, other: Statement) -> bool:
        """Whether each asserts the other."""
        return self._asserts(one, other) and self._asserts(other, one)

    def _asserts(self, spoken: Statement, claim: Statement) -> bool:
        if any(any(rule(spoken, claim)) for rule in _RULES):
            return False
        return self._infer.predict(spoken, claim).asserts >= self._threshold
