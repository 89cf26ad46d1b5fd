"""Groups the sentences of one debate that make the same claim."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from debate_monitor.models.matching.gate import Gate
from debate_monitor.models.matching.statement import Statement
from debate_monitor.records.messages import Result

_COSINE = 0.7


@dataclass
class _Claim:
    seq: int
    version: tuple[int, int]
    statement: Statement
    vector: NDArray[np.float32]
    checks: set[tuple[str, str]]
    twins: set[str] = field(default_factory=set)

    def repeats(self, other: "_Claim", gate: Gate) -> bool:
        if self.checks & other.checks:
            return True
        alike = self.vector @ other.vector >= _COSINE
        return bool(alike) and gate.equivalent(self.statement, other.statement)


class Repeats:
    """The groups do not depend on the order in which results arrive."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._claims: dict[str, _Claim] = {}
        self.first: dict[str, str | None] = {}

    def add(self, result: Result) -> dict[str, str | None]:
        """Take in a sentence's newest result, and return the entries of `first` that changed."""
        if result.id in self._claims and self._claims[result.id].version == result.version:
            return {}  # Only the match stage makes a claim, and later stages do not change it.
        old = self._claims.pop(result.id, None)
        for former in old.twins if old else ():
            self._claims[former].twins.discard(result.id)
        if result.vector:
            self._link(result)
        elif not old:
            return {}
        before, self.first = self.first, {}
        for id_, claim in sorted(self._claims.items(), key=lambda item: item[1].seq):
            earlier = claim.twins & self.first.keys()
            twin = min(earlier, key=lambda other: self._claims[other].seq, default=None)
            self.first[id_] = twin and (self.first[twin] or twin)
        ids = before.keys() | self.first.keys()
        return {id_: self.first.get(id_) for id_ in ids if before.get(id_) != self.first.get(id_)}

    def _link(self, result: Result) -> None:
        claim = _Claim(
            result.seq,
            result.version,
            Statement.spoken(result),
            np.frombuffer(result.vector, np.float16).astype(np.float32),
            {(match.url, match.claim) for match in result.matches if match.relation == "same"},
        )
        for id_, other in self._claims.items():
            if claim.repeats(other, self._gate):
                claim.twins.add(id_)
                other.twins.add(result.id)
        self._claims[result.id] = claim
