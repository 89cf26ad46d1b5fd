import pytest

from models.inl.label import Labeller
from models.inl.technicality import Terms
from records.folders import WEIGHTS


@pytest.fixture(scope="module")
def label():
    labeller = Labeller(WEIGHTS)
    return lambda *texts: list(labeller.label(dict(enumerate(texts, 1)), Terms()).values())


def test_factuality_and_opinion_are_opposites(label):
    fact, opinion = label(
        "The bridge was opened in 1931 by the governor of Ohio.", "I think it is really very nice."
    )
    assert (fact.factuality, fact.opinion, opinion.factuality, opinion.opinion) == (1, 0, 0, 1)


def test_emotion_is_absolute_valence_per_word(label):
    # In AFINN-111, "good" is 3 and "disaster" is -2.
    assert [inl.emotion for inl in label("A good year, then disaster.", "It is May.")] == [1, 0]


def test_controversy_counts_each_issue_once(label):
    labels = label("Abortion, abortions and gun control.", "We paved the road.")
    assert [inl.controversy for inl in labels] == [2, 0]


def test_technicality_counts_terms_that_the_debate_repeats_and_never_looks_ahead(label):
    first, second = label("We cut the income tax.", "The income tax is unfair.")
    assert (first.technicality, second.technicality) == (0, 0.2)


def test_capitals_change_nothing(label):
    text = "The terrible abortion law was passed by the state senate in 2019."
    assert label(text) == label(text.upper())
