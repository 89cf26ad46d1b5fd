import pytest

from records.factchecks import agreeing_labels, rating_words


@pytest.mark.parametrize(
    ("rating", "words", "labels"),
    [
        ("barely-true", "Mostly False", ("false", "half-true")),
        ("pants-fire", "Pants on Fire", ("false",)),
        ("Pants on Fire!", "Pants on Fire!", ("false",)),
        ("mostly-true", "Mostly True", ("half-true", "true")),
        ("full-flop", "Full Flop", ()),
        ("Four Pinocchios", "Four Pinocchios", ()),
    ],
)
def test_ratings_read_as_published(rating, words, labels):
    assert (rating_words(rating), agreeing_labels(rating)) == (words, labels)
