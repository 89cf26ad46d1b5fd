"""Checks what a journalist asks for, and records it."""

from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from debate_monitor.dashboard.rooms import Room
from debate_monitor.records import decisions as did
from debate_monitor.records.board import Board, Entry, is_named
from debate_monitor.records.decisions import Action, Decision, Person
from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Name
from debate_monitor.records.store import Store
from debate_monitor.streams import topics
from debate_monitor.streams.amending import amend

_FOR_THE_OWNER = did.Release | did.Dismiss | did.Rate | did.Confirm | did.Reject


class Request(Struct, frozen=True):
    """`seen` is the version of the claim, or else of the desk, that its sender was looking at.

    `id` is the sender's own, so that a request sent twice counts once.
    """

    id: Name
    by: Person
    seen: int
    action: Action


def decide(store: Store, room: Room, request: Request) -> None:
    """The decision, and the records that it gives rise to, are written together or not at all."""
    board, action, by = room.board, request.action, " ".join(request.by.split())
    with store.alone():
        if store.decisions.has(request.id):
            return
        room.catch_up(store)
        if isinstance(action, did.OnSentence):
            _check_claim(board, action, by, request.seen)
        else:
            action = _checked_setting(board, action, request.seen)
        stages = {status.stage: status.version for status, _ in store.stages().values()}
        versions = {stage: version for stage, version in stages.items() if version}
        event, now = board.event.event, datetime.now(UTC)
        decision = Decision(
            id=request.id, event=event, by=by, at=now, action=action, versions=versions
        )
        store.decisions.append(decision)
        store.outbox.put(*topics.for_decision(decision))
        ids = [action.sentence] if isinstance(action, did.OnSentence) else board.rows
        amend(store, board.desk.after(decision), (board.rows[id_].result for id_ in ids))
    room.catch_up(store)


def _check_claim(board: Board, action: did.OnSentence, by: str, seen: int) -> None:
    if action.sentence not in board.rows:
        raise BadInput("That sentence is not in this event.")
    entry = board.entry(action.sentence)
    claim = entry.claim
    other = next((d.by for d in claim.changes[max(seen, 0) :] if d.by != by), None)
    # Nothing may stand in the way of taking a card off air.
    if other and not isinstance(action, did.Note | did.Retract):
        raise BadInput(f"{other} has just changed this claim. Look at it again, then retry.")
    if isinstance(action, _FOR_THE_OWNER) and claim.owner not in (None, by):
        raise BadInput(f"{claim.owner} has this claim. Take it over first.")
    if entry.approval and isinstance(action, did.Dismiss | did.Rate | did.Confirm | did.Reject):
        raise BadInput("This claim is on air. Retract it first.")
    if isinstance(action, did.Approve):
        _check_approval(entry, action)


def _check_approval(entry: Entry, given: did.Approve) -> None:
    if not is_named(entry.speaker):
        raise BadInput("Name the speaker before you approve this claim.")
    now = entry.text, entry.speaker, entry.claim.rating, entry.wording
    if (given.text, given.speaker, given.rating, given.wording) != now:
        raise BadInput("This claim has just changed. Read it again, then approve.")


def _checked_setting(board: Board, action: Action, seen: int) -> Action:
    if isinstance(action, did.Pause):
        return replace(
            action, after=max((row.result.seq for row in board.rows.values()), default=0)
        )
    if seen != board.desk.version:
        raise BadInput("Someone has just changed the settings. Look at them again, then retry.")
    return action
