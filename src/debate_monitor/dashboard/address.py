"""Where the dashboard listens, and how its user is sent there."""

import logging
import socket
import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlencode

from debate_monitor.records.errors import Unavailable
from debate_monitor.streams import ports

log = logging.getLogger(__name__)

_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def listen(port: int, container: bool = False) -> socket.socket:
    """The dashboard has no password, so it leaves loopback only inside a container."""
    if not container:
        return ports.listen(port)
    if not any(mark.exists() for mark in _CONTAINER_MARKS):
        raise Unavailable("--container would open the dashboard to the network. Leave it out.")
    return ports.listen(port, "0.0.0.0")


def announce(port: int, event: str | None, browser: bool) -> None:
    query = f"?{urlencode({'event': event})}" if event else ""
    url = f"http://{ports.LOOPBACK}:{port}/{query}"
    log.info("Dashboard: %s", url)
    if browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
