"""Makes a new event of a transcript that was uploaded on the page."""

import asyncio
import hashlib
import time
from datetime import date
from pathlib import PurePath
from typing import NamedTuple

from records.messages import Event, Status
from records.store import Store
from streams import feeding, topics
from transcripts import files
from transcripts.turns import Turn

_SAME_UPLOAD_SECONDS = 60


class Uploaded(NamedTuple):
    event: str
    warning: str | None


class Uploads:
    """The same file and day again within a minute, from any browser, is the same upload."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._recent: dict[tuple[str, date | None, bytes], asyncio.Task[Uploaded]] = {}

    async def add(self, name: str, day: date | None, content: bytes) -> Uploaded:
        key = name, day, (await asyncio.to_thread(hashlib.sha256, content)).digest()

        def expire(task: asyncio.Task[Uploaded]) -> None:
            seconds = 0 if task.cancelled() or task.exception() else _SAME_UPLOAD_SECONDS
            task.get_loop().call_later(seconds, self._recent.pop, key)

        if key not in self._recent:
            task = asyncio.create_task(asyncio.to_thread(self._read, name, day, content))
            task.add_done_callback(expire)
            self._recent[key] = task
        return await asyncio.shield(self._recent[key])

    def _read(self, name: str, day: date | None, content: bytes) -> Uploaded:
        turns = files.parse_transcript(PurePath(name), content)
        day = day or turns[0].day or date.today()
        event, warning = queue(self._store, name, day, turns), files.scarcity(turns)
        return Uploaded(event.event, warning and f"{name} {warning}")


def queue(store: Store, name: str, day: date, turns: list[Turn]) -> Event:
    """Its sentences leave through the outbox, like a correction."""
    title = PurePath(name).stem or name
    event = Event(event=feeding.new_name(title), title=title, date=day, replay=True, uploaded=True)
    # Speech cannot be stored during the transaction, so all that can be done before it is.
    sentences = [topics.for_sentence(each) for each in feeding.records(turns, event.event)]
    with store.transaction():
        store.describe(event)
        store.outbox.desk.put(*topics.for_event(event))
        store.announce(Status(stage="feed", event=event.event, ended=True), time.time())
        for sentence in sentences:
            store.outbox.uploads.put(*sentence)
    return event
