"""The match stage: finds the earlier fact-checks of each sentence."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from msgspec.structs import replace

from debate_monitor.models.archive.index import FEATURES, Found, Index, Query
from debate_monitor.models.archive.library import Archive
from debate_monitor.models.linear import Linear
from debate_monitor.models.matching import gate
from debate_monitor.models.matching.cautions import cautions
from debate_monitor.models.runtime import WEIGHTS, Device, fitted
from debate_monitor.models.sentence_model import Rows, embedder
from debate_monitor.records.factchecks import FactCheck
from debate_monitor.records.messages import Match, Progress, Relation, Result

MATCHES = 3
CANDIDATES = 5
_PROMISING_COSINE = 0.7


class Matcher:
    def __init__(self, archive: Archive, device: Device) -> None:
        self._embed = embedder(device)
        self._index = Index(archive, self._embed) if len(archive) else None
        self._measures = gate.Measures(self._embed, device)
        numbers = fitted(WEIGHTS / "matcher.toml")
        self.ranker = Linear.load(numbers["ranker"], FEATURES)
        self._related = Linear.load(numbers["related"], gate.LIKENESS)
        self._same = Linear.load(numbers["same"], gate.SAMENESS)
        self._thresholds: dict[Relation, float] = numbers["thresholds"]
        self.device = self._embed.device

    def __call__(self, batch: Sequence[Result]) -> list[Result]:
        """Every sentence is looked up, and one that makes a checked claim becomes flagged."""
        vectors = self._embed([result.text for result in batch])
        days = [result.event.last_publication for result in batch]
        nearest = self._index.nearest(vectors, days) if self._index else np.zeros(len(batch))
        return [self._match(*each) for each in zip(batch, vectors, nearest, strict=True)]

    def search(self, text: str, limit: int) -> list[FactCheck]:
        """The best fact-checks for a typed query, with no gate."""
        (vector,) = self._embed([text])
        query = Query(text, vector, text, vector, None, date.today())
        return [hit.check for hit in self._find(query, limit)]

    def judge(self, pair: gate.Pair, check: FactCheck, day: date) -> Match | None:
        """The gate's decision on one pair. When in doubt, the answer is the weaker one."""
        if pair.cosine < gate.MIN_COSINE:
            return None
        features = self._measures.likeness(pair)
        score = float(self._related.probability(gate.row(features, gate.LIKENESS)))
        if score < self._thresholds["related"]:
            return None
        doubts = cautions(pair.spoken, check, day)
        same = False
        if not doubts:
            inferred = self._measures.inference(pair)
            sameness = self._same.probability(gate.row(inferred, gate.SAMENESS))
            same = bool(sameness >= self._thresholds["same"])
        return Match(
            url=check.url,
            publisher=check.publisher,
            claim=check.claim,
            speaker=check.speaker,
            rating=check.rating,
            published=check.published,
            relation="same" if same else "related",
            score=round(score, 3),
            cautions=tuple(doubts),
        )

    def _match(self, result: Result, vector: Rows, nearest: float) -> Result:
        promising = nearest >= (gate.MIN_COSINE if result.flagged else _PROMISING_COSINE)
        matches = self._look_up(result, vector) if promising else []
        flagged = result.flagged or any(match.relation == "same" for match in matches)
        return replace(
            result,
            matches=tuple(matches),
            flagged=flagged,
            vector=vector.astype(np.float16).tobytes() if flagged else b"",
            progress=Progress.MATCHED if matches else Progress.DONE,
        )

    def _look_up(self, result: Result, vector: Rows) -> list[Match]:
        context = " ".join(result.context) or result.text
        (context_vector,) = self._embed([context])
        latest = result.event.last_publication
        query = Query(result.text, vector, context, context_vector, result.speaker, latest)
        judged = (
            self.judge(gate.Pair.of(query, hit), hit.check, result.event.date)
            for hit in self._find(query, CANDIDATES)
        )
        matches = sorted(filter(None, judged), key=lambda m: (m.relation != "same", -m.score))
        return matches[:MATCHES]

    def _find(self, query: Query, limit: int) -> list[Found]:
        return self._index.search(query, self.ranker.weights, limit) if self._index else []
