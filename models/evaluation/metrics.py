"""The measures that the CheckThat! labs and the PolitiHop paper report."""

from collections.abc import Collection, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from models.verifier.politihop import Chain, Claim
from records.factchecks import LABELS, Label


def ranking_measures(worthy: Sequence[bool], scores: ArrayLike) -> tuple[float, float, float]:
    """Of one transcript: average precision, reciprocal rank, and precision at 1.

    Lines with equal scores keep their order.
    """
    ranks = 1 + np.flatnonzero(np.asarray(worthy)[np.argsort(-np.asarray(scores), kind="stable")])
    if not len(ranks):
        return 0, 0, 0
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks)), 1 / ranks[0], float(ranks[0] == 1)


def average_precision(worthy: Sequence[bool], scores: ArrayLike) -> float:
    return ranking_measures(worthy, scores)[0]


def f1(pairs: Sequence[tuple[bool, bool]]) -> float:
    """Of pairs of the right answer and the one given."""
    return 2 * sum(map(all, pairs)) / max(1, sum(map(sum, pairs)))


def calibration_error(sureness: ArrayLike, right: ArrayLike) -> float:
    """The mean gap between a probability and how often it is right, over five equal groups."""
    groups = np.array_split((np.asarray(sureness) - right)[np.argsort(sureness)], 5)
    return fmean(abs(group.mean()) for group in groups)


def politihop_measures(
    claims: Sequence[Claim], labels: Sequence[Label], evidence: Sequence[Collection[int]]
) -> dict[str, float]:
    """In percent. The authors' scorer, and so their table, tests only each claim's last chain."""
    rows = list(zip(claims, labels, map(set, evidence), strict=True))
    hits = [(len(c.evidence & chosen), len(chosen), len(c.evidence)) for c, _, chosen in rows]
    shares = {
        "Label F1": fmean(
            f1([(c.label == each, label == each) for c, label, _ in rows]) for each in LABELS
        ),
        "Accuracy": fmean(claim.label == label for claim, label, _ in rows),
        "Evidence F1": fmean(2 * hit / (chosen + wanted) for hit, chosen, wanted in hits),
        "Evidence precision": fmean(hit / chosen for hit, chosen, _ in hits),
        "FEVER, last chain": fmean(
            claim.label == label and _covers(chosen, claim.chains[-1:])
            for claim, label, chosen in rows
        ),
        "FEVER, any chain": fmean(
            claim.label == label and _covers(chosen, claim.chains) for claim, label, chosen in rows
        ),
    }
    return {name: 100 * float(share) for name, share in shares.items()}


def _covers(chosen: set[int], chains: Sequence[Chain]) -> bool:
    return any(all(link & chosen for link in chain) for chain in chains)
