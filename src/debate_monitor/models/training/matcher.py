"""Fits the search ranker and the match gate."""

import logging

import numpy as np

from debate_monitor.models.archive.index import Index
from debate_monitor.models.datasets import links
from debate_monitor.models.evaluation import retrieval
from debate_monitor.models.linear import Linear
from debate_monitor.models.sentence_model import SentenceModel
from debate_monitor.models.training.calibration import logistic

log = logging.getLogger(__name__)


def fit_ranker(index: Index, embed: SentenceModel) -> Linear:
    """Learns to put a linked article above the others on the shortlist, as it is asked live."""
    linked = links.linked("Train")
    gaps = []
    for query, wanted in zip(retrieval.queries(list(linked), embed), linked.values(), strict=True):
        urls, features = retrieval.shortlist(index, query, hindsight=False)
        right = np.isin(urls, list(wanted))
        gaps += [good - features[~right] for good in features[right]]
    ahead = np.concatenate(gaps)
    return logistic(np.concatenate([ahead, -ahead]), np.repeat([1, 0], len(ahead)))
