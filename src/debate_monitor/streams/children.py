"""Child processes that never outlive the block that started them."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from debate_monitor.records.errors import Unavailable
from debate_monitor.streams import ports

_START_SECONDS = 120
_STOP_SECONDS = 10


@dataclass(frozen=True)
class Child:
    name: str
    process: subprocess.Popen[bytes]
    log: Path

    def check(self) -> None:
        if (code := self.process.poll()) is not None:
            raise Unavailable(f"{self.name} stopped with status {code}. See {self.log} for why.")

    def wait_for(self, port: int, address: str = ports.LOOPBACK) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not ports.answers(port, address):
            self.check()
            if time.monotonic() > deadline:
                raise Unavailable(f"{self.name} did not start. See {self.log} for why.")
            time.sleep(0.05)


@contextmanager
def child(name: str, command: Sequence[str | Path], log: Path) -> Iterator[Child]:
    """The child's standard input is a pipe, which closes even if this process is killed."""
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output) as process,
    ):
        try:
            yield Child(name, process, log)
        finally:
            try:
                process.terminate()
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                pass
            finally:
                process.kill()
