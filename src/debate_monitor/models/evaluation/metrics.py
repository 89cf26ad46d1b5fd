"""The measures that the CheckThat! labs and the PolitiHop paper report."""

from collections.abc import Collection, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import f1_score

from debate_monitor.models.datasets.politihop import Chain, Claim
from debate_monitor.records.factchecks import LABELS, Label


def average_precision(worthy: Sequence[bool], scores: ArrayLike) -> float:
    """Of one transcript. Lines with equal scores keep their order."""
    ranked = np.asarray(worthy)[np.argsort(-np.asarray(scores), kind="stable")]
    ranks = np.flatnonzero(ranked) + 1
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks)) if len(ranks) else 0.0


def politihop_measures(
    claims: Sequence[Claim], labels: Sequence[Label], evidence: Sequence[Collection[int]]
) -> dict[str, float]:
    """In percent. The authors' scorer, and so their table, tests only each claim's last chain."""
    rows = list(zip(claims, labels, map(set, evidence), strict=True))
    hits = [(len(c.evidence & chosen), len(chosen), len(c.evidence)) for c, _, chosen in rows]
    gold = [claim.label for claim in claims]
    shares = {
        "Label F1": f1_score(gold, labels, labels=LABELS, average="macro", zero_division=0),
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
