"""A small spaCy part-of-speech tagger. It sees only lower case, so capitals cannot sway it."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from models.inl.technicality import Tagged


class Tagger:
    def __init__(self, weights: Path) -> None:
        self._nlp = _loaded(weights / "tagger")

    def tag(self, texts: Iterable[str]) -> list[Tagged]:
        documents = self._nlp.pipe(text.lower() for text in texts)
        return [[(token.text, token.tag_) for token in document] for document in documents]


def _loaded(folder: Path) -> Any:
    """spaCy imports PyTorch wherever that is installed, which costs 2 s and 400 MB for nothing."""
    modules: dict[str, Any] = sys.modules
    hidden = modules.setdefault("torch", None) is None
    try:
        import spacy
    finally:
        if hidden:
            del modules["torch"]
    return spacy.load(folder)
