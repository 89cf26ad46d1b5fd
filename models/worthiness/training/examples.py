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
from models.runtime.packing import WORTH_HEADS
from transcripts.roles import moderators

BATCH = 32
HEAD_WEIGHTS = {"checkable": 1.0, "factual": 0.5, "picked": 3.0, "covered": 1.0, "moderator": 0.3}
_USUAL_PICKS = 0.015


@dataclass(frozen=True)
class Lesson:
    """`keenness` is how much more of this event than usual was picked, in log odds.

    It is added to the "picked" logit in training, so that the network ranks lines within an event
    and gains nothing by recognising whose speech it is.
    """

    text: str
    labels: dict[str, float]
    keenness: float = 0.0


def lessons() -> Iterator[Lesson]:
    for debate in debates.claimbuster().training:
        for line in debate.lines:
            yield Lesson(line.text, {"checkable": line.worthy, "factual": bool(line.factual)})
    for transcript in debates.outlets().training:
        hosts = moderators((line.speaker, line.text) for line in transcript.lines)
        keenness = math.log(fmean(line.worthy for line in transcript.lines) / _USUAL_PICKS)
        for line in transcript.lines:
            labels = {"picked": line.worthy, "moderator": line.speaker in hosts}
            yield Lesson(line.text, dict(labels), keenness)
    for transcript in debates.claimrank():
        for line in transcript.lines:
            yield Lesson(line.text, {"covered": line.worthy})


def batches(taught: Sequence[Lesson], shuffler: random.Random, blur: float) -> list[list[Lesson]]:
    """Sorted by length within a factor of `blur`: a batch of short lines has no positives."""
    ordered = sorted(taught, key=lambda lesson: len(lesson.text) * blur ** shuffler.uniform(-1, 1))
    groups = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    shuffler.shuffle(groups)
    return groups


def loss(logits: Tensor, batch: Sequence[Lesson]) -> Tensor:
    def table(rows: list[list[float]]) -> Tensor:
        return torch.tensor(rows, dtype=torch.float32, device=logits.device)

    offsets = table([[one.keenness * (head == "picked") for head in WORTH_HEADS] for one in batch])
    targets = table([[one.labels.get(head, 0) for head in WORTH_HEADS] for one in batch])
    weights = table([[HEAD_WEIGHTS[h] * (h in one.labels) for h in WORTH_HEADS] for one in batch])
    return functional.binary_cross_entropy_with_logits(logits.float() + offsets, targets, weights)
