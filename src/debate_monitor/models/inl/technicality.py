"""Technicality: terms that a debate comes back to."""

import re
from collections import Counter

from debate_monitor.models.inl.tagger import Tagged

# Justeson and Katz (1995): two or more adjectives and nouns that end in a noun, with at most one
# preposition, which follows a noun.
_TERM = re.compile(r"[AN]*NP[AN]*N|[AN]+N")
_CLASSES = {"JJ": "A", "NN": "N", "IN": "P"}
_LONGEST_TERM = 5


def candidate_terms(sentence: Tagged) -> Counter[str]:
    """Every phrase that fits the pattern, those inside longer ones included."""
    tokens = [(word, tag) for word, tag in sentence if tag != "HYPH"]
    classes = "".join(_CLASSES.get(tag[:2], "-") for _, tag in tokens)
    return Counter(
        " ".join(word for word, _ in tokens[start:end])
        for start in range(len(tokens))
        for end in range(start + 2, min(start + _LONGEST_TERM, len(tokens)) + 1)
        if _TERM.fullmatch(classes, start, end)
    )


class Terms:
    """The terms of one debate, by the place of the sentences that use them."""

    def __init__(self) -> None:
        self._places: dict[str, set[int]] = {}
        self._terms: dict[int, Counter[str]] = {}

    def __contains__(self, place: int) -> bool:
        return place in self._terms

    def note(self, place: int, sentence: Tagged) -> None:
        self.forget(place)
        self._terms[place] = candidate_terms(sentence)
        for term in self._terms[place]:
            self._places.setdefault(term, set()).add(place)

    def forget(self, place: int) -> None:
        for term in self._terms.pop(place, ()):
            self._places[term].discard(place)

    def repeated(self, place: int) -> int:
        """How many of a noted sentence's terms have occurred more than once, up to its end."""
        terms = self._terms[place].items()
        return sum(count > 1 or min(self._places[term]) < place for term, count in terms)
