import sys
import time

from streams import watchdog
from streams.children import child
from support import until

# A stage under the real agents. After a second, its thread runs `sys.argv[1]`.
WORKER = """
import asyncio, re, sys, threading, time
from types import SimpleNamespace
from records import folders
from streams import agents, children, watchdog
from streams.channels import Channels
from streams.pipeline import SCORE, Step
from streams.runner import Runner

def facts():
    if time.monotonic() > began + 1:
        exec(sys.argv[1])
        folders.home().joinpath("finished").touch()
    return {}

class Nowhere(Channels):
    async def deliver(self, records):
        pass

async def main():
    sys.modules["streams.stages.score"] = SimpleNamespace(build=lambda _: Step(list, facts))
    async with agents.running([(Runner(SCORE, None), Nowhere())], children.report_alive):
        children.report_ready()
        await asyncio.Event().wait()

watchdog.BEAT_SECONDS, began = 0.1, time.monotonic()
asyncio.run(main())
"""


def supervised(monkeypatch, work):
    monkeypatch.setattr(watchdog, "HANG_SECONDS", 2)
    return child("The worker", [sys.executable, "-c", WORKER, work])


def is_restarted(worker):
    first = worker.process
    return until(lambda: worker.revive() or worker.process is not first)


def test_a_stage_that_waits_for_ever_is_restarted(monkeypatch):
    with supervised(monkeypatch, "threading.Event().wait()") as worker:
        assert is_restarted(worker)


def test_a_stage_that_never_lets_another_thread_run_is_restarted(monkeypatch):
    with supervised(monkeypatch, "re.match('(a+)+$', 'a' * 99 + '!')") as worker:
        assert is_restarted(worker)


def test_a_stage_that_is_indexing_is_left_alone(monkeypatch, home):
    with supervised(monkeypatch, "with watchdog.loading(): time.sleep(4)") as worker:
        first = worker.process
        until(lambda: worker.revive() or (home / "finished").exists())
        assert worker.process is first


def test_a_process_that_keeps_hanging_gets_more_time_and_a_suspended_parent_blames_none(
    monkeypatch,
):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    dog = watchdog.Watchdog()

    def seconds_to_hang(beats):
        dog.reset()
        for _ in range(beats):
            dog.beat()
        for seconds in range(1, 500):
            now[0] += 1
            if dog.has_hung():
                return seconds
        return None

    assert [seconds_to_hang(beats) for beats in (1, 1, 100, 1, 0)] == [21, 41, 81, 21, None]
    dog.beat()
    now[0] += 3600
    assert not dog.has_hung()
