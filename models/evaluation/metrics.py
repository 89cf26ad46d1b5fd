"""The measures that the CheckThat! labs report, and calibration."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike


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
