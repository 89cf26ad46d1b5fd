"""A linear model over TF-IDF words and word pairs. It knows the wording of oft-checked claims."""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.sparse import csr_array

from debate_monitor.models.text import words

BUCKETS = 2**18


def counts(texts: Sequence[str]) -> csr_array:
    """One row for each text. Phrases are hashed, so no vocabulary is kept."""
    rows, columns = [], []
    for row, spoken in enumerate(map(words, texts)):
        for phrase in (*spoken, *map(" ".join, pairwise(spoken))):
            rows.append(row)
            columns.append(zlib.crc32(phrase.encode()) % BUCKETS)
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(texts), BUCKETS))


def weighted(counted: csr_array, rarity: NDArray[np.float16]) -> csr_array:
    """Sublinear term frequency times `rarity`, in rows of unit length."""
    rows = counted.copy()
    rows.data = (1 + np.log(rows.data)) * rarity[rows.indices]
    lengths = np.sqrt((rows * rows).sum(axis=1))
    rows.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(rows.indptr))
    return rows


class PhraseModel:
    def __init__(self, weights: Path) -> None:
        tensors = load_file(weights / "phrases.safetensors")
        self._rarity, self._weights = tensors["rarity"], tensors["weights"].astype(np.float64)

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Higher for a sentence worded like those that outlets picked."""
        return np.asarray(weighted(counts(texts), self._rarity) @ self._weights)
