"""Serves the Streamlit page, and beside it the routes that it calls."""

import asyncio
import socket
import sqlite3
from contextlib import suppress
from pathlib import Path
from types import FrameType

import streamlit as st
import uvicorn
from starlette.middleware import Middleware

from dashboard import address, monitoring
from dashboard.api import Api
from dashboard.broadcast import Broadcast, Broadcasts
from dashboard.deciding import NonBlockingStore, decide
from dashboard.guard import Guard, Keys
from records.takedowns import Takedowns


def serve(home: Path, listener: socket.socket) -> None:
    store, closing = NonBlockingStore(home), asyncio.Event()
    broadcasts = Broadcasts(store, Takedowns(home))
    keys = Keys(store.secret(), address.password())
    app = st.App(
        Path(__file__).with_name("page.py"),
        routes=[*Api(home, store, broadcasts, keys).routes(), *monitoring.routes(store)],
        middleware=[Middleware(Guard, keys=keys)],
    )

    def save_takedowns(broadcast: Broadcast) -> None:
        with suppress(sqlite3.OperationalError):
            decide(store, broadcast)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            closing.set()  # Or the server would wait for feeds that never end.
            super().handle_exit(sig, frame)

        async def main_loop(self) -> None:
            """If watching fails the server stops, rather than show a frozen desk as live."""
            await asyncio.gather(super().main_loop(), broadcasts.watch(closing, save_takedowns))

    # An access log would hold the overlay's token.
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=2)
    Server(config).run([listener])
