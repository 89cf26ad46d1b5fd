"""Says what the desk should compare before it uses a fact-check. It decides no relation."""

from datetime import date

from models.matcher.differences import circumstances, differences, reversals
from models.matcher.gate import Pair
from models.matcher.inference import Inference
from models.matcher.statement import Statement

_PARTLY = "makes only one part of the checked claim, and the rating is of the whole"
_UNEXPLAINED = "the wording differs, so compare the two before using the rating"


class Cautions:
    """The wording counts as different if the inference network's logit is below `threshold`."""

    def __init__(self, infer: Inference, threshold: float) -> None:
        self._infer, self._threshold = infer, threshold

    def explain(self, pair: Pair, day: date) -> tuple[str, ...]:
        spoken, checked = pair.resolved, pair.checked
        found = [*differences(spoken, checked)]
        if not self._agree(spoken, checked):
            found = [*reversals(spoken, checked), *found] or [_UNEXPLAINED]
        if found and len(parts := checked.parts()) > 1:
            nearest = max(parts, key=lambda part: len(part.terms & spoken.terms))
            if not any(differences(spoken, nearest)) and self._agree(spoken, nearest):
                found = [_PARTLY]
        return (*found, *circumstances(spoken, pair.check, day))

    def _agree(self, spoken: Statement, claim: Statement) -> bool:
        return self._infer.predict(spoken, claim).asserts >= self._threshold
