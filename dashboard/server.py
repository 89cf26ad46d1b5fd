"""Serves the Streamlit page, and beside it the routes that it calls."""

import asyncio
import socket
from pathlib import Path
from types import FrameType

import streamlit as st
import uvicorn
from starlette.middleware import Middleware

from dashboard import address, assets, monitoring, overlay
from dashboard.api import DeskApi
from dashboard.deciding import NonBlockingStore
from dashboard.guard import Guard
from dashboard.open_events import OpenEvents
from dashboard.sign_in import Credentials
from records.takedowns import Takedowns


def serve(home: Path, listener: socket.socket) -> None:
    store, takedowns, closing = NonBlockingStore(home), Takedowns(home), asyncio.Event()
    events = OpenEvents(store, takedowns)
    credentials = Credentials(store.secret(), address.password())
    token = credentials.overlay_token
    app = st.App(
        Path(__file__).with_name("page.py"),
        routes=[
            *DeskApi(home, events, token).routes(),
            assets.desk_page(),
            assets.DESK_MODULES.route(),
            *overlay.routes(events, token),
            *monitoring.routes(store),
        ],
        middleware=[Middleware(Guard, credentials)],
    )

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            closing.set()  # Or the server would wait for feeds that never end.
            super().handle_exit(sig, frame)

        async def main_loop(self) -> None:
            """If watching fails the server stops, rather than show a frozen desk as live."""
            await asyncio.gather(super().main_loop(), events.watch(closing))

    # An access log would hold the overlay's token.
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=2)
    Server(config).run([listener])
