import pytest

from export import phrasing
from records import decisions as did
from records.factchecks import Source
from records.messages import Verdict
from support import Desk, match, result

SHARES = {"false": 0.9, "half-true": 0.07, "true": 0.03}
SURE = Verdict("false", SHARES, needs_review=False)


def verified(relation="same", verdict=SURE):
    matches = (match(relation=relation, evidence=("Rents fell.",)),)
    return result(matches=matches, verdict=verdict, pending=())


@pytest.mark.parametrize(
    ("relation", "verdict", "label"),
    [
        ("same", SURE, "Model reads it as false"),
        ("same", Verdict("false", SHARES, needs_review=True), "Needs review"),
        ("same", None, None),
        ("related", SURE, None),
    ],
)
def test_a_label_needs_the_same_claim_and_an_agreeing_rating(home, relation, verdict, label):
    assert phrasing.verdict(Desk(home, verified(relation, verdict)).entry()).label == label


@pytest.mark.parametrize(
    "action", [did.Reject("s1", Source.of(match())), did.Correct("s1", text="Rents fell.")]
)
def test_a_verdict_goes_with_its_match_or_its_words(home, action):
    (desk := Desk(home, verified())).decide(action)
    assert (desk.entry().verdict, desk.entry().standing_matches) == (None, [])
