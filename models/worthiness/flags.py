"""When a sentence is flagged, and how likeness to an earlier fact-check raises its worth."""

import math
from pathlib import Path

from msgspec.structs import replace

from models.linear import fitted
from models.terms import content_words
from records.folders import WEIGHTS
from records.messages import Result

DECIMALS = 5
# Most sentences are less familiar than this, so an empty archive changes few scores.
_USUAL_FAMILIARITY = 0.25


def is_flagged(text: str, worthiness: float, threshold: float) -> bool:
    """Outlets check retorts such as "Wrong.", so those score high, but they state no claim."""
    return worthiness >= threshold and len(content_words(text)) >= 2


def unusual(familiarity: float) -> float:
    return max(0.0, familiarity - _USUAL_FAMILIARITY)


class FamiliarityBoost:
    """Outlets return to what they have checked. The match stage, which has the archive, adds it."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        numbers = fitted(weights / "worthiness.toml")
        self._weight, self._threshold = numbers["familiarity"], numbers["threshold"]

    def apply(self, result: Result, familiarity: float) -> Result:
        if result.scorer != "default":
            return result
        odds = result.worthiness * math.exp(self._weight * unusual(familiarity))
        worthiness = round(odds / (odds + 1 - result.worthiness), DECIMALS)
        flagged = result.flagged or is_flagged(result.text, worthiness, self._threshold)
        return replace(result, worthiness=worthiness, flagged=flagged)
