"""The topics are made again under a worker, and new speech reaches it before its watch does."""

import asyncio
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from kafka import KafkaAdminClient, KafkaConsumer, TopicPartition

from debate_monitor import worker
from debate_monitor.settings import Setup
from records.errors import Unavailable
from records.messages import Sentence
from streams import topics
from streams.kafka import transport, wipes
from streams.kafka.admin import create_topics
from streams.kafka.cluster import Cluster
from streams.kafka.log import Log
from streams.kafka.producer import Producer
from streams.pipeline import Worker
from support import until

SCORED = "debate.scored"
EARLIER = ["Rents rose by 9 percent."]
LATER = ["The tunnel is late.", "We hired 40 teachers.", "Crime has fallen."]


@pytest.fixture
def cluster(kafka, monkeypatch):
    monkeypatch.setenv("DEBATE_MONITOR_KAFKA_PREFIX", f"{uuid.uuid4().hex[:8]}.")
    monkeypatch.setattr(wipes, "_WATCH_SECONDS", 3600)
    monkeypatch.setattr(transport, "_COMMIT_SECONDS", 3600)
    create_topics(cluster := Cluster.at(kafka))
    return cluster


def say(cluster, texts):
    with closing(Producer(cluster)) as producer:
        for number, text in enumerate(texts):
            sentence = Sentence(event="night", id=str(number), text=text, whole=True)
            producer.send(topics.for_sentence(sentence))
        producer.flush(30)


def wipe(cluster):
    """Of one topic that the worker does not read, so that speech is sure to go on reaching it."""
    with closing(KafkaAdminClient(**cluster.client())) as admin:
        admin.delete_topics([name := cluster.topic(topics.DECISIONS)])
        until(lambda: name not in admin.list_topics())
    create_topics(cluster)


def committed(cluster):
    group = f"{cluster.prefix}debate-monitor.score"
    with closing(KafkaConsumer(**cluster.client(), group_id=group)) as consumer:
        return consumer.committed(TopicPartition(cluster.topic(topics.SENTENCES), 0))


def written(cluster, topic):
    with closing(Log(cluster)) as log:
        return [record.value.decode() for record in log.news(topic)]


def scored(cluster, texts):
    return all(text in "".join(written(cluster, SCORED)) for text in texts)


def beside_a_worker(cluster, home, story):
    """`story` is given the future that has the worker's failure."""

    async def run():
        setup = Setup(home, "cpu", cluster.address)
        async with worker.working(worker.build([Worker.SCORE], setup), setup) as failure:
            await asyncio.to_thread(story, failure)
            return failure.done() and failure.exception()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


def test_a_worker_neither_reads_nor_commits_once_the_topics_are_others(cluster, home):
    def wiped_meanwhile(failure):
        say(cluster, EARLIER)
        until(lambda: scored(cluster, EARLIER))
        wipe(cluster)
        say(cluster, LATER)
        until(lambda: failure.done() or written(cluster, topics.REJECTED))

    assert isinstance(beside_a_worker(cluster, home, wiped_meanwhile), Unavailable)
    assert len(written(cluster, SCORED)) == len(EARLIER)
    assert written(cluster, topics.REJECTED) == []
    assert committed(cluster) is None


def test_a_worker_commits_as_it_stops(cluster, home):
    say(cluster, LATER)
    assert not beside_a_worker(cluster, home, lambda _: until(lambda: scored(cluster, LATER)))
    assert committed(cluster) == len(LATER)


def test_a_restart_does_not_inherit_the_empty_share_of_a_missing_topic(cluster, home):
    group = f"{cluster.prefix}debate-monitor.score"

    def left_with_nothing(_):
        with closing(KafkaAdminClient(**cluster.client())) as admin:

            def has_share(wanted):
                described = admin.describe_groups([group])[group]
                shares = [member["member_assignment"] for member in described["members"]]
                stable = described["group_state"] == "Stable"
                return stable and [bool(s["assigned_partitions"]) for s in shares] == [wanted]

            until(lambda: has_share(True))
            admin.delete_topics([cluster.topic(topics.SENTENCES)])
            until(lambda: has_share(False), 20)

    beside_a_worker(cluster, home, left_with_nothing)
    create_topics(cluster)
    say(cluster, LATER)
    assert not beside_a_worker(cluster, home, lambda _: until(lambda: scored(cluster, LATER), 30))
