"""Carries an event's messages to a browser or a program.

The pages use WebSockets, because a browser allows only six HTTP/1.1 connections to one server.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from dashboard.broadcast import Listener
from dashboard.open_events import OpenEvents


async def over_websocket(events: OpenEvents, kinds: tuple[str, ...], socket: WebSocket) -> None:
    """Each message is `[kind, content]`. The page answers each `alive`."""
    await socket.accept()
    async with events.listening(socket.query_params.get("event", ""), kinds) as listener:
        listener.answered = time.monotonic()
        answers = asyncio.create_task(_receive_answers(socket, listener))
        try:
            with suppress(WebSocketDisconnect):
                while (message := await listener.messages.get()) and not answers.done():
                    await socket.send_text(f'["{message[0]}",{message[1].decode()}]')
        finally:
            answers.cancel()


async def as_server_sent_events(
    events: OpenEvents, kinds: tuple[str, ...], name: str
) -> AsyncIterator[bytes]:
    async with events.listening(name, kinds) as listener:
        yield b"retry: 500\n\n"
        while message := await listener.messages.get():
            yield b"event: %b\ndata: %b\n\n" % (message[0].encode(), message[1])


async def _receive_answers(socket: WebSocket, listener: Listener) -> None:
    while (await socket.receive())["type"] == "websocket.receive":
        listener.answered = time.monotonic()
    listener.close()
