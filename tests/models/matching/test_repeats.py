from itertools import permutations

from debate_monitor.models.archive.library import Archive
from debate_monitor.models.matching.matcher import Matcher
from debate_monitor.models.matching.repeats import Repeats
from support import result

SAID = [
    "Rents in Avenmark rose by 38 percent.",
    "Rents in Avenmark rose by 18 percent.",
    "Rents in Avenmark fell by 38 percent.",
    "In Avenmark, rents rose by 38 percent.",
]


def test_only_the_same_figure_and_sense_repeat_whatever_the_order_of_arrival(home):
    matcher = Matcher(Archive(home), "cpu")
    results = matcher([result(seq, text) for seq, text in enumerate(SAID, 1)])
    for order in permutations(results):
        repeats = Repeats()
        for each in order:
            repeats.add(each)
        assert repeats.first == {"s1": None, "s2": None, "s3": None, "s4": "s1"}
    (corrected,) = matcher([result(1, "We hired 40 nurses.", revision=1)])
    assert repeats.add(corrected) == {"s4": None}
