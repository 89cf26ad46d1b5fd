"""The model that finds the ends of sentences in speech with no punctuation."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from records.folders import WEIGHTS
from transcripts.text import fingerprint

UNKNOWN = "?"
_CHUNK, _REACH = 2048, 8


@lru_cache(maxsize=100_000)
def spelling(word: str) -> str:
    """Only a figure's shape matters: a year, or else how many digits, up to three."""
    bare = fingerprint(word)
    if not bare[:1].isdigit():
        return bare
    return "1900" if re.fullmatch(r"(19|20)\d\d", word.rstrip(".,?!")) else "0" * min(len(bare), 3)


def numbered(words: Sequence[str], known: Mapping[str, int]) -> NDArray[np.int64]:
    """A rare word goes by its ending."""
    rare = known[UNKNOWN]
    numbers = (known.get(w, known.get("-" + w[-2:], rare)) for w in map(spelling, words))
    return np.fromiter(numbers, np.int64, len(words))


class BoundaryModel:
    """It needs nothing from the hub, so a producer's machine can be offline."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        listed = (weights / "boundaries.txt").read_text(encoding="utf-8").split()
        self._known = {word: number for number, word in enumerate(listed)}
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            weights / "boundaries.onnx", options, ["CPUExecutionProvider"]
        )

    def predict(self, words: Sequence[str]) -> list[float]:
        """For each word, the log odds that a sentence ends with it."""
        numbers, logits = numbered(words, self._known), list[float]()
        for start in range(0, len(words), _CHUNK):
            lead = min(start, _REACH)
            window = numbers[None, start - lead : start + _CHUNK + _REACH]
            logits += self._session.run(None, {"words": window})[0][0, lead:, 0][:_CHUNK].tolist()
        return logits
