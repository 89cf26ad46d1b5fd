"""What every process of ours does first: logging, signals, and errors in one line."""

import gc
import logging
import os
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from debate_monitor import PACKAGES
from records.errors import MonitorError


@contextmanager
def explained() -> Iterator[None]:
    logging.basicConfig(format="%(message)s", level=logging.ERROR)
    for package in ("debate_monitor", *PACKAGES):
        logging.getLogger(package).setLevel(logging.INFO)
    for own in ("agents", "channels", "kafka.transport"):  # Faust talks under these names.
        logging.getLogger(f"streams.{own}").setLevel(logging.ERROR)
    for client in ("kafka", "aiokafka"):  # They log each retry as an error.
        logging.getLogger(client).setLevel(logging.CRITICAL)
    # Idle BLAS threads spin, on the cores that ONNX Runtime needs next.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default, a quarter of the time to start goes on collecting no garbage.
    gc.set_threshold(50_000)
    # Being terminated takes the same way out as Ctrl-C, which stops every child process.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        yield
    except MonitorError as error:
        sys.exit(f"Error: {error}")
    except (OSError, sqlite3.OperationalError) as error:
        sys.exit(f"Error: {error}. Check the disk's free space and the folder's permissions.")
