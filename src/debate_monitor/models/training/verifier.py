"""Trains Transformer-XH: evidence from PolitiHop, and verdicts from the archive."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from debate_monitor.models import packing
from debate_monitor.models.archive.article import reasoning
from debate_monitor.models.datasets import politihop
from debate_monitor.models.datasets.rulings import rulings
from debate_monitor.models.evaluation.metrics import politihop_measures
from debate_monitor.models.hub import MINILM
from debate_monitor.models.networks.tensors import arguments
from debate_monitor.models.networks.transformer_xh import TransformerXH
from debate_monitor.models.packing import Case
from debate_monitor.models.text import fingerprint
from debate_monitor.models.training.loop import SEED, fit
from debate_monitor.models.verifier import EVIDENCE_SENTENCES
from debate_monitor.records.factchecks import LABELS

EPOCHS = 4
RULINGS_PER_STEP = 12
_CLOSING_NODES, _EARLIER_NODES = 7, 1
# How PolitiHop's annotators labelled the training claims that have each published rating.
_TARGETS = {
    "pants-fire": (1.0, 0.0, 0.0),
    "false": (1.0, 0.0, 0.0),
    "barely-true": (0.7, 0.3, 0.0),
    "half-true": (0.0, 1.0, 0.0),
    "mostly-true": (0.0, 0.5, 0.5),
    "true": (0.0, 0.0, 1.0),
}
_SAMPLING = {"pants-fire": 0.5, "false": 0.6, "barely-true": 0.5, "mostly-true": 0.6}


@dataclass(frozen=True)
class Example:
    case: Case
    nodes: Sequence[int]
    target: Sequence[float] = ()
    evidence: frozenset[int] = frozenset()


def train(checkpoint: Path, device: str) -> TransformerXH:
    torch.manual_seed(SEED)
    network = TransformerXH().to(device)
    tokenizer = MINILM.tokenizer(packing.NODE_TOKENS)
    validation = politihop.claims("valid")

    def read(examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        cases, picks = [e.case for e in examples], [e.nodes for e in examples]
        return network(*arguments(packing.pack_cases(tokenizer, cases, picks), device))

    def loss(batch: list[Example]) -> Tensor:
        """The first example is PolitiHop's, and teaches only evidence.

        It is also the only whole article, and nearly always false: with its verdict, the network
        learns that a long article means false.
        """
        importance, verdicts = read(batch)
        chosen = [float(number in batch[0].evidence) for number in batch[0].nodes]
        on_evidence = functional.binary_cross_entropy_with_logits(
            importance[: len(chosen)], torch.tensor(chosen, device=device)
        )
        targets = torch.tensor([example.target for example in batch[1:]], device=device)
        return on_evidence - (targets * verdicts[1:].float().clamp(min=1e-6).log()).sum(-1).mean()

    def validate() -> float:
        results = [read([_annotated(claim)]) for claim in validation]
        measures = politihop_measures(
            validation,
            [LABELS[int(verdicts.argmax())] for _, verdicts in results],
            [scores.argsort()[-EVIDENCE_SENTENCES:].tolist() for scores, _ in results],
        )
        # Sixteen validation claims are not false, which makes label F1 the noisier of the two.
        return (3 * measures["Evidence F1"] + measures["Label F1"]) / 4

    fit(
        network,
        _batches(random.Random(SEED)),
        loss,
        validate,
        rate=lambda name: 2e-4 if name.startswith("hops.") else 1e-3,
        rounds=EPOCHS,
        checkpoint=checkpoint,
    )
    return network.cpu()


def politihop_training() -> list[politihop.Claim]:
    """The training claims, less those that are also in the validation or test set."""
    reserved = {fingerprint(c.text) for c in politihop.claims("test") + politihop.claims("valid")}
    return [c for c in politihop.claims("train") if fingerprint(c.text) not in reserved]


def _annotated(claim: politihop.Claim) -> Example:
    return Example(
        Case(claim.text, claim.speaker, claim.sentences),
        range(len(claim.sentences)),
        evidence=frozenset(claim.evidence),
    )


def _batches(shuffler: random.Random) -> list[list[Example]]:
    claims = politihop_training()
    checks = [c for c in rulings().training if shuffler.random() < _SAMPLING.get(c.rating, 1)]
    speakers = [check.speaker for check in checks]

    def ruling() -> Example:
        while len(sentences := reasoning((check := checks.pop()).text)) < 10:
            continue
        closing = range(len(sentences) - _CLOSING_NODES, len(sentences))
        nodes = [*shuffler.sample(range(closing.start), _EARLIER_NODES), *closing]
        return Example(Case(check.claim, check.speaker, sentences), nodes, _TARGETS[check.rating])

    def renamed(example: Example) -> Example:
        """Who made a claim must not decide its verdict, so most names are swapped at random."""
        if shuffler.random() < 0.25:
            return example
        return replace(example, case=replace(example.case, speaker=shuffler.choice(speakers)))

    return [
        [renamed(e) for e in (_annotated(claim), *(ruling() for _ in range(RULINGS_PER_STEP)))]
        for _ in range(EPOCHS)
        for claim in shuffler.sample(claims, len(claims))
    ]
