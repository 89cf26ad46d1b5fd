"""The stages as plain functions: bad records, and records in any order."""

import json
import random

import msgspec
import pytest

from debate_monitor import demo
from models.inl.tagger import Tagger
from records.messages import Progress, Rejected, Result
from records.store import Store
from streams import recent, stages, storing, topics
from streams.memory import StoredMemory
from streams.topics import Incoming
from support import outcome


def arriving(records):
    return [Incoming(r.topic, 0, at, 1.8e9, r.key, r.value) for at, r in enumerate(records)]


def record(**fields):
    return json.dumps({"event": "../night", **fields}).encode()


@pytest.fixture
def score(home):
    stage = stages.score(StoredMemory(Store(home)), "cpu", "default")

    def score(*values):
        made = stage(arriving(topics.Outgoing(topics.SENTENCES, None, value) for value in values))
        kinds = {topics.SCORED: Result, topics.REJECTED: Rejected}
        return [msgspec.json.decode(each.value, type=kinds[each.topic]) for each in made]

    return score


def test_each_bad_record_is_rejected_whole_with_its_reason_and_the_rest_go_on(score, monkeypatch):
    tag = Tagger.tag
    monkeypatch.setattr(
        Tagger, "tag", lambda s, texts: 1 / 0 if "Poison." in texts else tag(s, texts)
    )
    bad = {
        b"{not json": "malformed",
        b'{"event": "e", "text": "\xff"}': "UTF-8",
        b"[" * 100_000: "Expected `object`",
        b"": "truncated",
        record(text=7): "$.text",
        record(text="Yes.", start=float("nan")): "malformed",
        record(text=" "): "empty",
        record(text="word " * 100_000): "length <= 5000",
        record(id="a", text="Other words."): "higher revision",
        record(text="Poison."): "division by zero",
    }
    first, *rejected, last = score(record(id="a", text="Yes."), *bad, record(id="z", text="No."))
    assert (first.text, last.text) == ("Yes.", "No.")
    assert [each.original for each in rejected] == [*bad]
    for each, cause in zip(rejected, bad.values(), strict=True):
        assert cause in each.reason
    assert rejected[-1].event == "../night"


def test_each_sentence_of_a_record_is_scored_and_a_correction_replaces_them_all(score):
    said = score(record(id="a", text="Thank you. Rents rose 9 percent. Wages fell."))
    assert [(r.id, r.seq, r.text) for r in said] == [
        ("a", 1, "Thank you."),
        ("a#2", 2, "Rents rose 9 percent."),
        ("a#3", 3, "Wages fell."),
    ]
    corrected = score(record(id="a", revision=1, text="Thank you. Rents rose 5 percent."))
    assert [(r.seq, r.revision, r.text, r.flagged) for r in corrected[1:]] == [
        (2, 1, "Rents rose 5 percent.", True),
        (3, 1, "[removed by a correction]", False),
    ]
    assert len(score(record(id="b", text="No. Never.", whole=True))) == 1


@pytest.mark.parametrize("seed", range(3))
def test_results_may_come_in_any_order_twice_and_for_an_older_revision(home, demo_results, seed):
    replace = msgspec.structs.replace
    final = [replace(row.result, revision=1) for row in demo_results]
    scored = [replace(r, progress=Progress.SCORED, matches=(), vector=b"") for r in final]
    older = [
        replace(r, revision=0, id=other.id, seq=other.seq)
        for r, other in zip(final, reversed(final), strict=True)
    ]
    mixed = [*final, *final, *scored, *older]
    random.Random(seed).shuffle(mixed)
    storing.keep(home, "cpu")(arriving(topics.for_result(topics.MATCHES, r) for r in mixed))
    assert outcome(Store(home).changes(demo.EVENT.event)) == outcome(demo_results)


def test_an_idle_event_is_dropped_from_memory_only_when_another_comes(monkeypatch):
    monkeypatch.setattr(recent, "IDLE_SECONDS", 0)
    built = []
    states = recent.Recent(built.append)
    for event in "aaba":
        states[event]
    assert built == [*"aba"]
