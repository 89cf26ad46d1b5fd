"""The store's changes, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator

import msgspec

from debate_monitor.dashboard import views
from debate_monitor.records.store import Store

_POLL_SECONDS = 0.015


async def updates(store: Store, event: str, closing: asyncio.Event) -> AsyncIterator[bytes]:
    """Everything stored of `event`, then each change. A browser that reconnects starts again."""
    yield b"retry: 1000\n\n"
    version, change, shown = None, 0, None
    while not closing.is_set():
        if version != (version := store.version()):
            if shown != (shown := views.summary(store, event)):
                yield _message("summary", shown)
            if changed := store.changes(event, change):
                change = changed[-1].change
                yield _message("sentences", [views.sentence(stored) for stored in changed])
        await asyncio.sleep(_POLL_SECONDS)


def _message(kind: str, content: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (kind.encode(), msgspec.json.encode(content))
