"""The score stage: gives each sentence its place, its context, its INL label and its worthiness."""

import time
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from models.debate import Debate, Placed
from models.worthiness.scorer import Scorer
from records.messages import Result
from streams.memory import Memory
from streams.pipeline import Step
from streams.resources import Resources, model_facts
from streams.topics import Incoming


def build(resources: Resources) -> Step[Incoming]:
    memory, scorer = Memory(resources.backend.past()), Scorer(resources.device, resources.scorer)

    def process(batch: Sequence[Incoming]) -> list[Result]:
        by_debate = defaultdict[Debate, list[Placed]](list)
        written: dict[tuple[Debate, int], float] = {}
        for record in batch:
            debate, heard = memory.hear(record)
            by_debate[debate] += heard
            when = min(record.timestamp, time.time())
            written |= {(debate, placed.seq): when for placed in heard}
        return [
            replace(result, heard=written[debate, result.seq], origin=debate.origin(result.seq))
            for debate, heard in by_debate.items()
            for result in scorer.score(memory.event(heard[0].sentence.event), debate, heard)
        ]

    version = f", scorer {resources.scorer}"
    return Step(process, lambda: model_facts(version) | {"threshold": scorer.threshold})
