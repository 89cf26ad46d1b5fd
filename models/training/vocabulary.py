"""Chooses the phrases that a linear model may learn. No politician or party is among them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from models.matcher.data import links
from models.phrases import PhraseModel, pair_keys, word_keys
from transcripts import names
from transcripts.text import words

PARTIES = """
    republican republicans gop democrat democrats democratic conservative conservatives liberal
    liberals r d
""".split()
_FEWEST_CHECKS = 5


@cache
def partisan_words() -> frozenset[str]:
    """Parties, and the names of oft-checked speakers that are not also plain words."""
    checks = links.articles().values()
    speakers = Counter(check.speaker or "" for check in checks)
    people = [s for s, count in speakers.items() if count >= _FEWEST_CHECKS and s.count(" ") == 1]
    plain = Counter(re.findall(r"\b[a-z]+\b", " ".join(check.claim for check in checks)))
    named = {part for person in people for part in names.parts(person) if plain[part] < 2}
    return frozenset(word + ending for word in (*named, *PARTIES) for ending in ("", "'s"))


def untrained(texts: Sequence[str], fewest: int) -> PhraseModel:
    """A model of the phrases that are in at least `fewest` of the texts."""
    barred, found = word_keys(sorted(partisan_words())), []
    barred.sort()
    for text in texts:
        single = word_keys(words(text))
        free = barred[barred.searchsorted(single) % len(barred)] != single
        found.append(np.union1d(single[free], pair_keys(single)[free[:-1] & free[1:]]))
    keys, counts = np.unique(np.concatenate(found), return_counts=True)
    rarity = 1 + np.log((1 + len(texts)) / (1 + counts[counts >= fewest]))
    return PhraseModel(keys[counts >= fewest], rarity.astype(np.float16), np.empty(0, np.float16))


def rows(model: PhraseModel, texts: Sequence[str]) -> csr_array:
    places, values = zip(*map(model.features, texts), strict=True)
    ends = np.cumsum([0, *map(len, places)], dtype=np.int32)
    parts = np.concatenate(values), np.concatenate(places, dtype=np.int32), ends
    return csr_array(parts, shape=(len(texts), len(model.keys)))
