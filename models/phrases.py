"""Linear models over TF-IDF words and word pairs."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from transcripts.text import words

type Keys = NDArray[np.uint32]
_MIX = np.uint32(0x9E3779B1)


def word_keys(spoken: Sequence[str]) -> Keys:
    return np.fromiter(map(zlib.crc32, map(str.encode, spoken)), np.uint32, len(spoken))


def pair_keys(single: Keys) -> Keys:
    return single[:-1] * _MIX + single[1:]


@dataclass(frozen=True)
class PhraseModel:
    """The known phrases by sorted hash, with how rare each is and its row of weights."""

    keys: Keys
    rarity: NDArray[np.float16]
    weights: NDArray[np.float16]

    def features(self, text: str) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The text's known phrases, and their sublinear TF-IDF values of unit length."""
        single = word_keys(words(text))
        keys, counts = np.unique(np.concatenate([single, pair_keys(single)]), return_counts=True)
        places = self.keys.searchsorted(keys) % len(self.keys)
        known = self.keys[places] == keys
        values = (1 + np.log(counts[known], dtype=np.float32)) * self.rarity[places[known]]
        return places[known], values / max(float(np.linalg.norm(values)), 1e-9)

    def score(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """A row of scores for each text."""
        rows = [values @ self.weights[places] for places, values in map(self.features, texts)]
        return np.array(rows, np.float64)


def load(path: Path) -> dict[str, PhraseModel]:
    tensors = load_file(path)
    return {
        name: PhraseModel(*(tensors[f"{name}.{part.name}"] for part in fields(PhraseModel)))
        for name in {key.partition(".")[0] for key in tensors}
    }


def save(models: Mapping[str, PhraseModel], path: Path) -> None:
    parts = [part.name for part in fields(PhraseModel)]
    tensors = {f"{name}.{p}": getattr(model, p) for name, model in models.items() for p in parts}
    save_file({name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}, path)
