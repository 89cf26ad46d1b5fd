"""Sends the desk's corrections and flags back to the score stage."""

from collections.abc import Iterable

from msgspec.structs import replace

from records import claims
from records.desk import Desk
from records.messages import MAX_SPEAKERS, Amendment, Result, Speaker
from records.store import Store
from streams import topics


def amend(store: Store, desk: Desk, results: Iterable[Result]) -> None:
    """Queue an amendment for each of one event's results that is not yet as the desk wants it."""
    sentences = [r.as_sentence(amendment) for r in results if (amendment := _amendment(desk, r))]
    if not sentences or not (event := store.event(sentences[0].event)):
        return
    # The broker may never have seen this event, and its date decides what may match.
    known = [speaker for speaker in desk.roster.values() if speaker != Speaker(speaker.label)]
    roster = tuple(known[:MAX_SPEAKERS])
    store.outbox.desk.put(*topics.for_event(replace(event, roster=roster)))
    outbox = store.outbox.upload_amendments if event.uploaded else store.outbox.desk
    for sentence in sentences:
        outbox.put(*topics.for_sentence(sentence))


def _amendment(desk: Desk, result: Result) -> Amendment | None:
    """What the stages must be told about a sentence, unless `result` shows that they were."""
    claim, known = desk.claim(result.id), result.desk or Amendment()
    flagged = claims.must_be_flagged(desk, result)
    # A name matters to matching, so only claims are scored again for it.
    named = desk.given_name(result.label or "") if flagged or result.flagged else known.speaker
    wanted = Amendment(known.number + 1, claim.text, claim.speaker or named, flagged)
    return None if wanted.says(known) else wanted
