"""Watches the store, and pushes each change once to everyone who has its event open."""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from dashboard import health, views
from records.board import Board
from records.messages import Event
from records.store import Store
from records.takedowns import Takedowns

_POLL_SECONDS = 0.01
_HEALTH_SECONDS = 1
_MUTE_SECONDS = 5
_BACKLOG = 1000
_IDLE_BROADCASTS = 4

DESK_MESSAGES = ("summary", "desk", "air", "sentences", "health", "alive")
OVERLAY_MESSAGES = ("known", "overlay", "alive")

type Message = tuple[str, bytes]
encode = msgspec.json.encode


class Listener:
    """One connection. `answered` is when its page last showed that it is there, if it can."""

    def __init__(self, kinds: tuple[str, ...]) -> None:
        self.kinds, self.answered = kinds, math.inf
        self.messages = asyncio.Queue[Message | None]()

    def send(self, kind: str, content: bytes) -> None:
        """A browser that has stopped reading is dropped. It starts again when it reconnects."""
        if kind in self.kinds and (waiting := self.messages.qsize()) <= _BACKLOG:
            self.messages.put_nowait((kind, content) if waiting < _BACKLOG else None)


class Broadcast:
    """One event, and what was last sent of it. It may be opened before the event exists."""

    def __init__(self, event: Event, takedowns: Takedowns | None = None) -> None:
        self.board = Board(event, takedowns)
        self.listeners: set[Listener] = set()
        self.known = False
        self._had_overlay = False
        self._sentences: dict[str, bytes] = {}
        self._latest: dict[str, bytes] = {"alive": b"0"}

    @property
    def overlays(self) -> int:
        since = time.monotonic() - _MUTE_SECONDS
        return sum("overlay" in each.kinds and each.answered > since for each in self.listeners)

    def catch_up(self, store: Store) -> None:
        board, stored = self.board, store.event(self.board.event.event)
        board.event, self.known = stored or board.event, bool(stored)
        fresh = {id_: encode(views.sentence(board.entry(id_))) for id_ in board.refresh(store)}
        changed = [view for id_, view in fresh.items() if self._sentences.get(id_) != view]
        self._sentences |= fresh
        self._had_overlay |= bool(overlays := self.overlays)
        self._update("known", self.known)
        self._update("overlay", card := views.overlay(board))
        self._update("summary", views.summary(store, board.event))
        self._update("desk", views.desk(board.desk))
        self._update("air", views.air(card, overlays, self._had_overlay))
        if changed:
            self._send("sentences", b"[%b]" % b",".join(changed))

    def tick(self, store: Store, strays: list[str]) -> None:
        """`strays` are the unknown events that overlays are open on."""
        own = views.signs(self.board, [] if self.overlays or not self.known else strays)
        self._update("health", [*own, *health.strip(store, self.board, time.time())])
        self._send("alive", b"0")

    def join(self, listener: Listener) -> None:
        known = self._latest
        if "sentences" in listener.kinds:
            known = known | {"sentences": b"[%b]" % b",".join(self._sentences.values())}
        for kind in listener.kinds:
            listener.send(kind, known[kind])
        self.listeners.add(listener)

    def _update(self, kind: str, view: object) -> None:
        if self._latest.get(kind) != (content := encode(view)):
            self._latest[kind] = content
            self._send(kind, content)

    def _send(self, kind: str, content: bytes) -> None:
        for listener in self.listeners:
            listener.send(kind, content)


class Broadcasts:
    def __init__(self, store: Store, takedowns: Takedowns) -> None:
        self._store, self._takedowns = store, takedowns
        self._broadcasts: dict[str, Broadcast] = {}

    def open(self, name: str) -> Broadcast:
        broadcast = self._broadcasts.pop(name, None) or Broadcast(
            views.awaited(name), self._takedowns
        )
        idle = [known for known, other in self._broadcasts.items() if not _is_watched(other)]
        for known in idle[:-_IDLE_BROADCASTS]:
            del self._broadcasts[known]
        self._broadcasts[name] = broadcast
        broadcast.catch_up(self._store)
        return broadcast

    @contextmanager
    def listening(self, name: str, kinds: tuple[str, ...]) -> Iterator[Listener]:
        """The listener gets everything there is now, and then each change."""
        broadcast, listener = self.open(name), Listener(kinds)
        broadcast.tick(self._store, self._strays())
        broadcast.join(listener)
        try:
            yield listener
        finally:
            broadcast.listeners.discard(listener)

    async def watch(self, closing: asyncio.Event, save: Callable[[Broadcast], None]) -> None:
        """`save` is called every so often for each broadcast that has unsaved takedowns."""
        version, ticked = None, 0.0
        try:
            while not closing.is_set():
                watched = list(filter(_is_watched, self._broadcasts.values()))
                due = time.monotonic() > ticked + _HEALTH_SECONDS
                if version != (version := self._store.version()) or due:
                    for broadcast in watched:
                        broadcast.catch_up(self._store)
                        if broadcast.board.unsaved:
                            save(broadcast)
                if due:
                    ticked = time.monotonic()
                    for broadcast in watched:
                        broadcast.tick(self._store, self._strays())
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            for broadcast in self._broadcasts.values():
                for listener in broadcast.listeners:
                    listener.messages.put_nowait(None)

    def _strays(self) -> list[str]:
        return [
            name
            for name, broadcast in self._broadcasts.items()
            if not broadcast.known and broadcast.overlays
        ]


def _is_watched(broadcast: Broadcast) -> bool:
    return bool(broadcast.listeners or broadcast.board.unsaved)
