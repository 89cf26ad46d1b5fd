import sqlite3

import msgspec
import pytest

from debate_monitor.dashboard import views
from debate_monitor.models.debate import Debate
from debate_monitor.records import decisions as did
from debate_monitor.records.board import Board
from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Progress, Sentence, Status
from debate_monitor.records.store import Store
from debate_monitor.streams import topics
from support import EVENT, Desk, result


@pytest.fixture
def desk(home):
    return Desk(home, result(1), result(2, "The tunnel is late.", flagged=False, worthiness=0.3))


def amendments(desk):
    waiting = (
        value for _, topic, _, value in desk.store.outbox.first(99) if topic == topics.SENTENCES
    )
    return [msgspec.json.decode(value, type=Sentence) for value in waiting]


def queued(desk):
    return [entry.result.seq for entry in desk.room.board.entries() if entry.is_claim]


def test_a_change_that_someone_has_not_seen_is_not_overwritten(desk):
    desk.decide(did.Correct("s1", text="Rents rose by 19 percent."))
    with pytest.raises(BadInput, match="Mara has just changed"):
        desk.decide(did.Correct("s1", text="Rents rose by 90 percent."), by="Jo", seen=0)
    desk.decide(did.Note("s1", "I heard ninety."), by="Jo", seen=0)
    desk.decide(did.Take("s1"), seen=0)
    with pytest.raises(BadInput, match="Take it over"):
        desk.decide(did.Rate("s1", "True"), by="Jo")
    desk.decide(did.Watch(("rent",)))
    with pytest.raises(BadInput, match="changed the settings"):
        desk.decide(did.Watch(("tax",)), by="Jo", seen=0)


def test_the_log_is_final_counts_a_request_once_and_survives_redelivery(desk, home):
    desk.store.announce(Status(stage="match", version="models a, archive b"), 0)
    desk.store.commit()
    for _ in range(2):
        desk.decide(did.Note("s1", "Checking."), id_="one")
    desk.approve()
    desk.save(result(1), result(1, progress=Progress.DONE))
    entry = Board.load(Store(home), EVENT).entry("s1")
    assert (entry.status, len(entry.claim.log)) == ("approved", 3)
    assert (entry.approval.by, entry.approval.versions) == (
        "Mara",
        {"match": "models a, archive b"},
    )
    for change in ("DELETE FROM decisions", "UPDATE decisions SET record = ''"):
        with pytest.raises(sqlite3.IntegrityError):
            sqlite3.connect(home / "events.sqlite", isolation_level=None).execute(change)


@pytest.mark.parametrize("label", [None, "Speaker 2", "spk_0", "UNKNOWN", "A"])
def test_approval_needs_a_named_speaker(home, label):
    desk = Desk(home, result(speaker=label))
    with pytest.raises(BadInput, match="Name the speaker"):
        desk.approve()
    desk.decide(did.Rename(label, "Mann") if label else did.Correct("s1", speaker="Mann"))
    desk.approve()
    assert views.overlay(desk.room.board)["speaker"] == "Mann"
    assert amendments(desk)[-1].desk.speaker == "Mann"


def test_only_the_words_that_were_read_can_be_approved(desk):
    desk.decide(did.Rate("s1", "False"))
    desk.save(result(1, "Rents rose by 2 percent.", revision=1))
    with pytest.raises(BadInput, match="just changed"):
        desk.decide(did.Approve("s1", result().text, result().speaker, "False", 0))


CHANGES = {
    "the desk's words": lambda desk, back: desk.decide(
        did.Correct("s1", text=result().text + back)
    ),
    "a name": lambda desk, back: desk.decide(did.Rename(result().speaker, result().speaker + back)),
    "the producer's": lambda desk, back: desk.save(
        result(1, result().text + back, revision=2 - len(back))
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_card_goes_off_air_and_stays_off_if_it_changes_back(desk, change):
    desk.approve()
    for suffix in ("x", ""):
        CHANGES[change](desk, suffix)
        assert (desk.entry().status, views.approved(desk.room.board)["claims"]) == ("reopened", [])
    desk.approve()
    assert desk.entry().status == "approved"


def test_a_retraction_clears_the_overlay_and_no_older_card_returns(desk):
    desk.approve("s1")
    desk.approve("s2")
    with pytest.raises(BadInput, match="Retract it first"):
        desk.decide(did.Rate("s2", "True"))
    desk.decide(did.Retract("s2"), by="Jo", seen=0)
    assert views.overlay(desk.room.board) is None
    assert [claim["id"] for claim in views.approved(desk.room.board)["claims"]] == ["s1"]


@pytest.mark.parametrize("action", [did.Flag("s2"), did.Threshold(0.25), did.Watch(("TUNNEL",))])
def test_the_desk_can_have_a_sentence_flagged(desk, action):
    desk.decide(action)
    assert [(sentence.id, sentence.desk.flagged) for sentence in amendments(desk)] == [("s2", True)]
    desk.save(result(2, "The tunnel is late.", worthiness=0.3, desk=amendments(desk)[0].desk))
    assert queued(desk) == [1, 2]


def test_moderators_breaks_and_a_higher_threshold_keep_sentences_out(desk):
    desk.decide(did.Pause(True))
    desk.save(result(3))
    desk.decide(did.Pause(False))
    desk.save(result(4), result(5, speaker="Nell"), result(6, worthiness=0.7))
    desk.decide(did.Moderator("Nell", True))
    assert queued(desk) == [1, 4, 6]
    desk.decide(did.Threshold(0.8))
    desk.decide(did.Flag("s3"))
    assert queued(desk) == [1, 3, 4]


def test_the_desks_correction_wins_over_the_producers_and_leaves_the_rest(desk):
    debate = Debate()
    debate.hear(result(1).as_sentence(None))
    for text in ("Rents rose by 19 percent.", "Rents rose by 90 percent."):
        desk.decide(did.Correct("s1", text=text))
    assert [debate.hear(each)[0].sentence.desk.number for each in amendments(desk)] == [1, 2]
    late = result(1, "Rents rose.", speaker="Ana", revision=7).as_sentence(None)
    said = debate.hear(late)[0].sentence
    assert (said.text, said.speaker) == ("Rents rose by 90 percent.", "Ana")
