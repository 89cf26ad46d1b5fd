"""Trains Transformer-XH: evidence from PolitiHop, and verdicts from the archive."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from models.runtime import packing
from models.runtime.hub import MINILM
from models.training.loop import SEED, fit
from models.training.tensors import arguments
from models.verifier import politihop
from models.verifier.case import Case, pack_cases
from models.verifier.network import TransformerXH
from models.verifier.reading import EVIDENCE_SENTENCES
from models.verifier.rulings import Ruling
from models.verifier.selection import NODES, SentenceSelector, likeliest
from records.factchecks import LABELS

_RULING_NODES, _CLOSING_NODES = 7, 3
_SHUFFLED_SHARE = 0.15


@dataclass(frozen=True)
class Recipe:
    """An epoch is a pass over PolitiHop. The `articles` are spread over all of them."""

    hops: int
    epochs: int
    articles: int


@dataclass(frozen=True)
class Example:
    case: Case
    nodes: Sequence[int]
    shares: Sequence[float]
    evidence: frozenset[int] = frozenset()


def train(
    recipe: Recipe,
    rulings: Sequence[Ruling],
    selector: SentenceSelector,
    checkpoint: Path,
    device: str,
) -> TransformerXH:
    torch.manual_seed(SEED)
    network = TransformerXH(recipe.hops).to(device)
    tokenizer = MINILM.tokenizer(packing.NODE_TOKENS)
    validation = politihop.claims("valid")

    def read(examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        cases, picks = [e.case for e in examples], [e.nodes for e in examples]
        return network(*arguments(pack_cases(tokenizer, cases, picks), device))

    def loss(batch: list[Example]) -> Tensor:
        """The first example is PolitiHop's. Beside the archive's, it teaches only evidence.

        It has the most nodes and is nearly always false: with its verdict, the network learns that
        a long article means false.
        """
        importance, verdicts = read(batch)
        chosen = [float(number in batch[0].evidence) for number in batch[0].nodes]
        on_evidence = functional.binary_cross_entropy_with_logits(
            importance[: len(chosen)], torch.tensor(chosen, device=device)
        )
        judged = slice(min(1, len(batch) - 1), None)
        targets = torch.tensor([example.shares for example in batch[judged]], device=device)
        surprise = -verdicts[judged].float().clamp(min=1e-6).log()
        return on_evidence + (targets * surprise).sum(-1).mean()

    def validate() -> float:
        labels, evidence = [], []
        for example in (_annotated(claim, selector) for claim in validation):
            importance, verdicts = read([example])
            labels.append(LABELS[int(verdicts.argmax())])
            evidence.append(
                [example.nodes[at] for at in importance.argsort()[-EVIDENCE_SENTENCES:]]
            )
        measures = politihop.measures(validation, labels, evidence)
        # Sixteen validation claims are not false, which makes label F1 the noisier of the two.
        return (3 * measures["Evidence F1"] + measures["Label F1"]) / 4

    fit(
        network,
        _batches(recipe, rulings, selector),
        loss,
        validate,
        rate=lambda name: 2e-4 if name.startswith("hops.") else 1e-3,
        rounds=recipe.epochs,
        checkpoint=checkpoint,
    )
    return network.cpu()


def _annotated(
    claim: politihop.Claim, selector: SentenceSelector, shuffled: bool = False
) -> Example:
    case = Case(claim.case.claim, claim.case.sentences, shuffled)
    shares = [float(label == claim.label) for label in LABELS]
    nodes = likeliest(selector.importance(case), NODES)
    return Example(case, nodes, shares, frozenset(claim.evidence))


def _ruled(ruling: Ruling, selector: SentenceSelector) -> Example:
    importance = selector.importance(ruling.case)
    importance[-_CLOSING_NODES:] = importance.max() + 1
    return Example(ruling.case, likeliest(importance, _RULING_NODES), ruling.shares)


def _batches(
    recipe: Recipe, rulings: Sequence[Ruling], selector: SentenceSelector
) -> list[list[Example]]:
    shuffler, claims = random.Random(SEED), politihop.training()
    steps = [claim for _ in range(recipe.epochs) for claim in shuffler.sample(claims, len(claims))]
    ruled = [_ruled(ruling, selector) for ruling in rulings[: recipe.articles]]
    return [
        [_annotated(claim, selector, shuffler.random() < _SHUFFLED_SHARE), *ruled[at :: len(steps)]]
        for at, claim in enumerate(steps)
    ]
