"""Serves the Streamlit page, and beside it the feed that pushes changes to the browser."""

import asyncio
import socket
from pathlib import Path
from types import FrameType

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import StreamingResponse
from starlette.routing import Route

from debate_monitor.dashboard.feed import updates
from debate_monitor.records.store import Store


def serve(home: Path, listener: socket.socket) -> None:
    store = Store(home)
    closing = asyncio.Event()

    async def feed(request: Request) -> StreamingResponse:
        return StreamingResponse(
            updates(store, request.query_params.get("event", ""), closing),
            media_type="text/event-stream",
            headers={"Cache-Control": "no-store"},
        )

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            closing.set()  # Or the server would wait for feeds that never end.
            super().handle_exit(sig, frame)

    app = st.App(
        Path(__file__).with_name("page.py"),
        routes=[Route("/api/feed", feed)],
        # Another site must not read the feed by pointing its own name at loopback.
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
        ],
    )
    Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)).run([listener])
