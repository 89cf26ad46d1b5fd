"""A worker is frozen, and nobody is there to kill it."""

from contextlib import suppress

import psutil
import pytest

from faults.night import feeding, live, part
from support import Running

pytestmark = pytest.mark.slow


def is_restarted(night, running, fault):
    frozen = part(running, "score")
    try:
        with night.fault():
            frozen.suspend()
        assert "has not answered for 20 s" in running.output
        night.ends_as_a_clean_run(fault)
    finally:
        with suppress(psutil.NoSuchProcess):
            frozen.kill()


def test_under_live(night):
    with live(*night.options) as running:
        night.write = running.type
        night.say(8)
        night.caught_up()
        is_restarted(night, running, "No broker: the worker hangs")


def test_as_a_worker(night, kafka):
    with Running("worker", "--kafka", kafka) as running, feeding(night, kafka):
        is_restarted(night, running, "A `worker` hangs")
