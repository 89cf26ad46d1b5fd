"""Runs the command line as a user would, on a home of its own with the public archive."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from models.datasets import debates
from models.matcher.retrieval import public_archive
from streams import ports
from streams.children import Child, child

COMMAND = [sys.executable, "-m", "debate_monitor"]
DEBATE_DAY = "2016-10-19"


def debate() -> list[debates.Line]:
    """The last presidential debate of 2016, which trained nothing. It ran for 90 minutes."""
    general = debates.general_election_2016()
    return max(general, key=debates.day_of).spoken


@contextmanager
def home(public: bool = True) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        for part in public_archive().folder.glob("archive.sqlite*") if public else ():
            shutil.copy(part, folder)
        os.environ["DEBATE_MONITOR_HOME"] = folder
        yield Path(folder)


@contextmanager
def started(folder: Path, until: str, *arguments: object) -> Iterator[Child]:
    log = folder / f"{time.time_ns()}.log"
    with child(str(arguments[0]), [*COMMAND, *map(str, arguments)], log) as running:
        while until not in log.read_text():
            running.check()
            time.sleep(0.02)
        yield running


@contextmanager
def broker(folder: Path) -> Iterator[str]:
    with started(folder, "Kafka is ready", "kafka", "--port", port := ports.free_port()):
        yield f"{ports.LOOPBACK}:{port}"


def timed(*arguments: object) -> tuple[float, float]:
    """Seconds, and the most memory in MB."""
    began = time.perf_counter()
    quiet = subprocess.DEVNULL
    command, peak = psutil.Popen([*COMMAND, *map(str, arguments)], stdout=quiet, stderr=quiet), 0
    while command.poll() is None:
        peak = max(peak, command.memory_info().rss)
        time.sleep(0.01)
    assert command.returncode == 0, arguments
    return time.perf_counter() - began, peak / 1e6


def megabytes(running: Child) -> tuple[float, float]:
    """Of a process and its children: with shared pages counted once, and counted in each."""
    root = psutil.Process(running.process.pid)
    sizes = [process.memory_full_info() for process in (root, *root.children())]
    return sum(size.pss for size in sizes) / 1e6, sum(size.rss for size in sizes) / 1e6
