"""The verify stage: reads a sentence against the article of its best match."""

from models.verifier.verifier import Verifier
from records.messages import Result
from streams.pipeline import Step
from streams.resources import Resources, model_facts


def build(resources: Resources) -> Step[Result]:
    return Step(Verifier(resources.archive, resources.device).verify, model_facts)
