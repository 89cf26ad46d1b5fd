"""Adapts the inference model to real pairs of a sentence and a claim, and to altered ones."""

import random
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import torch
from sklearn.metrics import average_precision_score
from torch import Tensor
from torch.nn import functional

from models.matcher.data import links
from models.matcher.network import EntailmentNetwork
from models.matcher.statement import Statement
from models.runtime import packing
from models.runtime.hub import NLI
from models.training.loop import SEED, fit
from models.training.tensors import trained

EPOCHS = 4
BATCH = 16
_UNPUNCTUATED_SHARE = 0.2
_PADDED_SHARE = 0.25
# Speech wraps a claim in words that change nothing.
_OPENINGS = "And|Look,|But|You know,|By the way,|The fact is,|Folks,|Number two,|Well,".split("|")
_CLOSINGS = "think about that|and you know it|by the way|believe me|plain and simple".split("|")
_SMALL_WORDS = re.compile(r"\b(?:[Tt]he|that|has(?= \w+ed)|have(?= \w+ed)) ")

type Example = tuple[str, str, str]


def train(checkpoints: Path, device: str) -> EntailmentNetwork:
    """The mean of two runs: one misses word-for-word repeats, and one takes more near misses."""
    strict = _train(checkpoints / "entailment-strict.pt", device, recombine=False)
    lenient = _train(checkpoints / "entailment-lenient.pt", device, recombine=True)
    with torch.no_grad():
        for one, other in zip(trained(strict).values(), trained(lenient).values(), strict=True):
            one.lerp_(other, 0.5)
    return strict


def _train(checkpoint: Path, device: str, recombine: bool) -> EntailmentNetwork:
    torch.manual_seed(SEED)
    network = EntailmentNetwork().to(device)
    tokenizer = NLI.tokenizer(packing.PAIR_TOKENS)
    pairs = links.model_labelled() + links.model_written()
    validation = sorted((_example(pair) for pair in pairs if pair.is_validation), key=_length)

    def logits(batch: list[Example]) -> Tensor:
        tokens = packing.pad_pairs(tokenizer, [(said, claim) for said, claim, _ in batch])
        return network(torch.from_numpy(tokens).to(device))

    def targets(batch: list[Example]) -> Tensor:
        answers = [(label != "none", label == "same") for _, _, label in batch]
        return torch.tensor(answers, dtype=torch.float32, device=device)

    def loss(batch: list[Example]) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits(batch), targets(batch))

    def validate() -> float:
        starts = range(0, len(validation), BATCH)
        scores = torch.cat([logits(validation[at : at + BATCH]) for at in starts]).cpu()
        return float(average_precision_score(targets(validation)[:, 1].cpu(), scores[:, 1]))

    examples = [_example(pair) for pair in pairs if not pair.is_validation]
    written = [_example(pair) for pair in links.model_written() if not pair.is_validation]
    batches = list(_batches(examples, written if recombine else [], random.Random(SEED)))
    fit(network, batches, loss, validate, rate=lambda _: 5e-4, rounds=EPOCHS, checkpoint=checkpoint)
    return network.cpu()


def _example(pair: links.Labelled) -> Example:
    spoken = Statement(pair.spoken.text, pair.spoken.speaker)
    checked = Statement.checked(pair.check.claim, pair.check.speaker)
    return (*spoken.beside(checked), pair.label)


def _length(example: Example) -> int:
    return len(example[0]) + len(example[1])


def _recombined(written: list[Example], shuffler: random.Random) -> Iterator[Example]:
    """Near misses are small edits of their claim. Without these, so is nothing else."""
    for claim, group in groupby(written, key=lambda example: example[1]):
        lines = list(group)
        same = [said for said, _, label in lines if label == "same"] or [claim]
        missed = [said for said, _, label in lines if label != "same"] or [claim]
        for text in (claim, shuffler.choice(missed), shuffler.choice(same)):
            yield _SMALL_WORDS.sub(lambda word: shuffler.choice([word[0], ""]), text), text, "same"
        yield claim, shuffler.choice(same), "same"
        if missed != [claim]:
            yield shuffler.choice(missed), shuffler.choice(same), "related"


def _batches(
    examples: list[Example], written: list[Example], shuffler: random.Random
) -> Iterator[list[Example]]:
    def spoken(text: str) -> str:
        if shuffler.random() < _PADDED_SHARE:
            text = f"{shuffler.choice(_OPENINGS)} {text}"
        if shuffler.random() < _PADDED_SHARE / 2 and text.endswith("."):
            text = f"{text[:-1]}, {shuffler.choice(_CLOSINGS)}."
        bare = shuffler.random() < _UNPUNCTUATED_SHARE
        return re.sub(r"[,.;:!](?!\d)", "", text) if bare else text

    for _ in range(EPOCHS):
        everything = [*examples, *_recombined(written, shuffler)]
        varied = [(spoken(said), claim, label) for said, claim, label in everything]
        varied.sort(key=lambda example: _length(example) * shuffler.uniform(0.8, 1.25))
        batches = [varied[at : at + BATCH] for at in range(0, len(varied), BATCH)]
        yield from shuffler.sample(batches, len(batches))
