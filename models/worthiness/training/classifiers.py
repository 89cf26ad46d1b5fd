"""Trains the INL paper's three classifiers on its own three debates, and exports them."""

import warnings
from pathlib import Path

import numpy as np
from skl2onnx import to_onnx
from skl2onnx.common.data_types import FloatTensorType

from models.datasets import debates
from models.inl import paper_runs
from models.inl.label import INL, Labeller
from models.runtime.serving import on_cpu
from models.training.calibration import FLAGGED_SHARE, logistic, save
from models.worthiness.classifiers import scores
from models.worthiness.familiarity import DECIMALS


def train(weights: Path) -> None:
    """Their scores are scaled to the probability of a pick in those debates."""
    labeller = Labeller(weights)
    taught, worthy = paper_runs.table(labeller, debates.training_2018())
    said, _ = paper_runs.table(labeller, debates.outlets().validation)
    numbers: dict[str, dict[str, object]] = {}
    for name, model in paper_runs.fitted_runs(labeller).items():
        inputs = [("inl", FloatTensorType([None, len(INL)]))]
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            graph = to_onnx(model, initial_types=inputs, options={"zipmap": False}, name=name)
        (weights / f"{name}.onnx").write_bytes(graph.SerializeToString())
        session = on_cpu(weights / f"{name}.onnx")
        scale = logistic(scores(session, taught), worthy)
        # Many sentences have the same five features, so the threshold lies just above a tie.
        given = scale.probability(scores(session, said)).round(DECIMALS)
        threshold = given[given > np.quantile(given, 1 - FLAGGED_SHARE)].min()
        numbers[name] = {"threshold": float(threshold), "scale": scale.dump(["score"])}
        if name == "inl-linear":
            numbers[name]["weights"] = dict(zip(INL, model.coef_[0].round(4).tolist(), strict=True))
    save(numbers, weights / "inl.toml")
