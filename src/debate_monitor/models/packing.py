"""Turns text into the networks' inputs, for training and serving alike.

Tokens are packed end to end, so that no matrix product is spent on padding. Only attention
needs a rectangle: `grid` spreads the tokens over one, and `cells` gathers them back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

Inputs = dict[str, NDArray[Any]]

SENTENCE_TOKENS = 96
NODE_TOKENS = 112
PAIR_TOKENS = 128
PLACE_FEATURES = 4


@dataclass(frozen=True)
class Case:
    """A claim, and the sentences of the article to judge it by."""

    claim: str
    speaker: str | None
    sentences: Sequence[str]


def pack(texts: Sequence[Encoding]) -> Inputs:
    lengths = np.array([len(text) for text in texts])
    filled = np.arange(lengths.max()) < lengths[:, None]
    grid = np.zeros(filled.shape, np.int64)
    grid[filled] = np.arange(lengths.sum())
    return {
        "tokens": np.concatenate([text.ids for text in texts], dtype=np.int64),
        "segments": np.concatenate([text.type_ids for text in texts], dtype=np.int64),
        "positions": filled.nonzero()[1].astype(np.int64),
        "grid": grid,
        "cells": np.flatnonzero(filled).astype(np.int64),
        "filled": filled.astype(np.float32),
    }


def pack_cases(
    tokenizer: Tokenizer, cases: Sequence[Case], picks: Sequence[Sequence[int]] | None = None
) -> Inputs:
    """One node for each sentence, or for each picked sentence, of each case."""
    picks = picks or [range(len(case.sentences)) for case in cases]
    pairs, places = [], []
    for case, numbers in zip(cases, picks, strict=True):
        claim = f"{case.speaker}: {case.claim}" if case.speaker else case.claim
        pairs += [(claim, case.sentences[number]) for number in numbers]
        places += [_place(number, len(case.sentences)) for number in numbers]
    members = np.repeat(np.eye(len(cases), dtype=np.float32), list(map(len, picks)), axis=1)
    nodes = pack(tokenizer.encode_batch_fast(pairs))
    return {**nodes, "places": np.array(places, np.float32), "members": members}


def pad_pairs(tokenizer: Tokenizer, pairs: Sequence[tuple[str, str]]) -> NDArray[np.int64]:
    """A row for each pair, in lower case: captions come in any case, and must read alike."""
    encoded = tokenizer.encode_batch_fast([(one.lower(), other.lower()) for one, other in pairs])
    rows = np.zeros((len(pairs), max(map(len, encoded))), np.int64)
    for row, pair in zip(rows, encoded, strict=True):
        row[: len(pair)] = pair.ids
    return rows


def by_length(texts: Sequence[Encoding], tokens: int) -> Iterator[list[int]]:
    """Group the indices of texts of like length, about `tokens` to a group."""
    group: list[int] = []
    for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
        if group and (len(group) + 1) * len(texts[index]) > tokens:
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def _place(number: int, count: int) -> tuple[float, ...]:
    from_end = count - 1 - number
    return (number + 0.5) / count, 1 / (1 + number), 1 / (1 + from_end), 0.88**from_end
