"""The store stage: keeps results, groups repeats, and passes on what the desk wants of them."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from debate_monitor.models.matching.matcher import shipped_gate
from debate_monitor.models.matching.repeats import Repeats
from debate_monitor.models.runtime import Device
from debate_monitor.records.desk import Desk
from debate_monitor.records.messages import Event, Rejected, Result, Status
from debate_monitor.records.store import Store
from debate_monitor.streams import topics
from debate_monitor.streams.amending import amend
from debate_monitor.streams.stages import Stage
from debate_monitor.streams.topics import Incoming, Outgoing

_decode_result = msgspec.json.Decoder(Result).decode


def keep(store: Store, device: Device) -> Stage:
    """Each store has a group of its own, because it needs every record."""
    gate = shipped_gate(device)
    repeats: dict[str, Repeats] = {}
    desks: defaultdict[str, Desk] = defaultdict(Desk)

    def desk(event: str) -> Desk:
        for decision in store.decisions.since(event, len(desks[event].log)):
            desks[event].apply(decision)
        return desks[event]

    def save(result: Result) -> None:
        event = result.event.event
        if event not in repeats:
            repeats[event] = Repeats(gate)
            for stored in store.changes(event):
                repeats[event].add(stored.result)
        if store.save(result):
            store.link_repeats(event, repeats[event].add(result))
            amend(store, desk(event), [result])

    def run(batch: Sequence[Incoming]) -> list[Outgoing]:
        for record in batch:
            if record.topic == topics.EVENTS:
                store.describe(msgspec.json.decode(record.value, type=Event))
            elif record.topic == topics.STATUS:
                store.announce(msgspec.json.decode(record.value, type=Status), record.timestamp)
            elif record.topic == topics.REJECTED:
                store.reject(msgspec.json.decode(record.value, type=Rejected))
            else:
                save(_decode_result(record.value))
        store.commit()
        return []

    # In-memory channels lose what they held when the last run ended.
    with store.alone():
        for event in store.decisions.events():
            amend(store, desk(event), (row.result for row in store.changes(event)))
    reads = [t for t in topics.LAYOUT if t not in (topics.SENTENCES, topics.DECISIONS)]
    status = Status(stage="store")
    return Stage("store", f"store-{store.identity()}", reads, 256, run, lambda: status, store)
