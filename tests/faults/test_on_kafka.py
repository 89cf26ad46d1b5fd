"""Faults of workers and brokers, on Apache Kafka."""

import json
import re
import threading
import time
from contextlib import ExitStack, closing
from urllib.request import urlopen

import pytest
from kafka import KafkaAdminClient, KafkaProducer

from dashboard import health
from faults.night import Night, brokers, feeding, live, part
from records.board import Board
from records.errors import BrokerUnreachable
from records.messages import Sentence
from records.store import Store
from streams import ports, topics
from streams.kafka import backend
from streams.kafka.admin import create_topics, fragile_topics
from streams.kafka.cluster import Cluster
from streams.pipeline import Worker
from support import EVENT, Running, until


def test_each_stage_is_killed_again_and_again(night, kafka):
    with live("--kafka", kafka) as running, feeding(night, kafka):
        for stage in 2 * list(Worker):
            with night.fault():
                part(running, stage).kill()
        part(running, "verify").suspend()
        night.say()
        until(lambda: night.store.counts(night.name)[0] == night.said)
        assert night.store.counts(night.name)[1] < night.said
        running.wait_for("The verify stage has not answered")
        night.ends_as_a_clean_run("Each stage is killed twice, and then verify hangs")


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_the_broker_is_killed_and_comes_back_and_then_does_not(
    night, tmp_path, monkeypatch, capfd, home
):
    port = ports.free_port()
    with brokers(tmp_path, {port: {}}) as (broker,):
        kafka = f"127.0.0.1:{port}"
        with Running("worker", "--kafka", kafka), feeding(night, kafka) as feed:
            with night.fault():
                broker.process.kill()
                night.say(10)
                feed.wait_for("Sentences wait here")
                broker.revive()
                broker.wait_for(port)
            night.ends_as_a_clean_run("The broker is killed and restarted")
            feed.process.stdin.close()
            assert feed.process.wait(60) == 0

        def feed_into_an_outage():
            with backend.OnKafka(kafka, home).sink() as sink:
                broker.process.kill()
                broker.process.wait()
                for id_ in "abc":
                    sink.send(topics.for_sentence(Sentence(event="late", id=id_, text="Yes.")))

        monkeypatch.setattr(backend, "CLOSING_SECONDS", 1)
        capfd.readouterr()
        threads = set(threading.enumerate())
        with pytest.raises(BrokerUnreachable, match=r"3 sentence\(s\) were not .* from a to c"):
            feed_into_an_outage()
        assert [json.loads(line)["id"] for line in capfd.readouterr().out.splitlines()] == [*"abc"]
        until(lambda: set(threading.enumerate()) <= threads, seconds=30)


def test_three_verifiers_share_two_debates_while_they_join_and_leave(night, kafka, demo_results):
    other = Night(night.store, demo_results, [], "other")
    metrics = [ports.free_port() for _ in range(3)]

    def verifier(port):
        return stack.enter_context(
            Running("worker", "--kafka", kafka, "--stage", "verify", "--metrics-port", port)
        )

    def has_worked(port):
        text = urlopen(f"http://127.0.0.1:{port}/metrics").read().decode()
        return float(re.search(r'records_total\{stage="verify"\} (\S+)', text)[1]) > 0

    with ExitStack() as stack:
        stages = [f"--stage={stage}" for stage in ("score", "match", "store")]
        stack.enter_context(Running("worker", "--kafka", kafka, *stages))
        verifiers = [verifier(metrics[0])]
        for each in (night, other):
            stack.enter_context(feeding(each, kafka))
        with night.fault():
            verifiers += map(verifier, metrics[1:])
            for each in verifiers:
                each.wait_for("Running")
        while not all(map(has_worked, metrics)):
            assert other.said < len(demo_results), "One verifier got no work"
            other.say(2)
            time.sleep(0.3)
        assert urlopen(f"http://127.0.0.1:{metrics[0]}/health").read() == b"ok\n"
        with night.fault(15):
            verifiers[0].process.kill()
        other.ends_as_a_clean_run("")
        night.ends_as_a_clean_run(
            "Two verify workers join and one is killed, with two debates running"
        )


@pytest.mark.slow
def test_three_brokers_lose_one(night, tmp_path):
    listeners = {ports.free_port(): ports.free_port() for _ in range(3)}
    voters = ",".join(f"{n}@127.0.0.1:{port}" for n, port in enumerate(listeners.values(), 1))
    settings = {
        port: {
            "node.id": number,
            "listeners": f"PLAINTEXT://127.0.0.1:{port},CONTROLLER://127.0.0.1:{controller}",
            "controller.quorum.voters": voters,
            "offsets.topic.replication.factor": 3,
            "offsets.topic.num.partitions": 6,
        }
        for number, (port, controller) in enumerate(listeners.items(), 1)
    }
    kafka = ",".join(f"127.0.0.1:{port}" for port in listeners)
    with brokers(tmp_path, settings) as started:
        with closing(KafkaAdminClient(bootstrap_servers=kafka)) as admin:
            until(lambda: len(admin.describe_cluster()["brokers"]) == 3)
        with live("--kafka", kafka), feeding(night, kafka):
            for broker, port in zip(started, listeners, strict=True):
                with night.fault(8):
                    broker.process.kill()
                broker.revive()
                broker.wait_for(port)
                until(lambda: not fragile_topics(Cluster.at(kafka)))
            night.ends_as_a_clean_run("Each of three brokers is killed in turn")


def test_a_backlog_on_kafka_shows_as_lag_whatever_its_producers_clock_says(kafka, home):
    create_topics(cluster := Cluster.at(kafka))
    record = json.dumps({"event": "night", "text": "Rents rose by 9 percent."}).encode()
    with closing(KafkaProducer(**cluster.client())) as producer:
        for _ in range(10_000):
            producer.send(cluster.topic(topics.SENTENCES), record, timestamp_ms=1)
    store = Store(home)

    def lag():
        signs = health.strip(store, Board(EVENT), time.time())
        return next(filter(None, (re.fullmatch(r"Lag (\d+) s, .*", s.text) for s in signs)), None)

    with Running("worker", "--kafka", kafka, "--stage=score", "--stage=store"):
        until(lambda: (beat := store.stages().get("score")) and beat[0].lag and beat[0].waiting)
        assert int(until(lag)[1]) < 120
        assert store.stages()["score"][0].waiting <= 10_000
