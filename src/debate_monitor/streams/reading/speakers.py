"""Gives one name to a person whom a transcript labels in several ways."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from debate_monitor.models import names
from debate_monitor.streams.reading.turns import Turn

_SPOUSES = [re.compile(r"mr\b", re.IGNORECASE), re.compile(r"mrs\b|ms\b", re.IGNORECASE)]


def with_one_name_each(turns: Sequence[Turn]) -> list[Turn]:
    """A bare surname joins a full name only when just one person in the transcript has it."""
    counts = Counter(turn.speaker for turn in turns if turn.speaker)
    families: dict[str, list[str]] = {}
    for label, _ in counts.most_common():
        families.setdefault(names.parts(label)[1], []).append(label)
    chosen = {
        label: name for labels in families.values() for label, name in _family(labels).items()
    }
    return [replace(turn, speaker=chosen.get(turn.speaker or "")) for turn in turns]


def _family(labels: list[str]) -> dict[str, str]:
    """Name the labels that share a surname. The commonest label comes first, and wins."""
    couple = all(any(map(title.match, labels)) for title in _SPOUSES)
    people: list[str] = []
    chosen = {}
    for label in sorted(labels, key=lambda label: not names.parts(label)[0]):
        known = [person for person in people if names.same_person(person, label)]
        if not names.parts(label)[0] and (couple or len(known) > 1):
            chosen[label] = label
        elif known:
            chosen[label] = known[0]
        else:
            people.append(chosen.setdefault(label, names.without_titles(label)))
    return chosen
