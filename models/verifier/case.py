"""A claim with its article, and the plain cues to which of the article's sentences matter."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from models.runtime import packing
from models.terms import content_words

CUES = """
    place place_squared first last closing past_opening article_length
    claim_overlap centrality length novelty quotation question figure
""".split()
_OPENING_SENTENCES = 8
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Case:
    """Who made the claim is no part of it, so a name cannot decide a verdict."""

    claim: str
    sentences: Sequence[str]
    shuffled: bool = False

    @cached_property
    def cues(self) -> NDArray[np.float32]:
        """A row of `CUES` for each sentence. Shuffled sentences all get the average place."""
        count = len(self.sentences)
        number = np.arange(count)
        place, from_end = (number + 0.5) / count, count - 1 - number
        opening = np.minimum(number / _OPENING_SENTENCES, 1)
        ends = 1 / (1 + number), 1 / (1 + from_end), 0.88**from_end
        places = np.column_stack(
            [place, place**2, *ends, opening, np.full(count, np.log(count) / 3)]
        )
        if self.shuffled:
            places[:] = places.mean(axis=0)
        return np.column_stack([places, self._wording()]).astype(np.float32)

    def _wording(self) -> Sequence[tuple[float, ...]]:
        claimed = set(content_words(self.claim))
        vocabularies = [set(content_words(sentence)) for sentence in self.sentences]
        uses = Counter(word for vocabulary in vocabularies for word in vocabulary)
        rows, seen = [], set[str]()
        for sentence, own in zip(self.sentences, vocabularies, strict=True):
            rows.append(
                (
                    len(own & claimed) / (len(claimed) + 1),
                    float(np.log([uses[word] for word in sorted(own)] or 1).mean()),
                    float(np.log1p(len(sentence.split()))) / 3,
                    len(own - seen) / (len(own) + 1),
                    '"' in sentence or "“" in sentence,
                    "?" in sentence,
                    bool(_DIGIT.search(sentence)),
                )
            )
            seen |= own
        return rows


def pack_cases(
    tokenizer: Tokenizer, cases: Sequence[Case], picks: Sequence[Sequence[int]]
) -> packing.Inputs:
    """One node for each picked sentence of each case, encoded together with its claim."""
    chosen = list(zip(cases, picks, strict=True))
    pairs = [(case.claim, case.sentences[at]) for case, numbers in chosen for at in numbers]
    return {
        **packing.pack([tokenizer.encode(*pair) for pair in pairs]),
        "cues": np.concatenate([case.cues[list(numbers)] for case, numbers in chosen]),
        "members": np.repeat(np.eye(len(cases), dtype=np.float32), list(map(len, picks)), axis=1),
    }
