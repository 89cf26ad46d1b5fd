"""Puts the five features together."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from models.inl import lexicons
from models.inl.factuality import Factuality
from models.inl.tagger import Tagger
from models.inl.technicality import Tagged, Terms
from records.messages import Inl
from transcripts.text import words

INL = Inl.__struct_fields__


class Labeller:
    def __init__(self, weights: Path, issues: Mapping[str, int] | None = None) -> None:
        self._issues = issues or lexicons.own_issues()
        self._tagger = Tagger(weights)
        self._factuality = Factuality(weights)

    def label(self, texts: Mapping[int, str], terms: Terms) -> dict[int, Inl]:
        """Label sentences by their place in a debate, and add their terms to the debate's."""
        tagged = self.note(texts, terms)
        labels = {}
        for (place, text), factual in zip(
            texts.items(), self._factuality.predict(tagged), strict=True
        ):
            spoken = words(text)
            labels[place] = Inl(
                factuality=int(factual),
                opinion=int(not factual),
                controversy=lexicons.controversy(spoken, self._issues),
                emotion=round(lexicons.emotion(spoken), 3),
                technicality=round(terms.repeated(place) / max(len(spoken), 1), 3),
            )
        terms.keep_recent(max(texts))
        return labels

    def note(self, texts: Mapping[int, str], terms: Terms) -> list[Tagged]:
        tagged = self._tagger.tag(texts.values())
        for place, sentence in zip(texts, tagged, strict=True):
            terms.note(place, sentence)
        return tagged


def inl_rows(labels: Sequence[Inl]) -> NDArray[np.float32]:
    return np.array(list(map(astuple, labels)), np.float32)
