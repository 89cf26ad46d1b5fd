"""The demo debate, said a few sentences at a time, and held against a clean run."""

import json
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager

import psutil

from dashboard.broadcast import Broadcast
from dashboard.deciding import Request, decide
from debate_monitor import demo
from records import decisions as did
from streams import ports
from streams.kafka.admin import create_topics
from streams.kafka.broker import local_broker
from streams.kafka.cluster import Cluster
from support import Running, outcome, until


class Night:
    def __init__(self, store, clean, rows, name="night"):
        self.store, self.name, self.said, self._clean, self._rows = store, name, 0, clean, rows
        # Live speech sees the checks of its own day, and the clean run is a replay.
        self.options = ["--event", name, "--date", demo.EVENT.last_publication]
        self._turns, self._notes, self._recoveries = demo.turns(), [], []
        self.write = None

    def say(self, count=None):
        for turn in self._turns[self.said :][:count]:
            self.write(
                json.dumps({"speaker": turn.speaker, "start": turn.start, "text": turn.text})
            )
            self.said += 1

    def caught_up(self):
        until(lambda: self.store.counts(self.name) == (self.said, self.said))

    @contextmanager
    def fault(self, sentences=4, before=None):
        """The fault comes with sentences in flight. It is over when later ones are finished."""
        self.say(sentences if before is None else before)
        yield
        began = time.monotonic()
        self.say(sentences)
        self.note()
        self.caught_up()
        self._recoveries.append(time.monotonic() - began)

    def note(self):
        results = (row.result for row in self.store.changes(self.name))
        first = min((result for result in results if result.flagged), key=lambda r: r.seq)
        self._notes.append(text := f"Note {len(self._notes)}")
        request = Request(f"{self.name} {text}", "Mara", 0, did.Note(first.id, text))
        decide(self.store, Broadcast(first.event), request)

    def ends_as_a_clean_run(self, fault):
        self.ends_whole(fault)
        for ours, clean in zip(
            outcome(self.store.changes(self.name)), outcome(self._clean), strict=True
        ):
            assert ours == clean, f"{ours} is not {clean}"

    def ends_whole(self, fault):
        """A broker that forgets takes some context with it, so scores may differ."""
        self.say()
        self.caught_up()
        rows = self.store.changes(self.name)
        stored, wanted = (Counter(row.result.text for row in each) for each in (rows, self._clean))
        figures = self.said, (wanted - stored).total(), (stored - wanted).total()
        recovery = f"{max(self._recoveries):.1f}" if self._recoveries else ""
        self._rows.append(f"| {fault} | {' | '.join(map(str, figures))} | {recovery} |")
        assert [row[1:3] for row in outcome(rows)] == [row[1:3] for row in outcome(self._clean)]
        actions = (decision.action for decision in self.store.decisions.since(self.name))
        assert [note.text for note in actions if isinstance(note, did.Note)] == self._notes


@contextmanager
def live(*options):
    with Running("live", "--port", port := ports.free_port(), "--no-browser", *options) as running:
        running.wait_for("Dashboard:")
        running.url = f"http://127.0.0.1:{port}"
        yield running


@contextmanager
def feeding(night, kafka):
    with Running("feed", "-", "--kafka", kafka, *night.options) as feed:
        night.write = feed.type
        night.say(8)
        night.caught_up()
        yield feed


def part(running, word):
    """The child process whose command line has this word."""

    def find():
        for child in running.process.children():
            try:
                if word in child.cmdline():
                    return child
            except psutil.Error:
                continue
        return None

    return until(find)


@contextmanager
def brokers(folder, settings):
    """A cluster with a broker for each of `settings`, by port."""
    with ExitStack() as stack:
        started = [
            stack.enter_context(local_broker(folder / str(port), port, changes))
            for port, changes in settings.items()
        ]
        for port, broker in zip(settings, started, strict=True):
            broker.wait_for(port)
        create_topics(Cluster.at(f"127.0.0.1:{next(iter(settings))}"), (), patience_seconds=60)
        yield started
        for broker in started:
            broker.process.kill()


@contextmanager
def appending(night, path):
    with closing(path.open("a", buffering=1)) as captions:
        night.write = lambda line: captions.write(f"{line}\n")
        yield
