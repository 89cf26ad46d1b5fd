"""Makes a new event of a transcript that was uploaded on the page."""

import time
from datetime import date
from pathlib import PurePath

from debate_monitor.records.messages import Event, Status
from debate_monitor.records.store import Store
from debate_monitor.streams import feeding, topics
from debate_monitor.streams.reading.turns import Turn


def queue(store: Store, name: str, day: date, turns: list[Turn]) -> Event:
    """Its sentences leave through the outbox, like a correction."""
    title = PurePath(name).stem or name
    event = Event(event=feeding.new_name(title), title=title, date=day, replay=True, uploaded=True)
    with store.alone():
        store.describe(event)
        store.outbox.put(*topics.for_event(event))
        store.announce(Status(stage="feed", event=event.event, ended=True), time.time())
        for sentence in feeding.records(turns, event.event):
            store.outbox.put(*topics.for_sentence(sentence))
    return event
