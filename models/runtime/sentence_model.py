"""Serves a network that reads one sentence at a time."""

from collections.abc import Sequence
from itertools import batched
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding

from models.runtime import packing
from models.runtime.building import Precision
from models.runtime.hub import MINILM
from models.runtime.serving import Device, Model, pool

type Rows = NDArray[np.float32]
_TEXTS_ON_GPU = 80


class SentenceModel:
    """On the CPU each text has a run of its own, so its result cannot depend on its batch."""

    def __init__(self, graph: Path, device: Device, precision: Precision = "float32") -> None:
        self.model = Model(graph, MINILM, device, precision)
        self._tokenizer = MINILM.tokenizer(packing.SENTENCE_TOKENS)
        self.run(["Ready."])  # A GPU that cannot work fails now, and not on the first sentence.

    def run(self, texts: Sequence[str]) -> Rows:
        """One row for each of `texts`, of which there must be at least one."""
        size = _TEXTS_ON_GPU if self.model.on_gpu else 1
        groups = list(batched(map(self._tokenizer.encode, texts), size))
        return np.concatenate([*(pool.map if len(groups) > 1 else map)(self._run, groups)])

    def _run(self, group: Sequence[Encoding]) -> Rows:
        return self.model.run(packing.pack(group))[0]
