"""Records what a journalist asks for, without ever making the server wait for the store."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from msgspec.structs import replace

from dashboard.broadcast import Broadcast
from dashboard.rules import Request, resolve
from records import decisions as did
from records.decisions import Decision
from records.store import Store
from streams import topics
from streams.amending import amend

__all__ = ["NonBlockingStore", "Request", "decide", "submit"]

_PATIENCE_SECONDS = 10
_RETRY_SECONDS = 0.02


class NonBlockingStore(Store):
    """For the server's event loop: a transaction fails at once if another has the lock."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        (usual,) = self._db.execute("PRAGMA busy_timeout").fetchone()
        self._db.execute("PRAGMA busy_timeout = 0")
        try:
            with super().transaction():
                yield
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {usual:d}")


async def submit(
    store: NonBlockingStore, broadcast: Broadcast, requests: Sequence[Request]
) -> None:
    """Decide as soon as the store is free. A card comes down at once, even if it never is."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return decide(store, broadcast, *requests)
        except sqlite3.OperationalError as error:
            for request in requests:
                _take_down(store, broadcast, request)
            if all(isinstance(request.action, did.Takedown) for request in requests):
                return None
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
        await asyncio.sleep(_RETRY_SECONDS)


def decide(store: Store, broadcast: Broadcast, *requests: Request) -> None:
    """The decisions, and the records that they give rise to, are written together or not at all.

    Takedowns that the store could not take earlier go first.
    """
    board = broadcast.board
    with store.transaction():
        broadcast.catch_up(store)
        stages = {status.stage: status.version for status, _ in store.stages().values()}
        versions = {stage: version for stage, version in stages.items() if version}
        event, now = board.event.event, datetime.now(UTC)
        unsaved = [replace(decision, versions=versions) for decision in board.unsaved]
        fresh = [request for request in requests if not store.decisions.has(request.id)]
        made = [
            Decision(id=id_, event=event, by=by, at=now, action=action, versions=versions)
            for id_, by, action in resolve(board, fresh)
        ]
        for decision in (*unsaved, *made):
            store.decisions.append(decision)
            store.outbox.desk.put(*topics.for_decision(decision))
        about = [d.action.sentence for d in made if isinstance(d.action, did.OnSentence)]
        ids = set(about) if len(about) == len(made) else board.rows
        amend(store, board.desk.after(*made), (board.rows[id_].result for id_ in ids))
    if board.takedowns:
        board.takedowns.forget(unsaved)
    broadcast.catch_up(store)


def _take_down(store: Store, broadcast: Broadcast, request: Request) -> None:
    """The start of a break has to be stored, but the picture is cleared meanwhile."""
    board, action = broadcast.board, request.action
    if isinstance(action, did.Pause) and action.paused and board.desk.shown:
        action = did.Clear(board.desk.shown)
    if isinstance(action, did.Takedown) and board.takedowns:
        board.takedowns.hold(board.desk, action, " ".join(request.by.split()))
        broadcast.catch_up(store)
