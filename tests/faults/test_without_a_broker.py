"""Faults of the embedded default."""

import asyncio
import resource
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import psutil
import pytest

from dashboard import health
from debate_monitor import demo, worker
from debate_monitor.settings import Setup
from faults.night import appending, live, part
from records.board import Board
from records.store import Store
from streams import feeding, ports
from streams.embedded import StoreSink
from streams.pipeline import Worker
from support import outcome, run, until


@pytest.fixture
def captions(night, tmp_path):
    with appending(night, path := tmp_path / "captions.jsonl"):
        night.say(8)
        yield path


def test_the_worker_and_then_the_whole_run_are_killed(night, captions):
    with live("--follow", captions, *night.options) as running:
        night.caught_up()
        for _ in range(2):
            with night.fault():
                part(running, "score").kill()
        part(running, "dashboard").kill()
        running.wait_for("The dashboard stopped")
        night.say(30)
        until(lambda: night.store.counts(night.name)[0] > night.said - 30)
        children = running.process.children()
        running.process.kill()
        assert psutil.wait_procs(children, timeout=30)[1] == []
    night.say(5)
    with live("--follow", captions, *night.options) as running:
        night.ends_as_a_clean_run("No broker: the worker is killed twice, then `live` itself")
        assert urlopen(f"{running.url}/health").read() == b"ok\n"
        assert b"debate_monitor_store_unfinished 0.0" in urlopen(f"{running.url}/metrics").read()


def test_what_was_accepted_is_finished_by_the_next_run(archive, home, demo_results):
    list(feeding.Feed("demo", demo.EVENT, demo.turns()[:20], demo.TRANSCRIPT).run(StoreSink(home)))
    ran = run(
        "live", "--event", "demo", "--port", ports.free_port(), "--no-browser", "--exit-when-done"
    )
    assert ran.returncode == 0, ran.stderr
    assert outcome(Store(home).changes("demo")) == outcome(demo_results[:20])


def test_the_store_is_locked_and_then_the_disk_is_full(night, captions, home):
    with live("--follow", captions, *night.options) as running:
        night.caught_up()
        with night.fault(), Store(home).transaction():
            night.say(4)
            time.sleep(3)
        # No file of these processes can grow, as on a full disk.
        with night.fault():
            for process in (part(running, "score"), running.process):
                process.rlimit(resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
            night.say(4)
            running.wait_for("Waiting for the store")
            running.wait_for("Starting it again")
            for process in (running.process, *running.process.children()):
                process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        night.ends_as_a_clean_run("No broker: the store is locked, then the disk is full")


def test_a_stalled_verifier_holds_up_nothing_else_and_drops_nothing(archive, home, demo_results):
    setup, store, free = Setup(home, "cpu"), Store(home), threading.Event()
    runners = {runner.stage.name: runner for runner in worker.build(Worker, setup)}
    step = runners["verify"].step
    runners["verify"].step = step._replace(process=lambda b: free.wait() and step.process(b))
    waiting = sum(bool(row.result.matches) for row in demo_results)

    def debate():
        list(demo.feed().run(StoreSink(home)))
        try:
            until(lambda: store.counts("demo") == (len(demo_results), len(demo_results) - waiting))
            signs = health.strip(store, Board.load(store, demo.EVENT), time.time() + 10)
            assert any(sign.trouble and f"{waiting} waiting" in sign.text for sign in signs)
            until(lambda: {r.pending for r in store.results("demo")} == {(), ("verify",)})
        finally:
            free.set()
        until(lambda: store.counts("demo")[1] == len(demo_results))

    async def work():
        async with worker.working(list(runners.values()), setup):
            await asyncio.to_thread(debate)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
        thread.submit(asyncio.run, work()).result()
    assert outcome(store.changes("demo")) == outcome(demo_results)
