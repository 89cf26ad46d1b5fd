"""Times a search of the archive, and of one ten times its size, beside the bm25s library."""

import time
from collections.abc import Callable, Sequence

import bm25s
import numpy as np

from evidence.archive import Archive, Listing
from models.matcher.data import links
from models.matcher.embedder import Embedder
from models.matcher.index import Index
from models.matcher.retrieval import public_archive, queries
from models.matcher.search import shipped_ranker
from models.terms import terms


class Tenfold(Archive):
    def contents(self) -> list[Listing]:
        return [item for item in super().contents() for _ in range(10)]


def report(
    name: str, search: Callable[[links.Spoken], object], asked: Sequence[links.Spoken]
) -> None:
    times = []
    for spoken in asked:
        started = time.perf_counter()
        search(spoken)
        times.append(1000 * (time.perf_counter() - started))
    print(f"{name}: median {np.median(times):.1f} ms, p95 {np.percentile(times, 95):.1f} ms")


def time_ours(archive: Archive, asked: Sequence[links.Spoken]) -> None:
    embedder, weights, started = Embedder("cpu"), shipped_ranker(), time.perf_counter()
    index = Index(archive, embedder)
    print(f"Opened {len(index):,} fact-checks in {time.perf_counter() - started:.2f} s")

    ready = dict(zip(asked, queries(asked, embedder), strict=True))
    report("  Ours, the search", lambda spoken: index.search(ready[spoken], weights, 5), asked)
    report(
        "  Ours, after embedding the sentence and the three before it",
        lambda spoken: index.search(queries([spoken], embedder)[0], weights, 5),
        asked,
    )


def main() -> None:
    archive, asked = public_archive(), list(links.linked("Train"))
    Index(archive, Embedder("cpu"))  # Fills the cache.
    time_ours(archive, asked)
    peer = bm25s.BM25()
    checks = (archive[item.number] for item in archive.contents())
    peer.index([terms(f"{c.claim} {c.title} {c.text}") for c in checks], show_progress=False)
    report(
        "  bm25s, one BM25 ranking of the sentence alone",
        lambda spoken: peer.retrieve([terms(spoken.text)], k=5, show_progress=False),
        asked,
    )
    time_ours(Tenfold(archive.folder), asked)
