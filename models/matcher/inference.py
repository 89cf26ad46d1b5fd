"""Serves the network that reads a sentence beside a claim."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from models.matcher.statement import Statement
from models.runtime import packing
from models.runtime.hub import NLI
from models.runtime.serving import Device, Model
from records.folders import WEIGHTS


class Logits(NamedTuple):
    """That the two are on one matter, and that the sentence asserts the claim."""

    related: float
    asserts: float


class Inference:
    def __init__(self, device: Device, weights: Path = WEIGHTS) -> None:
        self._model = Model(weights / "entailment.onnx", NLI, device, "int8")
        self._tokenizer = NLI.tokenizer(packing.PAIR_TOKENS)
        self._remembered = lru_cache(maxsize=4096)(self._read)
        self._read("Ready.", "Ready.")  # A GPU that cannot work fails now.

    def predict(self, spoken: Statement, claim: Statement) -> Logits:
        return self._remembered(*spoken.beside(claim))

    def _read(self, said: str, claim: str) -> Logits:
        tokens = packing.pad_pairs(self._tokenizer, [(said, claim)])
        return Logits(*self._model.run({"tokens": tokens})[0][0].tolist())


def shared_inference(device: Device, weights: Path = WEIGHTS) -> Inference:
    """The stages of one process share it: it is our largest model."""
    return _shipped(device) if weights == WEIGHTS else Inference(device, weights)


_shipped = cache(Inference)
