"""What captioners and producers do on an ordinary night."""

import json
from contextlib import closing

import pytest
from kafka import KafkaProducer

from debate_monitor import demo
from faults.night import live
from streams import topics
from streams.kafka.admin import create_topics
from streams.kafka.cluster import Cluster
from support import Running, records, run, until

CODECS = ["gzip", "lz4", "snappy", "zstd"]


class Captioner:
    """Saves the whole file again for each line, in turn by a rename and in place."""

    def __init__(self, path):
        self.path, self.content, self._saves = path, b"", 0
        path.touch()

    def write(self, line):
        self.save(self.content + f"{line}\n".encode())

    def save(self, content):
        self.content, self._saves = content, self._saves + 1
        draft = self.path.with_suffix(".new") if self._saves % 2 else self.path
        draft.write_bytes(content)
        draft.replace(self.path)

    def rotate(self):
        self.path.replace(self.path.with_suffix(".old"))
        self.save(b"")


@pytest.fixture
def captioner(night, tmp_path):
    night.write = (captioner := Captioner(tmp_path / "cap.txt")).write
    night.say(8)
    return captioner


def feed_status(night):
    (status,) = [status for status, _ in night.store.stages().values() if status.stage == "feed"]
    return status


def edit_and_undo(night, captioner):
    """One figure, at the same length. Its sentence must keep its id and its place."""
    said = next(r for r in night.store.results(night.name) if "85,000" in r.text)
    for old, new in (("85,000", "15,000"), ("15,000", "85,000")):
        captioner.save(captioner.content.replace(old.encode(), new.encode(), 1))
        until(lambda new=new: new in night.store.results(night.name)[said.seq - 1].text)
    assert night.store.results(night.name)[said.seq - 1].id == said.id


def test_a_followed_file_is_saved_edited_spoilt_removed_and_rotated(night, captioner):
    with live("--follow", captioner.path, *night.options):
        night.caught_up()
        with night.fault():
            edit_and_undo(night, captioner)
        with night.fault():
            captioner.save(captioner.content + b"a\0b\n\x81\x9d\n")
        until(lambda: feed_status(night).skipped == 2)
        captioner.path.unlink()
        assert "is gone" in until(lambda: feed_status(night).fault)
        with night.fault():
            until(lambda: not feed_status(night).fault)
        captioner.rotate()
        night.say(10)
        night.caught_up()
    night.say(4)
    with live("--follow", captioner.path, *night.options):
        night.ends_whole(
            "No broker: the followed file is saved again, edited, given bad bytes, removed and "
            "rotated, with a restart"
        )
        assert feed_status(night).feed.startswith("cap.txt")


@pytest.mark.slow
def test_a_feed_to_kafka_is_killed_while_its_file_is_edited_and_rotated(night, captioner, kafka):
    command = ["feed", "--follow", captioner.path, "--kafka", kafka, *night.options]
    with Running("worker", "--kafka", kafka):
        for change in (lambda: edit_and_undo(night, captioner), captioner.rotate, lambda: None):
            with Running(*command) as feed:
                night.caught_up()
                change()
                with night.fault():
                    pass
                night.say(4)
                feed.process.kill()
        night.say()
        assert run("feed", *command[2:]).returncode == 0
        night.ends_whole(
            "`feed` is killed three times while its file is saved again, edited and rotated"
        )


@pytest.mark.slow
def test_a_second_file_of_one_name_goes_to_a_broker_that_never_saw_the_first(
    night, captioner, kafka, tmp_path
):
    with live("--follow", captioner.path, *night.options):
        night.caught_up()
    first = [result.text for result in night.store.results(night.name)]
    captioner.rotate()
    night.say(7)
    elsewhere = {"home": tmp_path / "another machine"}
    with Running("feed", captioner.path, "--kafka", kafka, *night.options, **elsewhere) as feed:
        feed.wait_for("Delivered 7 new")
    with Running("worker", "--kafka", kafka):
        night.caught_up()
    results = night.store.results(night.name)
    assert [r.text for r in results] == [turn.text for turn in demo.turns()[: len(first) + 7]]


def test_feeding_an_edited_file_again_corrects_it(kafka, tmp_path):
    route, file = ["--kafka", kafka, "--event", "night"], tmp_path / "debate.txt"
    file.write_text(text := demo.TRANSCRIPT.read_text())
    run("feed", file, *route)
    file.write_text(text.replace("85,000", "15,000", 1) + "\nNell Farraday: One more thing.")
    assert "1 new sentences of night, and 1 correction" in run("feed", file, *route).stderr
    wanted = [line["text"] for line in records("sentences", file)]
    assert [line["text"] for line in records("record", *route)] == wanted


def test_producers_compress(night, kafka):
    """A batch that would not get smaller is sent as it is, so each record is padded."""
    create_topics(cluster := Cluster.at(kafka))
    route = ["--kafka", kafka, *night.options]
    assert run("feed", "-", *route).returncode == 0
    with Running("worker", "--kafka", kafka):
        for codec in CODECS:
            with closing(KafkaProducer(bootstrap_servers=kafka, compression_type=codec)) as client:

                def write(line, client=client):
                    record = json.loads(line) | {"event": "night", "whole": True, "pad": "x" * 999}
                    record["id"] = f"s-{night.said + 1:04d}"
                    client.send(cluster.topic(topics.SENTENCES), json.dumps(record).encode()).get(
                        30
                    )

                night.write = write
                night.say(None if codec == CODECS[-1] else 30)
                night.caught_up()
        night.ends_as_a_clean_run("Producers compress with gzip, lz4, snappy and zstd")
    assert len(records("record", "--kafka", kafka, "--event", "night")) == night.said
    assert run("feed", "-", *route).returncode == 0
