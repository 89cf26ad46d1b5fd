"""The repeats stage: links each claim to the first sentence of its event that made it.

It works beside the store, because only that remembers all of an event, under its final ids.
"""

from collections.abc import Sequence

from models.matcher.gate import shipped_gate
from models.matcher.repeats import Repeats
from records.messages import Result
from streams.pipeline import Step
from streams.recent import Recent
from streams.resources import Resources


def build(resources: Resources) -> Step[Result]:
    store, gate = resources.store, shipped_gate(resources.device)

    def recall(event: str) -> Repeats:
        known = Repeats(gate)
        known.restore((row.result, row.repeat_of) for row in store.changes(event))
        return known

    events = Recent(recall)

    def process(batch: Sequence[Result]) -> list[Result]:
        # All are compared before any is written, so the store is not locked while a model runs.
        links = [(r.event.event, events[r.event.event].add(r)) for r in batch]
        for event, firsts in links:
            store.link_repeats(event, firsts)
        return list(batch)

    return Step(process)
