"""Carries a broadcast's messages to its listeners.

The pages use WebSockets, because a browser allows only six HTTP/1.1 connections to one server.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from dashboard.broadcast import Broadcasts, Listener


async def over_websocket(broadcasts: Broadcasts, kinds: tuple[str, ...], socket: WebSocket) -> None:
    """Each message is `[kind, content]`. The page answers each `alive`."""
    await socket.accept()
    with broadcasts.listening(socket.query_params.get("event", ""), kinds) as listener:
        listener.answered = time.monotonic()
        answers = asyncio.create_task(_hear_answers(socket, listener))
        try:
            with suppress(WebSocketDisconnect):
                while (message := await listener.messages.get()) and not answers.done():
                    await socket.send_text(f'["{message[0]}",{message[1].decode()}]')
        finally:
            answers.cancel()


async def as_server_sent_events(
    broadcasts: Broadcasts, kinds: tuple[str, ...], event: str
) -> AsyncIterator[bytes]:
    with broadcasts.listening(event, kinds) as listener:
        yield b"retry: 500\n\n"
        while message := await listener.messages.get():
            yield b"event: %b\ndata: %b\n\n" % (message[0].encode(), message[1])


async def _hear_answers(socket: WebSocket, listener: Listener) -> None:
    while (await socket.receive())["type"] == "websocket.receive":
        listener.answered = time.monotonic()
    listener.messages.put_nowait(None)
