"""Ports on loopback."""

import os
import socket

from debate_monitor.records.errors import PortInUse

LOOPBACK = "127.0.0.1"


def listen(port: int, address: str = LOOPBACK) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise PortInUse(
            f"Cannot listen on port {port}: {reason}. Choose another with --port."
        ) from error


def free_port() -> int:
    with listen(0) as server:
        return int(server.getsockname()[1])


def answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
