"""How likeness to an earlier fact-check raises a sentence's worthiness."""

import math
from pathlib import Path

from msgspec.structs import replace

from models.linear import fitted
from records.folders import WEIGHTS
from records.messages import Result

DECIMALS = 5
# Most sentences are less familiar than this, so an empty archive changes few scores.
_USUAL_FAMILIARITY = 0.25


def unusual(familiarity: float) -> float:
    return max(0.0, familiarity - _USUAL_FAMILIARITY)


class FamiliarityBoost:
    """Outlets return to what they have checked. The match stage, which has the archive, adds it."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._weight = fitted(weights / "worthiness.toml")["familiarity"]

    def apply(self, result: Result, familiarity: float) -> Result:
        if result.scorer != "default":
            return result
        odds = result.worthiness * math.exp(self._weight * unusual(familiarity))
        return replace(result, worthiness=round(odds / (odds + 1 - result.worthiness), DECIMALS))
