"""Runs a whole transcript through the stages' functions, with no streams and no store."""

from collections.abc import Iterable, Iterator

from debate_monitor.models.archive.library import Archive
from debate_monitor.models.debate import Debate
from debate_monitor.models.matching.matcher import Matcher, shipped_gate
from debate_monitor.models.matching.repeats import Repeats
from debate_monitor.models.progress import track
from debate_monitor.models.runtime import Device
from debate_monitor.models.scoring import Scorer
from debate_monitor.models.verifier import Verifier
from debate_monitor.records.messages import Event, Sentence
from debate_monitor.records.store import Stored

_BATCH = 64


def check(
    sentences: Iterable[Sentence], event: Event, archive: Archive, device: Device
) -> Iterator[Stored]:
    """Each sentence's result, in order, with the id of the sentence that it repeats."""
    debate, repeats = Debate(), Repeats(shipped_gate(device))
    for sentence in sentences:
        debate.hear(sentence)
    # Heard once more, each sentence comes in its last revision and its first place.
    heard = [debate.hear(sentence) for sentence in debate.produced]
    score, match, verify = Scorer(device), Matcher(archive, device), Verifier(archive, device)
    starts = range(0, len(heard), _BATCH)
    for start in track(starts, "Checking", len(starts)):
        for result in verify(match(score(event, debate, heard[start : start + _BATCH]))):
            repeats.add(result)
            yield Stored(result, repeats.first.get(result.id))
