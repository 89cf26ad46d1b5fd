"""The store stage: keeps results, groups repeats, and passes on what the desk wants of them."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from debate_monitor.models.matching.gate import shipped_gate
from debate_monitor.models.matching.repeats import Repeats
from debate_monitor.models.running.runtime import Device
from debate_monitor.records.desk import Desk
from debate_monitor.records.messages import Event, Rejected, Result, Status
from debate_monitor.records.origins import REMOVED, part_id
from debate_monitor.records.store import Store
from debate_monitor.streams import topics
from debate_monitor.streams.amending import amend
from debate_monitor.streams.recent import Recent
from debate_monitor.streams.stages import Stage, decode_result
from debate_monitor.streams.topics import Incoming, Outgoing


def keep(home: Path, device: Device) -> Stage:
    """Each store has a group of its own, because it needs every record."""
    store, gate = Store(home), shipped_gate(device)

    def recall(event: str) -> Repeats:
        known = Repeats(gate)
        known.restore((row.result, row.repeat_of) for row in store.changes(event))
        return known

    repeats, desks = Recent(recall), Recent(lambda _: Desk())

    def save(result: Result) -> None:
        event = result.event.event
        if result.event.probe:
            return
        known, desk = repeats[event], desks[event]
        if kept := store.save(result):
            store.link_repeats(event, known.add(kept))
            for decision in store.decisions.since(event, len(desk.log)):
                desk.apply(decision)
            amend(store, desk, [kept])
            _withdraw_rest(store, kept)

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        for record in batch:
            decode = partial(msgspec.json.decode, record.value)
            if record.topic == topics.EVENTS:
                if not (event := decode(type=Event)).probe:
                    store.describe(event)
            elif record.topic == topics.STATUS:
                store.announce(decode(type=Status), record.timestamp)
            elif record.topic == topics.REJECTED:
                store.reject(decode(type=Rejected))
            else:
                save(decode_result(record.value))
        store.commit()
        return []

    reads = [topic for topic in topics.ALL if topic not in (topics.SENTENCES, topics.DECISIONS)]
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
