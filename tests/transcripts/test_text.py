import pytest

from transcripts.text import split_sentences


@pytest.mark.parametrize("last", ["wall", "tax", "row", "win", "New York", "month", "so"])
def test_an_ordinary_word_can_end_a_sentence(last):
    first = f"We talked about the {last}."
    assert split_sentences(f"{first} Nothing came of it.") == [first, "Nothing came of it."]


@pytest.mark.parametrize(
    "text",
    [
        "Lt. Gov. Brannock met Dr. Quennell in St. Orrin on Sept. 3.",
        "We are No. 1 in the U.S. by approx. 4.5 percent.",
        "ILSE M. BRANNOCK AND MR. QUENNELL AGREED.",
    ],
)
def test_an_abbreviation_does_not(text):
    assert split_sentences(text) == [text]
