"""What stands on air follows from the log and the sentences, whenever each arrives."""

import json
from datetime import UTC, datetime

import msgspec
import pytest

from records import decisions as did
from records.board import Board
from records.decisions import Decision
from records.factchecks import Source
from records.store import Store
from support import EVENT, match, result

HOUR = 3600
EVENING = datetime(2026, 10, 8, 19, tzinfo=UTC).timestamp()
WORDS, SPEAKER, SOURCE = result().text, result().speaker, Source.of(match())
APPROVE = did.Approve("s1", WORDS, SPEAKER, "False", 0, 0)


@pytest.fixture
def store(home):
    (store := Store(home)).describe(EVENT)
    return store


def log(store, *actions, hour=0):
    """An action may be a record's own fields."""
    for action in actions:
        at = datetime.fromtimestamp(EVENING + hour * HOUR, UTC)
        id_ = str(len(store.decisions.since("night")))
        record = {"id": id_, "event": "night", "by": "Mara", "at": at, "versions": {}}
        encoded = msgspec.json.encode(record | {"action": action})
        store.decisions.append(msgspec.json.decode(encoded, type=Decision))


def speak(store, *hours):
    for hour in hours:
        store.save(result(len(store.results("night")) + 1, heard=EVENING + hour * HOUR))


def is_up(store, hour):
    return Board.load(store, EVENT).on_overlay(EVENING + hour * HOUR) is not None


def test_a_card_ends_with_its_night_and_only_the_desk_brings_it_back(store):
    speak(store, 0, 1)
    log(store, APPROVE, hour=2)
    assert [is_up(store, hour) for hour in (2, 6.9, 7.1)] == [True, True, False]
    speak(store, 24, 24.5)
    assert not is_up(store, 24.5)
    assert len(Board.load(store, EVENT).on_air()) == 1
    log(store, did.Show("s1"), hour=25)
    assert is_up(store, 25)
    log(store, did.Show("s1"), hour=100)
    assert [is_up(store, hour) for hour in (100, 107)] == [True, False]


def test_a_card_lasts_while_the_event_is_spoken_in(store):
    speak(store, 0, 5, 10)
    log(store, APPROVE)
    assert is_up(store, 12)


def test_decisions_may_come_before_their_sentence(store):
    log(store, did.Rate("s1", "False", WORDS), APPROVE, did.Pause(False))
    board = Board(EVENT)
    assert (board.refresh(store), board.on_air(), board.on_overlay(EVENING)) == (set(), [], None)
    speak(store, 0)
    assert board.refresh(store) == {"s1"}
    assert board.on_overlay(EVENING).rating == "False"


@pytest.mark.parametrize("revision", [2, None])
def test_an_approval_stands_in_a_store_that_missed_the_earlier_revisions(store, revision):
    log(store, did.Approve("s1", WORDS, SPEAKER, "False", wording=2, revision=revision))
    store.save(result(revision=2))
    assert len(Board.load(store, EVENT).on_air()) == 1
    store.save(result(text="Rents fell.", revision=3))
    assert Board.load(store, EVENT).on_air() == []


def test_decisions_that_do_not_record_their_words(store):
    """Version 0.1.0 wrote these. What it put on air stays, and the rest is not passed on."""
    speak(store, 0)
    about, source = {"sentence": "s1"}, json.loads(msgspec.json.encode(SOURCE))
    approval = about | {"kind": "approve", "speaker": SPEAKER, "rating": "False", "wording": 0}
    steps = [
        (about | {"kind": "confirm", "source": source}, ("new", None, [SOURCE])),
        (about | {"kind": "rate", "rating": "False"}, ("taken", "False", [SOURCE])),
        (about | {"kind": "correct", "text": "Rents rose."}, ("taken", None, [])),
        (approval | {"text": "Rents rose."}, ("approved", "False", [SOURCE])),
        (about | {"kind": "correct", "text": "Rents fell."}, ("reopened", None, [])),
    ]
    for action, expected in steps:
        log(store, action)
        entry = Board.load(store, EVENT).entry("s1")
        assert (entry.status, entry.rating, entry.sources) == expected


def test_a_snapshot_stays_as_it_was_while_its_board_goes_on(store):
    speak(store, 0, 0)
    log(store, APPROVE)
    board = Board.load(store, EVENT)
    snapshot = board.snapshot()

    speak(store, 0)
    store.link_repeats("night", {"s2": "s1"})
    log(store, did.Retract("s1"), did.Rename(SPEAKER, "Ana Oskett"))
    board.refresh(store)

    def state(each):
        seen = [(entry.speaker, entry.status) for entry in each.entries()]
        return seen, [entry.result.id for entry in each.repeats("s1")]

    assert state(board) == (3 * [("Ana Oskett", "new")], ["s2"])
    assert state(snapshot) == ([(SPEAKER, "approved"), (SPEAKER, "new")], [])
