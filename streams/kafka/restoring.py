"""Reads back from Kafka the decisions that a store lacks, with the sentences that they are about.

An event's results and decisions are stored in one transaction, and before the stage consumes
anything. So no page sees a card that a later record takes off air, and no correction is undone
for want of the decision behind it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from records.decisions import Decision, OnSentence
from records.messages import Event, Result
from records.places import alias
from records.store import Store
from streams import topics, watchdog
from streams.topics import UNUSABLE

if TYPE_CHECKING:
    from streams.kafka.log import Log

decode_decision = msgspec.json.Decoder(Decision).decode
# The most by which a dashboard's clock is taken to be behind a worker's.
_SKEW_SECONDS = 3600


class _Published(NamedTuple):
    result: Result
    time: float


class Restorer:
    """`amend` tells the stages what the desk wants of an event."""

    def __init__(
        self, store: Store, open_log: Callable[[], Log], amend: Callable[[str], None]
    ) -> None:
        self._store, self._open_log, self._amend = store, open_log, amend
        self._log = open_log()

    def catch_up(self, starting: bool = False) -> None:
        """Once the stage runs, results come by themselves, and only missing ones are sought."""
        with watchdog.loading():
            missing = self._missing()
            sought = {e for e, log in missing.items() if starting or not all(map(self._fits, log))}
            published = self._results(sought) if sought else {}
            described = self._descriptions() if sought else []
            for event, decisions in missing.items():
                with self._store.transaction():
                    for description in (each for each in described if each.event == event):
                        self._store.describe(description)  # Its roster names the speakers.
                    self._restore(decisions, published.get(event, []))
                    self._amend(event)

    def _missing(self) -> dict[str, list[Decision]]:
        missing = defaultdict[str, dict[str, Decision]](dict)
        for record in self._log.news(topics.DECISIONS):
            with suppress(*UNUSABLE):  # The stage rejects it.
                if self._store.decisions.lacks((decision := decode_decision(record.value)).id):
                    missing[decision.event].setdefault(decision.id, decision)
        return {event: list(by_id.values()) for event, by_id in missing.items()}

    def _descriptions(self) -> list[Event]:
        with closing(self._open_log()) as log:
            return list(topics.descriptions_in(log.news(topics.EVENTS)))

    def _fits(self, decision: Decision) -> bool:
        id_ = _subject(decision)
        return id_ is None or self._store.result(decision.event, id_) is not None

    def _results(self, events: Collection[str]) -> dict[str, list[_Published]]:
        found = defaultdict[str, list[_Published]](list)
        with closing(self._open_log()) as log:
            for record in (record for topic in topics.RESULTS for record in log.news(topic)):
                if (event := topics.event_of(record.key or b"")) in events:
                    with suppress(*UNUSABLE):
                        result = topics.result_in(record)
                        found[event].append(_Published(result, record.timestamp))
        return found

    def _restore(self, decisions: list[Decision], published: list[_Published]) -> None:
        """Decisions are kept for good and results are not, so some have lost their sentence."""
        subjects = set(map(_subject, decisions))
        stored: dict[str | None, tuple[str, float]] = {}  # By the id that the decisions use.
        for result, time in _in_order(published):
            result = replace(result, id=alias(result)) if alias(result) in subjects else result
            self._store.save(result)
            if result.id not in stored and (row := self._store.places.find(result)):
                stored[result.id] = row.result.id, time
        for decision in decisions:
            id_, since = stored.get(_subject(decision), (None, 0))
            if id_:
                decision = replace(decision, action=replace(decision.action, sentence=id_))
            # One that is older than its sentence was about another, which had the same id.
            if self._fits(decision) and decision.at.timestamp() > since - _SKEW_SECONDS:
                self._store.decisions.append(decision)
            else:
                self._store.decisions.pass_over(decision.id)


def _subject(decision: Decision) -> str | None:
    return decision.action.sentence if isinstance(decision.action, OnSentence) else None


def _in_order(published: list[_Published]) -> list[_Published]:
    """As they were said. What is known only by an amendment was said before the rest."""
    began: dict[str, float] = {}
    for result, time in published:
        if not result.desk:
            name = result.lineage.numbering
            began[name] = min(time, began.get(name, time))

    def place(each: _Published) -> tuple[object, ...]:
        result, name = each.result, each.result.lineage.numbering
        return began.get(name, 0), name, result.seq, result.version, -len(result.pending), each.time

    return sorted(published, key=place)
