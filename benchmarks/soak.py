"""100,000 sentences over ten events, through `live` on Kafka, two events at a time."""

import time
from contextlib import closing
from itertools import cycle

from benchmarks import running
from debate_monitor import demo
from models.datasets import debates
from records.messages import Sentence
from records.store import Store
from streams import ports, topics
from streams.kafka.cluster import Cluster
from streams.kafka.producer import Producer

EVENTS, SENTENCES = 10, 10_000
DEMO_EVERY = 1_000


def main() -> None:
    """The archive is the demo's, and its lines are mixed in, so that every stage has work."""
    real = [(line.speaker[:100], line.text) for t in debates.all_held_out() for line in t.spoken]
    fictional = [(turn.speaker or "", turn.text) for turn in demo.turns()]
    starts = range(0, len(real), DEMO_EVERY)
    lines = cycle([line for at in starts for line in real[at : at + DEMO_EVERY] + fictional])
    with running.home(public=False) as home, running.broker(home) as kafka:
        demo.archive(home)
        options, store = (
            ("--kafka", kafka, "--port", ports.free_port(), "--no-browser"),
            Store(home),
        )
        with (
            running.started(home, "Dashboard:", "live", *options) as live,
            closing(Producer(Cluster.at(kafka))) as producer,
        ):
            began = time.monotonic()
            for pair in ([f"night-{n}", f"night-{n + 1}"] for n in range(0, EVENTS, 2)):
                said = {event: [next(lines) for _ in range(SENTENCES)] for event in pair}
                for at, event in ((at, event) for at in range(SENTENCES) for event in pair):
                    speaker, text = said[event][at]
                    sentence = Sentence(event=event, id=at, speaker=speaker, text=text, whole=True)
                    producer.send(topics.for_sentence(sentence))
                while any(store.counts(event)[1] < SENTENCES for event in pair):
                    assert not (reasons := store.rejections(pair[0]) + store.rejections(pair[1])), (
                        reasons
                    )
                    time.sleep(2)
                for event in pair:
                    results = store.results(event)
                    assert [(result.speaker, result.text) for result in results] == said[event]
                seconds, (size, _) = time.monotonic() - began, running.megabytes(live)
                print(
                    f"{store.totals()['sentences']:,} stored in order, each once, after "
                    f"{seconds:.0f} s. Memory: {size:.0f} MB",
                    flush=True,
                )
