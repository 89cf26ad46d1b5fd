"""Fact or opinion, from a sentence's part-of-speech tags alone."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from models.inl.technicality import Tagged

# Punctuation is left out: it tells the two training sets apart, and captions often lack it.
TAGS = """
    CC CD DT EX IN JJ JJR JJS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP TO UH
    VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB
""".split()
_COLUMNS = {tag: column for column, tag in enumerate(TAGS)}


def tag_shares(sentences: Sequence[Tagged]) -> NDArray[np.float32]:
    """Shares rather than counts, or the classifier would learn that facts are longer."""
    counts = np.zeros((len(sentences), len(TAGS)), np.float32)
    for row, sentence in zip(counts, sentences, strict=True):
        np.add.at(row, [_COLUMNS[tag] for _, tag in sentence if tag in _COLUMNS], 1)
    counts /= np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return counts


class Factuality:
    """The weights of a scikit-learn `MLPClassifier`, kept as tensors instead of a pickle."""

    def __init__(self, weights: Path) -> None:
        tensors = load_file(weights / "factuality.safetensors")
        layers = range(len(tensors) // 2)
        self._layers = [(tensors[f"weight.{at}"], tensors[f"bias.{at}"]) for at in layers]

    def predict(self, sentences: Sequence[Tagged]) -> list[bool]:
        rows = tag_shares(sentences)
        for weight, bias in self._layers:
            rows = np.maximum(rows @ weight + bias, 0)
        return [bool(logit > 0) for logit in rows[:, 0]]
