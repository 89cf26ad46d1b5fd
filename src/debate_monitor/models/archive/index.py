"""Search over the archive: BM25 and embeddings, joined by a trained linear ranker."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import bm25s
import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from debate_monitor.models import names
from debate_monitor.models.archive.library import Archive
from debate_monitor.models.archive.terms import terms
from debate_monitor.models.archive.vectors import cached_vectors
from debate_monitor.models.progress import track
from debate_monitor.models.sentence_model import Rows, SentenceModel
from debate_monitor.records import folders
from debate_monitor.records.factchecks import FactCheck

log = logging.getLogger(__name__)
logging.getLogger("bm25s").setLevel(logging.WARNING)

FORMAT = 1
FEATURES = (
    "claim_bm25",
    "article_bm25",
    "cosine",
    "context_claim_bm25",
    "context_article_bm25",
    "context_cosine",
    "same_speaker",
    "age",
)
_SHORTLIST = 30


@dataclass(frozen=True)
class Query:
    """A sentence, what was said just before it, and the last day of publication allowed."""

    text: str
    vector: Rows
    context: str
    context_vector: Rows
    speaker: str | None
    latest: date


@dataclass(frozen=True)
class Found:
    check: FactCheck
    vector: Rows


class Index:
    """Opens the index of a non-empty archive, and builds it first if the archive has changed."""

    def __init__(self, archive: Archive, embed: SentenceModel) -> None:
        self._archive = archive
        with FileLock(archive.folder / "index.lock"):
            folder = archive.folder / "index" / f"{FORMAT}-{archive.version()}"
            if not folder.exists():
                shutil.rmtree(folder.parent, ignore_errors=True)
                folder.parent.mkdir(exist_ok=True)
                with folders.atomically(folder) as draft:
                    _build(archive, embed, draft)
            self._claims = bm25s.BM25.load(folder / "claims", mmap=True, show_progress=False)
            self._articles = bm25s.BM25.load(folder / "articles", mmap=True, show_progress=False)
            with np.load(folder / "columns.npz") as columns:
                self._numbers, self._vectors = columns["numbers"], columns["vectors"]
                self._published, self._speakers = columns["published"], columns["speakers"]

    def __getitem__(self, row: int) -> Found:
        return Found(self._archive[int(self._numbers[row])], self._vectors[row])

    def nearest(self, vectors: Rows, latest: Sequence[date]) -> Rows:
        """For each vector, its highest cosine with a claim published by its day."""
        days = np.array([day.toordinal() for day in latest])
        allowed = self._published <= days[:, None]
        return np.asarray((vectors @ self._vectors.T).max(axis=1, initial=-1, where=allowed))

    def search(self, query: Query, weights: Sequence[float], limit: int) -> list[Found]:
        """The best fact-checks, ranked by `weights` over `FEATURES`."""
        rows, features = self.shortlist(query)
        return [self[row] for row in rows[np.argsort(-features @ weights, kind="stable")[:limit]]]

    def shortlist(self, query: Query, hindsight: bool = False) -> tuple[NDArray[np.intp], Rows]:
        """The rows that any one measure ranks high, and their features.

        With `hindsight`, which is for evaluation, later fact-checks are allowed too.
        """
        days = query.latest.toordinal() - self._published
        allowed = np.flatnonzero(hindsight | (days >= 0))
        own = [*self._bm25(query.text), self._vectors @ query.vector]
        rows = allowed[np.unique(np.concatenate([_top(scores[allowed]) for scores in own]))]
        columns = [
            *(scores[rows] for scores in own),
            *(scores[rows] for scores in self._bm25(query.context)),
            self._vectors[rows] @ query.context_vector,
            [names.same_person(query.speaker, str(name)) for name in self._speakers[rows]],
            np.log1p(np.abs(days[rows]) / 365),
        ]
        return rows, np.array(columns, np.float32).T

    def _bm25(self, text: str) -> list[Rows]:
        """Scores by claim and by article, scaled for the query's length and the archive's size."""
        wanted = sorted(set(terms(text)))
        scale = np.float32(np.sqrt(len(wanted) or 1) * np.log(2 + len(self._numbers)))
        return [
            index.get_scores_from_ids(index.get_tokens_ids(wanted)) / scale
            for index in (self._claims, self._articles)
        ]


def _top(scores: Rows) -> NDArray[np.intp]:
    if len(scores) <= _SHORTLIST:
        return np.arange(len(scores))
    return np.argpartition(-scores, _SHORTLIST)[:_SHORTLIST]


def _build(archive: Archive, embed: SentenceModel, folder: Path) -> None:
    numbers, claims, published, speakers, claim_terms, article_terms = [], [], [], [], [], []
    for number, check in track(archive.numbered(), "Indexing articles", len(archive)):
        numbers.append(number)
        claims.append(check.claim)
        published.append(check.published.toordinal())
        speakers.append(check.speaker or "")
        claim_terms.append(terms(f"{check.claim} {check.title}") or [""])
        article_terms.append(claim_terms[-1] + terms(check.text))
    for name, documents in (("claims", claim_terms), ("articles", article_terms)):
        index = bm25s.BM25(k1=1.2)
        index.index(documents, show_progress=False)
        index.save(folder / name, show_progress=False)
    np.savez(
        folder / "columns.npz",
        numbers=numbers,
        vectors=cached_vectors(claims, embed),
        published=published,
        speakers=speakers,
    )
