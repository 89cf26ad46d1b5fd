"""Fits the phrase model, and the weights that join everything into one check-worthiness score."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from evidence.progress import track
from models import phrases
from models.datasets import debates
from models.datasets.debates import Transcript
from models.evaluation import transcripts
from models.inl.label import Labeller
from models.linear import Linear
from models.matcher import retrieval
from models.matcher.data import links
from models.training import vocabulary
from models.training.calibration import FLAGGED_SHARE, logistic, save
from models.worthiness.familiarity import unusual
from models.worthiness.ranking import FEATURES, Features

_PICKED_WEIGHT, _CLAIM_WEIGHT = 20.0, 0.3
_COLUMNS = (*FEATURES, "familiarity")
# These have seen the training transcripts' picks, so only validation can say what they are worth.
_TAUGHT = [_COLUMNS.index("picked"), _COLUMNS.index("phrases")]

type Table = NDArray[np.float64]


def train(weights: Path) -> None:
    outlets = debates.outlets()
    _train_phrases(outlets.training + debates.claimrank(), weights)
    features, index = Features("cpu", weights), retrieval.public_index("cpu")
    labeller = Labeller(weights)

    def table(transcript: Transcript) -> Table:
        _, batch = transcripts.heard(transcript)
        familiar = list(map(unusual, transcripts.familiarities(index, transcript)))
        return np.column_stack(
            [features.extract(batch, transcripts.labelled(labeller, batch)), familiar]
        )

    def tables(group: list[Transcript]) -> list[Table]:
        return list(map(table, track(group, "Scoring transcripts", len(group))))

    untaught = np.isin(range(len(_COLUMNS)), _TAUGHT, invert=True)
    first = _within([rows * untaught for rows in tables(outlets.training)], outlets.training, 10)
    parts = np.column_stack([first, *np.eye(len(_COLUMNS))[_TAUGHT]])
    validation = tables(outlets.validation)
    joined = parts @ _within([rows @ parts for rows in validation], outlets.validation, 30)

    crowd = debates.claimbuster_calibration()
    rows = np.concatenate(tables(crowd))
    worthy = [line.worthy for debate in crowd for line in debate.lines]
    scale = logistic(rows @ joined[:, None], worthy)
    ranking = Linear((scale.weights[0] * joined).tolist(), scale.bias)
    threshold = np.quantile(ranking.probability(np.concatenate(validation)), 1 - FLAGGED_SHARE)
    truth = [line for debate in debates.claimbuster().validation for line in debate.lines]
    checkable = [*rows[:, 0], *features.network.run([line.text for line in truth])[:, 0]]
    fitted = ranking.dump(_COLUMNS)
    numbers = {
        "threshold": round(float(threshold), 4),
        "checkable": _best_cut(checkable, worthy + [line.worthy for line in truth]),
        "familiarity": fitted.pop("familiarity"),
        "ranking": fitted,
    }
    save(numbers, weights / "worthiness.toml")
    # Its weight is settled, so it may now learn the validation transcripts too.
    _train_phrases(outlets.training + outlets.validation + debates.claimrank(), weights)


def _train_phrases(taught: Sequence[Transcript], weights: Path) -> None:
    """Claims that PolitiFact checked before the first test event count as picked lines too."""
    lines = [line for transcript in taught for line in transcript.lines]
    checks = [c for c in links.articles().values() if c.published < debates.FIRST_TEST_DAY]
    texts = [line.text for line in lines] + [c.claim.removeprefix("Says ") for c in checks]
    worthy = [line.worthy for line in lines] + [True] * len(checks)
    importance = [_PICKED_WEIGHT if line.worthy else 1 for line in lines] + [_CLAIM_WEIGHT] * len(
        checks
    )
    model = vocabulary.untrained(texts, fewest=2)
    fit = LogisticRegression(C=0.3, max_iter=300).fit(
        vocabulary.rows(model, texts), worthy, importance
    )
    picked = replace(model, weights=fit.coef_[0].astype(np.float16))
    phrases.save({"picked": picked}, weights / "phrases.safetensors")


def _within(tables: Sequence[Table], group: Sequence[Transcript], strength: float) -> Table:
    """Weights that rank lines within each transcript: a last column takes its share of picks."""
    worthy = [np.array([line.worthy for line in transcript.lines]) for transcript in group]
    shares = [np.full(len(picks), np.log(picks.mean())) for picks in worthy]
    rows = np.column_stack([np.concatenate(tables), np.concatenate(shares)])
    return np.array(logistic(rows, np.concatenate(worthy), strength).weights[:-1])


def _best_cut(scores: Sequence[float], worthy: Sequence[bool]) -> float:
    precision, recall, cuts = precision_recall_curve(worthy, scores)
    return round(float(cuts[np.argmax((precision * recall / (precision + recall + 1e-9))[:-1])]), 4)
