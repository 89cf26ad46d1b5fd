"""Watches the store, and pushes each change once to everyone who has its event open."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator

import msgspec

from debate_monitor.dashboard import health, views
from debate_monitor.records.board import Board
from debate_monitor.records.messages import Event
from debate_monitor.records.store import Store

_POLL_SECONDS = 0.01
_HEALTH_SECONDS = 1
_BACKLOG = 1000
_IDLE_ROOMS = 4

DESK_MESSAGES = ("summary", "desk", "sentences", "health")
OVERLAY_MESSAGES = ("overlay",)

Listener = asyncio.Queue[bytes | None]
encode = msgspec.json.encode


class Room:
    """One event, and what was last sent of it. It may be opened before the event exists."""

    def __init__(self, event: Event) -> None:
        self.board = Board(event)
        self.listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._sentences: dict[str, bytes] = {}
        self._latest: dict[str, bytes] = {}

    def catch_up(self, store: Store) -> None:
        board = self.board
        board.event = store.event(board.event.event) or board.event
        fresh = {id_: encode(views.sentence(board.entry(id_))) for id_ in board.refresh(store)}
        changed = [view for id_, view in fresh.items() if self._sentences.get(id_) != view]
        self._sentences |= fresh
        self._update("overlay", views.overlay(board))
        self._update("summary", views.summary(store, board.event))
        self._update("desk", views.desk(board.desk))
        if changed:
            self._send("sentences", b"[%b]" % b",".join(changed))

    def tick(self, store: Store) -> None:
        self._update("health", health.strip(store, self.board, time.time()))
        self._send("alive", b"0")

    def snapshot(self, kinds: tuple[str, ...]) -> bytes:
        known = self._latest | {"sentences": b"[%b]" % b",".join(self._sentences.values())}
        return b"".join(_message(kind, known[kind]) for kind in kinds if kind in known)

    def _update(self, kind: str, view: object) -> None:
        if self._latest.get(kind) != (content := encode(view)):
            self._latest[kind] = content
            self._send(kind, content)

    def _send(self, kind: str, content: bytes) -> None:
        """A browser that has stopped reading is dropped. It starts again when it reconnects."""
        message = _message(kind, content)
        for listener in self.listeners[kind]:
            if listener.qsize() <= _BACKLOG:
                listener.put_nowait(message if listener.qsize() < _BACKLOG else None)


class Rooms:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._rooms: dict[str, Room] = {}

    def open(self, name: str) -> Room:
        room = self._rooms.pop(name, None) or Room(views.awaited(name))
        idle = [known for known, other in self._rooms.items() if not any(other.listeners.values())]
        for known in idle[:-_IDLE_ROOMS]:
            del self._rooms[known]
        self._rooms[name] = room
        room.catch_up(self.store)
        return room

    async def listen(self, name: str, kinds: tuple[str, ...]) -> AsyncIterator[bytes]:
        """Server-sent events: everything there is now, and then each change."""
        room, listener = self.open(name), Listener()
        room.tick(self.store)
        for kind in (*kinds, "alive"):
            room.listeners[kind].add(listener)
        try:
            yield b"retry: 500\n\n" + room.snapshot(kinds)
            while message := await listener.get():
                yield message
        finally:
            for listeners in room.listeners.values():
                listeners.discard(listener)

    async def watch(self, closing: asyncio.Event) -> None:
        version, ticked = None, 0.0
        try:
            while not closing.is_set():
                watched = [room for room in self._rooms.values() if any(room.listeners.values())]
                if version != (version := self.store.version()):
                    for room in watched:
                        room.catch_up(self.store)
                if time.monotonic() > ticked + _HEALTH_SECONDS:
                    ticked = time.monotonic()
                    for room in watched:
                        room.tick(self.store)
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            for room in self._rooms.values():
                for listener in room.listeners["alive"]:
                    listener.put_nowait(None)


def _message(kind: str, content: bytes) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (kind.encode(), content)
