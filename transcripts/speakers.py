"""Gives one name to a person whom a transcript labels in several ways."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from transcripts import names
from transcripts.turns import Turn

_MOST_LABELS = 500
_SPOUSES = [re.compile(r"mr\b", re.IGNORECASE), re.compile(r"mrs\b|ms\b", re.IGNORECASE)]


def with_one_name_each(turns: Sequence[Turn]) -> list[Turn]:
    chosen = _names(Counter(turn.speaker for turn in turns if turn.speaker))
    return [_renamed(turn, chosen) for turn in turns]


class HeardNames:
    """The same for a live stream, in which the first spelling of a name wins."""

    def __init__(self) -> None:
        self._chosen: dict[str, str] = {}

    def rename(self, turn: Turn) -> Turn:
        if turn.speaker and turn.speaker not in self._chosen and len(self._chosen) < _MOST_LABELS:
            self._chosen = _names(Counter([*self._chosen, turn.speaker]))
        return _renamed(turn, self._chosen)


def _renamed(turn: Turn, chosen: Mapping[str, str]) -> Turn:
    """A record with an id of its own is passed on as its producer wrote it."""
    known = turn.id is None and turn.speaker in chosen
    return replace(turn, speaker=chosen[turn.speaker or ""]) if known else turn


def _names(counts: Counter[str]) -> dict[str, str]:
    """A bare surname joins a full name only when just one person in the transcript has it."""
    families: dict[str, list[str]] = {}
    for label, _ in counts.most_common(_MOST_LABELS):
        families.setdefault(names.parts(label)[1], []).append(label)
    return {label: name for labels in families.values() for label, name in _family(labels).items()}


def _family(labels: list[str]) -> dict[str, str]:
    """Name the labels that share a surname. The commonest label comes first, and wins."""
    couple = all(any(map(title.match, labels)) for title in _SPOUSES)
    people: list[str] = []
    chosen = {}
    for label in sorted(labels, key=lambda label: -min(len(names.parts(label)[0]), 2)):
        first = names.parts(label)[0]
        known = [
            person
            for person in people
            if names.same_person(person, label) or first == names.parts(person)[0][:1]
        ]
        if (couple and not first) or (len(first) < 2 and len(known) > 1):
            chosen[label] = label
        elif known:
            chosen[label] = known[0]
        else:
            people.append(chosen.setdefault(label, names.without_titles(label)))
    return chosen
