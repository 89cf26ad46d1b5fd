import pytest

from debate_monitor.models.debate import Debate
from debate_monitor.models.scoring import Scorer
from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Sentence
from support import EVENT

CLAIMS = [
    "Violent crime has gone up 43 percent since she took office.",
    "He voted five times to cut Social Security.",
    "WE LOST 60,000 FACTORIES TO CHINA IN TEN YEARS.",
]
TALK = [
    "Good evening, everyone, and welcome to the debate.",
    "Thank you, Governor.",
    "Wrong.",
    "Senator, you have two minutes to respond.",
    "I want to turn now to the economy.",
]


@pytest.fixture(scope="module")
def scorer():
    return Scorer("cpu")


def said(number, text, revision=0):
    return Sentence(event="night", id=number, text=text, revision=revision)


def scored(scorer, batches):
    debate, numbers = Debate(), iter(range(100))
    return [
        result
        for batch in batches
        for result in scorer(EVENT, debate, [debate.hear(said(next(numbers), t)) for t in batch])
    ]


def test_claims_are_flagged_and_talk_is_not(scorer):
    results = scored(scorer, [CLAIMS + TALK])
    assert [result.text for result in results if result.flagged] == CLAIMS
    assert results[-1].context == tuple(TALK[-4:-1])


def test_a_result_does_not_depend_on_its_batch(scorer):
    together, alone = scored(scorer, [CLAIMS + TALK]), scored(scorer, [[t] for t in CLAIMS + TALK])
    assert [r.inl for r in together] == [r.inl for r in alone]
    assert [r.worthiness for r in together] == pytest.approx(
        [r.worthiness for r in alone], abs=2e-4
    )


def test_a_correction_keeps_its_place_and_redelivery_does_not_undo_it():
    debate = Debate()
    for sentence in [said(1, "Rents rose."), said(2, "Yes."), said(1, "Rents fell.", revision=1)]:
        debate.hear(sentence)
    placed = debate.hear(said(1, "Rents rose."))
    assert (placed.seq, placed.sentence.text, len(debate.said)) == (1, "Rents fell.", 2)


def test_an_id_reused_for_other_words_is_refused():
    debate = Debate()
    debate.hear(said(1, "Rents rose."))
    with pytest.raises(BadInput, match="higher revision"):
        debate.hear(said(1, "Rents fell."))
