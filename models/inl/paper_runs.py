"""The INL paper's three runs, with scikit-learn's defaults of 2018 and the classes balanced."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import SVC

from models.datasets import debates
from models.datasets.debates import Transcript
from models.evaluation import transcripts
from models.inl.label import Labeller, inl_rows


def table(
    labeller: Labeller, group: Sequence[Transcript]
) -> tuple[NDArray[np.float32], list[bool]]:
    rows = [inl_rows(transcripts.labelled(labeller, transcripts.heard(t)[1])) for t in group]
    return np.concatenate(rows), [line.worthy for t in group for line in t.lines]


def fitted_runs(labeller: Labeller, balanced: bool = True) -> dict[str, Any]:
    settings = {"class_weight": "balanced" if balanced else None, "random_state": 0}
    runs = {
        "inl-rbf": SVC(kernel="rbf", gamma="auto", **settings),
        "inl-linear": SVC(kernel="linear", **settings),
        "inl-forest": RandomForestClassifier(10, **settings),
    }
    rows, worthy = table(labeller, debates.training_2018())
    return {name: run.fit(rows, np.array(worthy, int)) for name, run in runs.items()}
