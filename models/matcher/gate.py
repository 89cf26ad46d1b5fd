"""Decides whether a fact-check is of the same claim as a sentence, of a related one, or neither.

A logistic regression on cheap measures of likeness drops most fact-checks. A second, which also
hears the inference network, says whether the rest are related. A related one is the same claim
only if that network is sure of it and no rule objects. No feature depends on the archive's size.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from models.linear import Linear
from models.matcher.differences import circumstances, differences
from models.matcher.index import Found, Query
from models.matcher.inference import Inference
from models.matcher.referents import resolved
from models.matcher.statement import Statement
from records.factchecks import FactCheck
from transcripts import names

LIKENESS = ("cosine", "context_cosine", "shared_terms", "sentence_terms", "same_speaker", "age")
RELATEDNESS = (*LIKENESS, "network")
_LEEWAY = 0.2


class Decision(NamedTuple):
    relation: Literal["same", "related"]
    score: float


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

    @cached_property
    def resolved(self) -> Statement:
        """The sentence, with a name in place of a pronoun that can mean no one else."""
        return resolved(self.spoken, self.checked, self.check.text)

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
        logits = self._infer.predict(pair.spoken, pair.checked)
        return float(self._related.probability([*likeness, logits.related]))

    def decide(self, pair: Pair, day: date, least: float = 0) -> Decision | None:
        """`least` is a score below which no match is wanted, whatever the thresholds allow."""
        if (score := self.relatedness(pair, least)) < max(self._thresholds["related"], least):
            return None
        return Decision("same" if self._is_same(pair, day) else "related", score)

    def _is_same(self, pair: Pair, day: date) -> bool:
        spoken, checked = pair.resolved, pair.checked
        if any(differences(spoken, checked)) or any(circumstances(spoken, pair.check, day)):
            return False
        return self._infer.predict(spoken, checked).asserts >= self._thresholds["same"]
