from datetime import date

import bm25s
import numpy as np

from debate_monitor import demo
from models.matcher.embedder import Embedder
from models.matcher.index import Index, Query
from models.terms import terms
from support import fact_check


def test_scores_are_those_of_the_bm25s_library(archive):
    embedder, text = Embedder("cpu"), "rents and property taxes rose in Dunmarrow"
    index, (vector,) = Index(archive, embedder), embedder.embed([text])
    ours = index.features(Query(text, vector, text, vector, None, date(2030, 1, 1)))[1]
    checks = [index[row].check for row in range(len(index))]
    reference = bm25s.BM25(k1=1.2)
    reference.index([terms(f"{c.claim} {c.title} {c.text}") for c in checks], show_progress=False)
    theirs = reference.get_scores(terms(text))
    np.testing.assert_allclose(ours / ours.max(), theirs / theirs.max(), atol=1e-5)


def test_only_what_is_new_is_indexed(archive, tmp_path, monkeypatch):
    embedder, embedded, real = Embedder("cpu"), [], Embedder.embed
    monkeypatch.setenv("DEBATE_MONITOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Embedder, "embed", lambda s, t: embedded.extend(t) or real(s, t))
    Index(archive, embedder)
    assert len(embedded) == len(demo.fact_checks())
    archive.add([fact_check()])
    assert len(Index(archive, embedder)) == len(embedded) == len(demo.fact_checks()) + 1
