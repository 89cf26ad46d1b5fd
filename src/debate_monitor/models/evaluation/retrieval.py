"""The public archive, searched with the sentences of the matching data."""

from collections.abc import Sequence

import numpy as np

from debate_monitor.models.archive.index import Found, Index, Query
from debate_monitor.models.archive.library import Archive
from debate_monitor.models.datasets.links import Labelled, Spoken
from debate_monitor.models.matching.gate import Pair
from debate_monitor.models.sentence_model import Rows, SentenceModel
from debate_monitor.records import folders

DEPTH = 5


def public_archive() -> Archive:
    """PolitiFact's articles alone, whatever the user has imported into their own archive."""
    archive = Archive(folders.cache("public-archive"))
    if not len(archive):
        archive.fetch()
    return archive


def queries(sentences: Sequence[Spoken], embed: SentenceModel) -> list[Query]:
    contexts = [spoken.context or spoken.text for spoken in sentences]
    vectors, context_vectors = embed([spoken.text for spoken in sentences]), embed(contexts)
    return [
        Query(spoken.text, vector, context, context_vector, spoken.speaker, spoken.eve)
        for spoken, vector, context, context_vector in zip(
            sentences, vectors, contexts, context_vectors, strict=True
        )
    ]


def gate_pairs(labelled: Sequence[Labelled], embed: SentenceModel) -> list[Pair]:
    asked = queries([item.spoken for item in labelled], embed)
    claims = embed([item.check.claim for item in labelled])
    return [
        Pair.of(query, Found(item.check, vector))
        for item, query, vector in zip(labelled, asked, claims, strict=True)
    ]


def shortlist(index: Index, query: Query, hindsight: bool) -> tuple[list[str], Rows]:
    rows, features = index.shortlist(query, hindsight)
    return [index[row].check.url for row in rows], features


def precision_at_depth(urls: Sequence[str], scores: Rows, wanted: set[str]) -> float:
    """Average precision of the first `DEPTH` results, as the CheckThat! lab defines it."""
    ranks = 1 + np.flatnonzero([urls[at] in wanted for at in np.argsort(-scores)[:DEPTH]])
    return float((np.arange(1, len(ranks) + 1) / ranks).sum() / len(wanted))
