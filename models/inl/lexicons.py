"""The two features that come from word lists: emotion and controversy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files

from transcripts.text import words

_LONGEST_PHRASE = 4


def emotion(spoken: Sequence[str]) -> float:
    """The sum of absolute AFINN-111 valences, divided by the number of words."""
    return sum(_look_up(spoken, _valences())) / max(len(spoken), 1)


def controversy(spoken: Sequence[str], issues: Mapping[str, int]) -> int:
    """How many different controversial issues the words name."""
    return len(set(_look_up(spoken, issues)))


def _look_up[Value](spoken: Sequence[str], phrases: Mapping[str, Value]) -> Iterator[Value]:
    """The values of the phrases found, taking the longest at each place."""
    start = 0
    while start < len(spoken):
        for end in range(min(start + _LONGEST_PHRASE, len(spoken)), start, -1):
            if (phrase := " ".join(spoken[start:end]).removesuffix("'s")) in phrases:
                yield phrases[phrase]
                break
        start = end


@cache
def _valences() -> dict[str, int]:
    """Found without importing afinn, whose source gives a SyntaxWarning."""
    table = distribution("afinn").locate_file("afinn/data/AFINN-111.txt").read_text("utf-8")
    rows = (row.split("\t") for row in table.splitlines())
    return {" ".join(words(phrase)): abs(int(valence)) for phrase, valence in rows}


@cache
def own_issues() -> dict[str, int]:
    table = (files(__package__) / "issues.txt").read_text(encoding="utf-8")
    return numbered(row.split(",") for row in table.splitlines() if not row.startswith("#"))


def numbered(issues: Iterable[Sequence[str]]) -> dict[str, int]:
    """Each issue's number, by each of its names."""
    return {
        " ".join(words(name)) + plural: number
        for number, names in enumerate(issues)
        for name in names
        for plural in ("", "s")
    }
