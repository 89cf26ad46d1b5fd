"""Sends the desk's corrections and flags back to the score stage."""

from collections.abc import Iterable

from records.desk import Desk
from records.messages import Result
from records.store import Store
from streams import topics


def amend(store: Store, desk: Desk, results: Iterable[Result]) -> None:
    """Queue an amendment for each of one event's results that is not yet as the desk wants it."""
    sentences = [r.as_sentence(amendment) for r in results if (amendment := desk.amendment(r))]
    # The broker may never have seen this event, and its date decides what may match.
    if sentences and (event := store.event(sentences[0].event)):
        store.outbox.put(*topics.for_event(event))
    for sentence in sentences:
        store.outbox.put(*topics.for_sentence(sentence))
