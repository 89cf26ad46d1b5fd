"""What each stage has done, for Prometheus, and whether it is alive."""

import socket
import threading
import time
from collections.abc import Iterable, Sequence
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from prometheus_client import Counter, Gauge, Histogram, make_wsgi_app

from records.messages import DEAD_SECONDS

_RECORDS = Counter("debate_monitor_records", "Records that a stage has read", ["stage"])
_REJECTED = Counter("debate_monitor_rejected", "Records that it could not use", ["stage"])
_BUSY = Histogram("debate_monitor_batch_seconds", "Time spent on each batch", ["stage"])
_LAG = Gauge("debate_monitor_lag_seconds", "How long its oldest record has waited", ["stage"])
_UP = Gauge("debate_monitor_up", "1 while the stage's heartbeats are delivered", ["stage"])


class Meter:
    def __init__(self, stage: str) -> None:
        self.stage, self._beaten = stage, -float("inf")
        self.records, self.rejected = _RECORDS.labels(stage), _REJECTED.labels(stage)
        self.busy, self.lag = _BUSY.labels(stage), _LAG.labels(stage)
        _UP.labels(stage).set_function(self.is_up)

    def beat(self) -> None:
        self._beaten = time.monotonic()

    def is_up(self) -> bool:
        return time.monotonic() - self._beaten < DEAD_SECONDS


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class _Quiet(WSGIRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def serve(listener: socket.socket, meters: Sequence[Meter]) -> None:
    """/health is 200 while every stage works and reaches the broker. Anything else is /metrics."""
    metrics = make_wsgi_app()

    def route(request: dict[str, Any], respond: Any) -> Iterable[bytes]:
        if request["PATH_INFO"] != "/health":
            return list(metrics(request, respond))
        down = ", ".join(meter.stage for meter in meters if not meter.is_up())
        respond("503 Service Unavailable" if down else "200 OK", [("Content-Type", "text/plain")])
        return [f"down: {down}\n".encode() if down else b"ok\n"]

    server = _Server(listener.getsockname(), _Quiet, bind_and_activate=False)
    server.socket.close()
    server.socket, (server.server_name, server.server_port) = listener, listener.getsockname()
    server.setup_environ()
    server.set_app(route)
    threading.Thread(target=server.serve_forever, daemon=True).start()
