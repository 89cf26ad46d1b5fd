"""A small spaCy part-of-speech tagger. It sees only lower case, so capitals cannot sway it."""

from collections.abc import Iterable
from pathlib import Path

import spacy

Tagged = list[tuple[str, str]]  # Each token and its Penn Treebank tag.


class Tagger:
    def __init__(self, weights: Path) -> None:
        self._nlp = spacy.load(weights / "tagger")

    def __call__(self, texts: Iterable[str]) -> list[Tagged]:
        documents = self._nlp.pipe(text.lower() for text in texts)
        return [[(token.text, token.tag_) for token in document] for document in documents]
