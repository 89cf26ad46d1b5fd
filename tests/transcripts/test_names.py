import pytest

from transcripts.names import same_person


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Gov. Ilse Brannock (D)", "BRANNOCK", True),
        ("LINSEY MARROW", "Lindsey Marrow", True),
        ("Ilse Brannock", "Tom Brannock", False),
        ("Daniel Oskett", "Danielle Oskett", False),
        ("Bram Oskett Jr.", "Bram Oskett", False),
        (None, None, False),
    ],
)
def test_same_person(one, other, same):
    assert same_person(one, other) == same_person(other, one) == same
