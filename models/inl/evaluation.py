"""The INL paper's runs on its own test set, the seven transcripts of CheckThat! 2018."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from models.datasets import debates, sources
from models.evaluation import transcripts
from models.evaluation.metrics import ranking_measures
from models.evaluation.tables import mean, table
from models.inl import lexicons, paper_runs
from models.inl.label import Labeller
from models.linear import fitted
from models.runtime.serving import Device
from models.worthiness.scorer import Scorer
from records.formats import ScorerName

# Agez et al. (2018): MAP, MRR and P@1.
_PAPER: dict[ScorerName, str] = {
    "inl-rbf": "0.063, 0.378, 0.286",
    "inl-linear": "0.089, 0.484, 0.429",
    "inl-forest": "0.075, 0.220, 0.000",
}


def report(device: Device, weights: Path) -> Iterator[str]:
    tested = debates.held_out()["2018"]

    def measured(scores: Sequence[ArrayLike]) -> list[str]:
        each = zip(tested, scores, strict=True)
        rows = [ranking_measures([line.worthy for line in t.lines], s) for t, s in each]
        return [mean(column) for column in zip(*rows, strict=True)]

    rows = {}
    for name, published in _PAPER.items():
        scorer = Scorer(device, name, weights)
        results = [scorer.score(transcripts.event_of(t), *transcripts.heard(t)) for t in tested]
        rows[str(name)] = [*measured([[r.worthiness for r in run] for run in results]), published]
    listed = sources.file("kedrisse/CheckThat-RNCC", "*").read_text("utf-8", errors="replace")
    theirs = Labeller(weights, lexicons.numbered([name] for name in listed.splitlines()))
    tables = [paper_runs.table(theirs, [transcript])[0] for transcript in tested]
    for name_, run in paper_runs.fitted_runs(theirs, balanced=False).items():
        judge = getattr(run, "decision_function", None) or (
            lambda x, r=run: r.predict_proba(x)[:, 1]
        )
        rows[f"{name_}, their list, unbalanced"] = [*measured(list(map(judge, tables))), ""]
    shuffler = np.random.default_rng(0)
    rows["Random"] = [*measured([shuffler.random(len(t.lines)) for t in tested]), ""]
    yield table(["CheckThat! 2018", "MAP", "MRR", "P@1", "The paper"], rows)
    linear = fitted(weights / "inl.toml")["inl-linear"]["weights"]
    yield table(["The linear SVM", *linear], {"Weight": [f"{w:.2f}" for w in linear.values()]})
