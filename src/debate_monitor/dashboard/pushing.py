"""Carries a room's messages to its listeners.

The pages use WebSockets, because a browser allows only six HTTP/1.1 connections to one server.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from debate_monitor.dashboard.rooms import Listener, Rooms


async def over_websocket(rooms: Rooms, kinds: tuple[str, ...], socket: WebSocket) -> None:
    """Each message is `[kind, content]`. The page answers each `alive`."""
    await socket.accept()
    with rooms.listening(socket.query_params.get("event", ""), kinds) as listener:
        listener.answered = time.monotonic()
        answers = asyncio.create_task(_hear_answers(socket, listener))
        try:
            with suppress(WebSocketDisconnect):
                while (message := await listener.messages.get()) and not answers.done():
                    await socket.send_text(f'["{message[0]}",{message[1].decode()}]')
        finally:
            answers.cancel()


async def as_server_sent_events(
    rooms: Rooms, kinds: tuple[str, ...], event: str
) -> AsyncIterator[bytes]:
    with rooms.listening(event, kinds) as listener:
        yield b"retry: 500\n\n"
        while message := await listener.messages.get():
            yield b"event: %b\ndata: %b\n\n" % (message[0].encode(), message[1])


async def _hear_answers(socket: WebSocket, listener: Listener) -> None:
    while (await socket.receive())["type"] == "websocket.receive":
        listener.answered = time.monotonic()
    listener.messages.put_nowait(None)
