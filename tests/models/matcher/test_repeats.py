from itertools import permutations

import pytest

from evidence.archive import Archive
from models.matcher.equivalence import Equivalence
from models.matcher.matcher import Matcher
from models.matcher.repeats import Repeats
from support import result

SAID = [
    "Rents in Avenmark rose by 38 percent.",
    "Rents in Avenmark rose by 18 percent.",
    "Rents in Avenmark fell by 38 percent.",
    "It costs thirty-eight percent more to rent in Avenmark.",
]


def test_only_the_same_figure_and_sense_repeat_whatever_the_order_of_arrival(home):
    matcher = Matcher(Archive(home), "cpu")
    results = matcher.match([result(seq, text) for seq, text in enumerate(SAID, 1)])
    for order in permutations(results):
        repeats = Repeats(Equivalence("cpu"))
        for each in order:
            repeats.add(each)
        assert repeats.first == {"s1": None, "s2": None, "s3": None, "s4": "s1"}
    (corrected,) = matcher.match([result(1, "We hired 40 nurses.", revision=1)])
    assert repeats.add(corrected) == {"s4": None}


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("Avenmark has lost 900 dairy farms.", "Avenmark lost nine hundred dairy farms.", True),
        ("Avenmark has lost 900 dairy farms.", "Avenmark has lost 900 fish farms.", False),
        ("Avenmark has lost 900 dairy farms.", "Avenmark has not lost 900 dairy farms.", False),
        ("I hired 400 nurses.", "I hired 400 nurses.", False),
    ],
)
def test_two_speakers_can_make_one_claim(home, first, second, joined):
    said = [result(1, first), result(2, second, speaker="Tobias Quennell")]
    repeats = Repeats(Equivalence("cpu"))
    for each in Matcher(Archive(home), "cpu").match(said):
        repeats.add(each)
    assert repeats.first["s2"] == ("s1" if joined else None)
