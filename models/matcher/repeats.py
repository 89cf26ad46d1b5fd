"""Groups the sentences of one debate that make the same claim."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from models.matcher.equivalence import Equivalence
from models.matcher.statement import Statement
from records.messages import Result

_COSINE = 0.7
# A claim is compared with this many of those most like it, however often it has been made.
_CANDIDATES = 8


@dataclass(slots=True)
class _Claim:
    result: Result
    row: int
    checks: list[tuple[str, str]]
    twins: set[str] = field(default_factory=set)


class Repeats:
    """The groups do not depend on the order in which results arrive."""

    def __init__(self, equivalence: Equivalence) -> None:
        self._equivalence = equivalence
        self._claims: dict[str, _Claim] = {}
        self._ids: list[str] = []
        self._vectors: NDArray[np.float32] = np.empty((0, 0), np.float32)
        self._by_check: dict[tuple[str, str], set[str]] = {}
        self.first: dict[str, str | None] = {}

    def restore(self, stored: Iterable[tuple[Result, str | None]]) -> None:
        """Take in results with the first of their group, without comparing them again."""
        firsts = {result.id: first for result, first in stored if self._keep(result)}
        groups: dict[str, list[str]] = {}
        for id_ in sorted(firsts, key=self._seq):
            group = groups.setdefault(firsts[id_] or id_, [])
            self._join(id_, {*group[:1], *group[-1:]})
            group.append(id_)
        self.first = firsts

    def add(self, result: Result) -> dict[str, str | None]:
        """Take in a sentence's newest result, and return the entries of `first` that changed."""
        if (old := self._claims.get(result.id)) and old.result.version == result.version:
            return {}  # Only the match stage makes a claim, and later stages do not change it.
        touched = self._forget(result.id) if old else set()
        twins = self._twins(result) if result.vector else set()
        if self._keep(result):
            self._join(result.id, twins)
            touched.add(result.id)
        gone = {result.id: None} if not result.vector and self.first.pop(result.id, None) else {}
        return {**gone, **self._regroup(touched)}

    def _twins(self, result: Result) -> set[str]:
        twins = set[str]()
        for check in _checks(result):
            twins.update(sorted(self._by_check.get(check, ()), key=self._seq)[:_CANDIDATES])
        if not self._ids:
            return twins
        cosines = self._vectors[: len(self._ids)] @ _vector(result)
        alike = np.flatnonzero(cosines >= _COSINE)
        spoken = Statement.spoken(result)
        for row in alike[np.argsort(-cosines[alike].round(3), kind="stable")[:_CANDIDATES]]:
            other = self._claims[self._ids[row]].result
            if other.id in twins or self._equivalence.equivalent(spoken, Statement.spoken(other)):
                twins.add(other.id)
        return twins

    def _keep(self, result: Result) -> bool:
        if not result.vector:
            return False
        row, vector = len(self._ids), _vector(result)
        if row == len(self._vectors):
            self._vectors = np.resize(self._vectors, (2 * row + 64, len(vector)))
        self._vectors[row] = vector
        self._ids.append(result.id)
        slim = replace(result, vector=b"", matches=(), verdict=None)
        self._claims[result.id] = claim = _Claim(slim, row, _checks(result))
        for check in claim.checks:
            self._by_check.setdefault(check, set()).add(result.id)
        return True

    def _join(self, id_: str, twins: set[str]) -> None:
        self._claims[id_].twins |= twins
        for twin in twins:
            self._claims[twin].twins.add(id_)

    def _forget(self, id_: str) -> set[str]:
        claim = self._claims.pop(id_)
        self._vectors[claim.row] = 0
        for check in claim.checks:
            self._by_check[check].discard(id_)
        for twin in claim.twins:
            self._claims[twin].twins.discard(id_)
        return claim.twins

    def _regroup(self, touched: set[str]) -> dict[str, str | None]:
        """A claim is in the group of its earliest twin. A change passes on to later twins."""
        changes = {}
        while touched:
            touched.remove(id_ := min(touched, key=self._seq))
            twins, seq = self._claims[id_].twins, self._seq(id_)
            twin = min((t for t in twins if self._seq(t) < seq), key=self._seq, default=None)
            first = twin and (self.first[twin] or twin)
            if self.first.get(id_) != first:
                changes[id_] = first
            if id_ in changes or not first:
                touched |= {later for later in twins if self._seq(later) > seq}
            self.first[id_] = first
        return changes

    def _seq(self, id_: str) -> int:
        return self._claims[id_].result.seq


def _checks(result: Result) -> list[tuple[str, str]]:
    return [(match.url, match.claim) for match in result.matches if match.relation == "same"]


def _vector(result: Result) -> NDArray[np.float32]:
    return np.frombuffer(result.vector, np.float16).astype(np.float32)
