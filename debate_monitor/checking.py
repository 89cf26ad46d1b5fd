"""Runs a whole transcript through the stages' functions, with no streams and no store."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import batched

from evidence.archive import Archive
from evidence.progress import track
from models.debate import Debate
from models.matcher.equivalence import Equivalence
from models.matcher.matcher import Matcher
from models.matcher.repeats import Repeats
from models.runtime.serving import Device
from models.verifier.verifier import Verifier
from models.worthiness.scorer import Scorer
from records.formats import ScorerName
from records.messages import Event, Result, Sentence
from records.store import Stored

_BATCH = 64


def check(
    sentences: Iterable[Sentence],
    event: Event,
    archive: Archive,
    device: Device,
    scorer: ScorerName = "default",
) -> Iterator[Stored]:
    """Each sentence's result, in order, with the id of the sentence that it repeats."""
    debate = Debate()
    for sentence in sentences:
        debate.note(sentence)
    batches = list(batched(range(1, len(debate.said) + 1), _BATCH))

    def scored(batch: Iterable[int]) -> list[Result]:
        return score.result().score(event, debate, list(map(debate.placed, batch)))

    # Scoring runs ahead on a thread of its own, to use the core that matching leaves idle.
    ahead = ThreadPoolExecutor(1)
    try:
        score = ahead.submit(Scorer, device, scorer)
        results = ahead.map(scored, batches)
        matcher, verifier = Matcher(archive, device), Verifier(archive, device)
        repeats = Repeats(Equivalence(device))
        for batch in track(results, "Checking", len(batches)):
            for result in verifier.verify(matcher.match(batch)):
                repeats.add(result)
                yield Stored(result, repeats.first.get(result.id))
    finally:
        ahead.shutdown(cancel_futures=True)
