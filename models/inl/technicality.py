"""Technicality: terms that a debate comes back to."""

import re
from collections import Counter

type Tagged = list[tuple[str, str]]  # Each token and its Penn Treebank tag.

# Justeson and Katz (1995): two or more adjectives and nouns that end in a noun, with at most one
# preposition, which follows a noun.
_TERM = re.compile(r"[AN]*NP[AN]*N|[AN]+N")
_CLASSES = {"JJ": "A", "NN": "N", "IN": "P"}
_LONGEST_TERM = 5
# More than a debate has. It bounds the memory of a stream that goes on all day.
WINDOW = 2_000
_KEPT = WINDOW + 200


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

    def unread(self, places: range) -> set[int]:
        return set(places).difference(self._terms)

    def note(self, place: int, sentence: Tagged) -> None:
        self.forget(place)
        self._terms[place] = candidate_terms(sentence)
        for term in self._terms[place]:
            self._places.setdefault(term, set()).add(place)

    def forget(self, place: int) -> None:
        for term in self._terms.pop(place, ()):
            self._places[term].discard(place)
            if not self._places[term]:
                del self._places[term]

    def keep_recent(self, latest: int) -> None:
        if len(self._terms) > _KEPT:
            for place in [place for place in self._terms if place < latest - WINDOW]:
                self.forget(place)

    def repeated(self, place: int) -> int:
        """How many of a noted sentence's terms have occurred more than once, up to its end."""
        return sum(
            count > 1 or any(place - WINDOW <= other < place for other in self._places[term])
            for term, count in self._terms[place].items()
        )
