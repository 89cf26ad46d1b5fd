"""Times the dashboard in Chromium: from the store to 20 screens, and a 10,000-sentence event."""

import shutil
import threading
import time
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from playwright.sync_api import Browser, Page, sync_playwright
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks import running
from debate_monitor import checking, demo
from records.messages import Result
from records.store import Store
from streams import ports

VIEWERS = 20
UPDATES = 60
SECONDS_BETWEEN = 0.4
PROBES = Path(__file__).with_suffix(".js")


class Event:
    """Stores the demo's real results again and again, as one long event."""

    def __init__(self, store: Store, results: list[Result], name: str, sentences: int) -> None:
        self._store, self._results, self._seq, self.name = store, cycle(results), count(1), name
        self.add(sentences)

    def add(self, sentences: int = 1) -> float:
        """Returns when they were committed, in milliseconds."""
        for _ in range(sentences):
            result, seq = next(self._results), next(self._seq)
            event = replace(result.event, event=self.name)
            self._store.save(replace(result, event=event, id=str(seq), seq=seq))
        committing = 1000 * time.time()
        self._store.commit()
        return committing


def opened(browser: Browser, url: str, event: Event) -> Page:
    page = browser.new_context(viewport={"width": 1440, "height": 900}).new_page()
    page.add_init_script(path=PROBES)
    page.goto(f"{url}/?event={event.name}", wait_until="commit")
    page.wait_for_function("window.deskPainted()", polling=20, timeout=120_000)
    return page


def read_feed(url: str, event: Event) -> None:
    """What a browser on another machine costs this one."""
    address = f"{url.replace('http', 'ws')}/api/feed?event={event.name}"
    with suppress(OSError, ConnectionClosed), connect(address, max_size=None) as feed:
        for _ in feed:
            pass


def delays(pages: list[Page], event: Event) -> str:
    for page in pages:
        page.evaluate("window.watchTranscript()")
    stored = []
    for _ in range(UPDATES):
        stored.append(event.add())
        time.sleep(SECONDS_BETWEEN)
    for page in pages:  # A slow browser may be several updates behind.
        page.wait_for_function(f"window.painted.length >= {UPDATES}", polling=200, timeout=120_000)
    waits = np.array([page.evaluate("window.painted") for page in pages]) - stored
    return f"median {np.median(waits):.0f} ms, p95 {np.percentile(waits, 95):.0f} ms"


def measure(browser: Browser, url: str, store: Store, results: list[Result]) -> None:
    night = Event(store, results, "night", 1000)
    pages = [opened(browser, url, night) for _ in range(VIEWERS)]
    print(f"Store to screen, {VIEWERS} browsers on this machine: {delays(pages, night)}")
    for page in pages[1:]:
        page.context.close()
        threading.Thread(target=read_feed, args=[url, night], daemon=True).start()
    time.sleep(2)
    print(f"Store to screen, one browser among {VIEWERS} viewers: {delays(pages[:1], night)}")
    pages[0].context.close()
    marathon, started = Event(store, results, "marathon", 10_000), time.perf_counter()
    page = opened(browser, url, marathon)
    print(f"10,000 sentences open in {time.perf_counter() - started:.2f} s, in a new browser")
    print(f"  Store to screen: {delays([page], marathon)}")
    frames = page.evaluate("scrollFrames()")
    print(f"  A frame while scrolling: p95 {np.percentile(frames, 95):.0f} ms")


def main() -> None:
    with running.home(public=False) as home, sync_playwright() as playwright:
        port = ports.free_port()
        demo.archive(home)
        checked = checking.run_stages(demo.sentences(), demo.EVENT, home, "cpu")
        results = [row.result for row in checked]
        with running.started(
            home, "Dashboard", "dashboard", "--port", port, "--no-browser"
        ) as dashboard:
            dashboard.wait_for(port)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            measure(browser, f"http://{ports.LOOPBACK}:{port}", Store(home), results)
