"""The store stage: keeps results, groups repeats, and passes on what the desk wants of them."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from models.matcher.equivalence import Equivalence
from models.matcher.repeats import Repeats
from models.runtime.serving import Device
from records.desk import Desk
from records.messages import Event, Rejected, Result, Status
from records.origins import REMOVED, part_id
from records.places import decode_result
from records.store import Store
from streams import topics
from streams.amending import amend
from streams.recent import Recent
from streams.restoring import Restorer, decode_decision
from streams.stages import Stage
from streams.topics import Incoming, Outgoing

if TYPE_CHECKING:
    from streams.log import Log


def keep(home: Path, device: Device, open_log: Callable[[], Log] | None = None) -> Stage:
    """Each store has a group of its own, because it needs every record.

    With a broker's log, it first takes the decisions there that it lacks.
    """
    store, equivalence = Store(home), Equivalence(device)

    def recall(event: str) -> Repeats:
        known = Repeats(equivalence)
        known.restore((row.result, row.repeat_of) for row in store.changes(event))
        return known

    repeats, desks = Recent(recall), Recent(lambda _: Desk())

    def desk_of(event: str) -> Desk:
        desk = desks[event]
        for decision in store.decisions.since(event, len(desk.log)):
            desk.apply(decision)
        return desk

    def save(result: Result) -> Result | None:
        known = repeats[event := result.event.event]
        if kept := store.save(result):
            store.link_repeats(event, known.add(kept))
        return kept

    def amend_all(event: str) -> None:
        amend(store, desk_of(event), store.results(event))

    def take(record: Incoming) -> None:
        decode = partial(msgspec.json.decode, record.value)
        if record.topic == topics.EVENTS:
            if not (event := decode(type=Event)).probe:
                store.describe(event)
        elif record.topic == topics.STATUS:
            store.announce(decode(type=Status), time.time(), record.timestamp)
        elif record.topic == topics.REJECTED:
            store.reject(decode(type=Rejected))
        elif record.topic == topics.DECISIONS:
            if restorer and store.decisions.lacks(decode_decision(record.value).id):
                store.commit()
                restorer.catch_up()
        elif not (result := decode_result(record.value)).event.probe and (kept := save(result)):
            amend(store, desk_of(kept.event.event), [kept])
            _withdraw_rest(store, kept)

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        for record in batch:
            take(record)
        store.commit()
        return []

    if restorer := open_log and Restorer(store, open_log, save, amend_all):
        restorer.catch_up(starting=True)
    unread = [topics.SENTENCES] if restorer else [topics.SENTENCES, topics.DECISIONS]
    reads = [topic for topic in topics.ALL if topic not in unread]
    status, group = Status(stage="store"), f"store-{store.identity()}"
    return Stage("store", group, reads, 64, run, lambda: status, store)


def _withdraw_rest(store: Store, first: Result) -> None:
    """When a forgotten record is corrected, the score stage cannot know that it was longer."""
    origin = first.lineage
    if not (origin.revision and origin.parts):
        return
    for number in count(origin.parts + 1):
        rows = store.places.under(first.event.event, part_id(origin.id, number))
        if not rows or (part := rows[-1].result).seq < first.seq:
            return
        if part.revision < first.revision:
            blank = replace(part.as_sentence(None), revision=first.revision, text=REMOVED)
            store.outbox.put(*topics.for_sentence(blank))
