import pytest

from debate_monitor.dashboard import views
from debate_monitor.records.messages import Progress, Verdict
from debate_monitor.records.store import Stored
from support import match, result

SHARES = {"false": 0.9, "half-true": 0.07, "true": 0.03}


@pytest.mark.parametrize(
    ("relation", "verdict", "label"),
    [
        ("same", Verdict("false", SHARES, needs_review=False), "Model reads it as false"),
        ("same", Verdict("false", SHARES, needs_review=True), "Needs review"),
        ("same", None, None),
        ("related", Verdict("false", SHARES, needs_review=False), None),
    ],
)
def test_a_label_is_shown_only_for_the_same_claim_with_an_agreeing_rating(relation, verdict, label):
    matches = (match(relation=relation, evidence=("Rents fell.",)),)
    shown = result(matches=matches, verdict=verdict, progress=Progress.DONE)
    assert views.sentence(Stored(shown, None, 1))["verdict"].get("label") == label
