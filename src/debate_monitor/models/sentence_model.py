"""Serves a network that reads one sentence at a time."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from debate_monitor.models import packing
from debate_monitor.models.hub import MINILM
from debate_monitor.models.runtime import WEIGHTS, Device, Model

Rows = NDArray[np.float32]
_TOKENS_PER_RUN = 768


class SentenceModel:
    def __init__(self, graph: Path, device: Device) -> None:
        self._model = Model(graph, MINILM, device)
        self._tokenizer = MINILM.tokenizer(packing.SENTENCE_TOKENS)
        self.name, self.device = self._model.name, self._model.device

    def __call__(self, texts: Sequence[str]) -> Rows:
        """One row for each of `texts`, of which there must be at least one."""
        encoded = self._tokenizer.encode_batch_fast(list(texts))
        groups = list(packing.by_length(encoded, _TOKENS_PER_RUN))
        rows = [self._model(packing.pack([encoded[at] for at in group]))[0] for group in groups]
        return np.concatenate(rows)[np.argsort(np.concatenate(groups))]


def embedder(device: Device) -> SentenceModel:
    """all-MiniLM-L6-v2's sentence vectors, of unit length."""
    return SentenceModel(WEIGHTS / "embedding.onnx", device)
