"""Decides whether a fact-check is of the same claim as a sentence, of a related one, or neither.

A logistic regression on cheap measures of likeness drops most fact-checks. A second, which also
hears the inference network, says whether the rest are related. A related one is the same claim
only if that network is sure of it and no rule objects. No feature depends on the archive's size.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import astuple

from models.linear import Linear, fitted
from models.matcher.cautions import circumstances, differences, reversals
from models.matcher.index import Found, Query
from models.matcher.inference import Inference, inference
from models.matcher.referents import resolved
from models.matcher.statement import Statement
from models.runtime.serving import Device
from records.factchecks import FactCheck, Source
from records.folders import WEIGHTS
from records.messages import Match
from transcripts import names

LIKENESS = ("cosine", "context_cosine", "shared_terms", "sentence_terms", "same_speaker", "age")
RELATEDNESS = (*LIKENESS, "network")
_LEEWAY = 0.2
_PARTLY = "makes only one part of the checked claim, and the rating is of the whole"
_UNEXPLAINED = "the wording differs, so compare the two before using the rating"


@dataclass(frozen=True)
class Pair:
    spoken: Statement
    check: FactCheck
    cosine: float
    context_cosine: float
    days_apart: int

    @classmethod
    def of(cls, spoken: Statement, query: Query, hit: Found) -> Pair:
        cosines = float(query.vector @ hit.vector), float(query.context_vector @ hit.vector)
        return cls(spoken, hit.check, *cosines, abs((query.latest - hit.check.published).days))

    @cached_property
    def checked(self) -> Statement:
        return Statement.checked(self.check.claim, self.check.speaker)

    def likeness(self) -> list[float]:
        """The values of `LIKENESS`."""
        return [
            self.cosine,
            self.context_cosine,
            float(np.log1p(len(self.spoken.terms & self.checked.terms))),
            float(np.log1p(min(len(self.spoken.terms), 6))),
            names.same_person(self.spoken.speaker, self.check.speaker),
            float(np.log1p(self.days_apart / 365)),
        ]


class Gate:
    """`numbers` are those that training fits. When in doubt, the answer is the weaker one."""

    def __init__(self, infer: Inference, numbers: Mapping[str, Any]) -> None:
        self._infer = infer
        self._likely = Linear.load(numbers["likely"], LIKENESS)
        self._related = Linear.load(numbers["related"], RELATEDNESS)
        self._thresholds: dict[str, float] = numbers["thresholds"]

    def relatedness(self, pair: Pair, least: float = 0) -> float:
        """A probability. It is 0 for a pair that is too unlike to reach `least`, or to be asked."""
        likeness = pair.likeness()
        if self._likely.probability(likeness) < max(self._thresholds["likely"], least - _LEEWAY):
            return 0
        opinion = self._infer(pair.spoken, pair.checked)
        return float(self._related.probability([*likeness, opinion.related]))

    def judge(self, pair: Pair, day: date, least: float = 0) -> Match | None:
        """`least` is a score below which no match is wanted, whatever the thresholds allow."""
        if (score := self.relatedness(pair, least)) < max(self._thresholds["related"], least):
            return None
        checked, check = pair.checked, pair.check
        spoken = resolved(pair.spoken, checked, check.text)
        doubts = [*differences(spoken, checked)]
        if self._infer(spoken, checked).asserts < self._thresholds["same"]:
            doubts = [*reversals(spoken, checked), *doubts] or [_UNEXPLAINED]
        if doubts and len(parts := checked.parts()) > 1:
            nearest = max(parts, key=lambda part: len(part.terms & spoken.terms))
            doubts = [_PARTLY] if self._asserts(spoken, nearest) else doubts
        doubts += circumstances(spoken, check, day)
        return Match(
            *astuple(Source.of(check)),
            relation="related" if doubts else "same",
            score=round(score, 3),
            cautions=tuple(doubts),
        )

    def equivalent(self, one: Statement, other: Statement) -> bool:
        """Whether each of two sentences of one debate asserts the other."""
        return self._asserts(one, other) and self._asserts(other, one)

    def _asserts(self, spoken: Statement, claim: Statement) -> bool:
        if any(differences(spoken, claim)):
            return False
        return self._infer(spoken, claim).asserts >= self._thresholds["same"]


def shipped_gate(device: Device, weights: Path = WEIGHTS) -> Gate:
    infer = inference(device) if weights == WEIGHTS else Inference(device, weights)
    return Gate(infer, fitted(weights / "matcher.toml"))
