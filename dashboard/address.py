"""Where the dashboard listens, and how its user is sent there."""

import logging
import os
import socket
import threading
import webbrowser
from urllib.parse import urlencode

from records.errors import BadOption
from streams import ports

log = logging.getLogger(__name__)

LOOPBACK_NAMES = (ports.LOOPBACK, "localhost")
PASSWORD = "DEBATE_MONITOR_PASSWORD"
SHORTEST_PASSWORD = 10


def password() -> str | None:
    return os.environ.get(PASSWORD) or None


def listen(host: str, port: int) -> socket.socket:
    if host not in LOOPBACK_NAMES and len(password() or "") < SHORTEST_PASSWORD:
        raise BadOption(
            f"--host {host} opens the dashboard to the network. "
            f"Set {PASSWORD} to a password of at least {SHORTEST_PASSWORD} characters."
        )
    return ports.listen(port, host)


def announce(host: str, port: int, event: str | None, browser: bool) -> None:
    query = f"?{urlencode({'event': event})}" if event else ""
    url = f"http://{ports.reachable(host)}:{port}/{query}"
    log.info("Dashboard: %s", url)
    if browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
