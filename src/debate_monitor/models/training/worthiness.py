"""Trains the check-worthiness network and the phrase model."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn import functional

from debate_monitor.models import packing, phrases
from debate_monitor.models.datasets import debates
from debate_monitor.models.datasets.debates import Transcript
from debate_monitor.models.evaluation.metrics import average_precision
from debate_monitor.models.hub import MINILM
from debate_monitor.models.networks.sentence import WorthinessNetwork
from debate_monitor.models.networks.tensors import arguments
from debate_monitor.models.roles import moderators
from debate_monitor.models.text import words
from debate_monitor.models.training.loop import SEED, fit

ROUNDS = 3
BATCH = 32
COVERED = 0.5  # Nine outlets together check ten times as many lines as one does.
UNPUNCTUATED_SHARE = 0.15
UNKNOWN = -1.0
CHECKABLE = 0

Example = tuple[str, tuple[float, float, float]]


def train(checkpoint: Path, device: str) -> WorthinessNetwork:
    torch.manual_seed(SEED)
    network = WorthinessNetwork().to(device)
    tokenizer = MINILM.tokenizer(packing.SENTENCE_TOKENS)
    head_weights = torch.tensor([1.0, 4.0, 0.3], device=device)

    def logits(texts: list[str]) -> Tensor:
        return network(*arguments(packing.pack(tokenizer.encode_batch(texts)), device))

    def loss(batch: list[Example]) -> Tensor:
        targets = torch.tensor([labels for _, labels in batch], device=device)
        weights = head_weights * (targets != UNKNOWN)
        return functional.binary_cross_entropy_with_logits(
            logits([text for text, _ in batch]), targets.clamp(min=0), weights
        )

    def validate() -> float:
        truth = [line for debate in debates.claimbuster().validation for line in debate.lines]
        texts = [line.text for line in truth]
        scores = torch.cat([logits(texts[at : at + BATCH]) for at in range(0, len(texts), BATCH)])
        return average_precision([line.worthy for line in truth], scores[:, CHECKABLE].cpu())

    fit(
        network,
        _batches(random.Random(SEED)),
        loss,
        validate,
        rate=lambda _: 8e-4,
        rounds=ROUNDS,
        checkpoint=checkpoint,
    )
    return network.cpu()


def train_phrases(weights: Path) -> None:
    lines = [line for transcript in _outlets() + debates.claimrank() for line in transcript.lines]
    counted = phrases.counts([line.text for line in lines])
    seen = (counted > 0).sum(axis=0)
    rarity = np.where(seen > 1, 1 + np.log((1 + len(lines)) / (1 + seen)), 0).astype(np.float16)
    model = LogisticRegression(class_weight="balanced", max_iter=300)
    model.fit(phrases.weighted(counted, rarity), [line.worthy for line in lines])
    tensors = {"rarity": rarity, "weights": model.coef_[0].astype(np.float16)}
    save_file(tensors, weights / "phrases.safetensors")


def _outlets() -> list[Transcript]:
    """The settings were chosen on the validation transcripts. The final fit learns them too."""
    return debates.outlets().training + debates.outlets().validation


def _examples() -> Iterator[Example]:
    for debate in debates.claimbuster().training:
        for line in debate.lines:
            yield line.text, (line.worthy, UNKNOWN, UNKNOWN)
    for transcript in _outlets():
        hosts = moderators((line.speaker, line.text) for line in transcript.lines)
        for line in transcript.lines:
            yield line.text, (UNKNOWN, line.worthy, line.speaker in hosts)
    for transcript in debates.claimrank():
        for line in transcript.lines:
            yield line.text, (UNKNOWN, COVERED * line.worthy, UNKNOWN)


def _batches(shuffler: random.Random) -> list[list[Example]]:
    examples = [
        (" ".join(words(text)) if shuffler.random() < UNPUNCTUATED_SHARE else text, labels)
        for text, labels in _examples()
    ]
    # Roughly sorted by length: quicker, but a batch of short lines alone would have no positives.
    examples.sort(key=lambda example: len(example[0]) * shuffler.uniform(0.3, 3))
    batches = [examples[at : at + BATCH] for at in range(0, len(examples), BATCH)]
    shuffler.shuffle(batches)
    return batches
