"""What the check-worthiness networks learn from: each set's sentences, with the labels it has."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import torch
from torch import Tensor
from torch.nn import functional

from models.datasets import debates
from models.worthiness.network import WORTH_HEADS
from transcripts.roles import moderators

BATCH = 32
HEAD_WEIGHTS = {"checkable": 1.0, "factual": 0.5, "picked": 3.0, "covered": 1.0, "moderator": 0.3}
_USUAL_PICKS = 0.015


@dataclass(frozen=True)
class Example:
    """`pick_rate` is how much more of this event than usual was picked, in log odds.

    It is added to the "picked" logit in training, so that the network ranks lines within an event
    and gains nothing by recognising whose speech it is.
    """

    text: str
    labels: dict[str, float]
    pick_rate: float = 0.0


def load() -> Iterator[Example]:
    for debate in debates.claimbuster().training:
        for line in debate.lines:
            yield Example(line.text, {"checkable": line.worthy, "factual": bool(line.factual)})
    for transcript in debates.outlets().training:
        hosts = moderators((line.speaker, line.text) for line in transcript.lines)
        pick_rate = math.log(fmean(line.worthy for line in transcript.lines) / _USUAL_PICKS)
        for line in transcript.lines:
            labels = {"picked": line.worthy, "moderator": line.speaker in hosts}
            yield Example(line.text, dict(labels), pick_rate)
    for transcript in debates.claimrank():
        for line in transcript.lines:
            yield Example(line.text, {"covered": line.worthy})


def batches(taught: Sequence[Example], shuffler: random.Random, blur: float) -> list[list[Example]]:
    """Sorted by length within a factor of `blur`: a batch of short lines has no positives."""
    ordered = sorted(
        taught, key=lambda example: len(example.text) * blur ** shuffler.uniform(-1, 1)
    )
    groups = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    shuffler.shuffle(groups)
    return groups


def loss(logits: Tensor, batch: Sequence[Example]) -> Tensor:
    def table(rows: list[list[float]]) -> Tensor:
        return torch.tensor(rows, dtype=torch.float32, device=logits.device)

    offsets = table([[one.pick_rate * (head == "picked") for head in WORTH_HEADS] for one in batch])
    targets = table([[one.labels.get(head, 0) for head in WORTH_HEADS] for one in batch])
    weights = table([[HEAD_WEIGHTS[h] * (h in one.labels) for h in WORTH_HEADS] for one in batch])
    return functional.binary_cross_entropy_with_logits(logits.float() + offsets, targets, weights)
