"""What a journalist may ask for, and what it adds to the log."""

import time
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from records import decisions as did
from records.board import Board, Entry, is_named
from records.decisions import Action, Person
from records.errors import BadInput, NotFound
from records.messages import Name

_OWNER_ONLY = did.Release | did.Dismiss | did.Judgement


class Request(Struct, frozen=True):
    """`seen` is the version of the claim, or else of the desk, that its sender was looking at.

    `id` is the sender's own. If `withdraws` is given, a new name may take only those approved
    claims off air.
    """

    id: Name
    by: Person
    seen: int
    action: Action
    withdraws: tuple[str, ...] | None = None


class Outdated(BadInput):
    """The claim has changed since its sender saw it."""


class NotAllowed(BadInput):
    """The desk's rules forbid this until something else is done."""


class Conflict(BadInput):
    """The request would undo work that its sender has not seen. `informed` goes ahead anyway."""

    def __init__(self, message: str, informed: Request) -> None:
        super().__init__(message)
        self.informed = informed


def resolve(board: Board, requests: Sequence[Request]) -> Iterator[tuple[str, str, Action]]:
    """The id, author and action of each decision. A request that changes nothing has none."""
    for asked in requests:
        request = replace(asked, by=" ".join(asked.by.split()))
        action = request.action
        if isinstance(action, did.OnSentence) and action.sentence not in board.rows:
            raise NotFound("That sentence is not in this event.")
        if isinstance(action, did.Rename):
            actions = _rename_actions(board, action, request, requests)
        elif _changes_nothing(board, action, request.by):
            actions = []
        elif isinstance(action, did.OnSentence):
            actions = [_checked_on_claim(board, action, request)]
        elif isinstance(action, did.Pause):
            last = max((row.result.seq for row in board.rows.values()), default=0)
            actions = [replace(action, after=last)]
        else:
            _check_setting(board, action, request)
            actions = [action]
        for number, each in enumerate(actions):
            yield f"{request.id[:190]}+{number}" if number else request.id, request.by, each


def _changes_nothing(board: Board, action: Action, by: str) -> bool:
    desk = board.desk
    match action:
        case did.Rename(label=label, speaker=name):
            return desk.name(label) == name
        case did.Moderator(label=label, moderates=moderates):
            return desk.moderates(desk.name(label)) == moderates
        case did.Pause(paused=paused):
            return desk.paused == paused
        case did.Threshold(worthiness=worthiness):
            return desk.threshold == worthiness
        case did.Watch(terms=terms):
            return desk.watchlist == terms
    entry = board.entry(action.sentence)
    claim = entry.claim
    match action:
        case did.Flag():
            return claim.wanted and not claim.dismissed
        case did.Take():
            return claim.owner == by and not claim.dismissed
        case did.Release():
            return claim.owner is None
        case did.Dismiss():
            return claim.dismissed
        case did.Note():
            return [d.action for d in claim.log if d.by == by][-1:] == [action]
        case did.Rate(rating=rating):
            return entry.rating == rating and not claim.dismissed
        case did.Confirm(source=source) | did.Reject(source=source):
            return entry.judged.get(source) == isinstance(action, did.Confirm)
        case did.Correct(text=text, speaker=speaker):
            return text in (None, entry.text) and speaker in (None, entry.speaker)
        case did.Approve():
            return bool(entry.approval) and _approves_what_stands(entry, action)
        case did.Retract():
            return claim.approval is None
        case did.Show():
            return board.on_overlay(time.time()) == entry
        case did.Clear():
            return desk.shown != action.sentence


def _checked_on_claim[Asked: did.OnSentence](
    board: Board, action: Asked, request: Request
) -> Asked:
    # Nothing may stand in the way of taking a card off air, and notes only add up.
    if isinstance(action, did.Takedown | did.Note):
        return action
    entry, by = board.entry(action.sentence), request.by
    claim = entry.claim
    unseen = claim.changes[max(request.seen, 0) :]
    airs = isinstance(action, did.Approve | did.Show)
    if airs and any(isinstance(decision.action, did.Retract) for decision in unseen):
        raise Outdated("This claim has just been retracted. Look at it again, then retry.")
    if other := next((decision.by for decision in unseen if decision.by != by), None):
        told = f"{other} has just changed this claim."
        if isinstance(action, did.Correct):
            now = f"{told} It now reads: {entry.speaker or 'Unknown speaker'}: {entry.text}"
            raise Conflict(now, replace(request, seen=len(claim.changes)))
        raise Outdated(f"{told} Look at it again, then retry.")
    if isinstance(action, _OWNER_ONLY) and claim.owner not in (None, by):
        raise NotAllowed(f"{claim.owner} has this claim. Take it over first.")
    if entry.approval and isinstance(action, did.Dismiss | did.Judgement):
        raise NotAllowed("This claim is approved. Retract it first.")
    if isinstance(action, did.Judgement):
        if action.text not in (None, entry.text):
            raise Outdated("The words have just changed. Read them again, then retry.")
        return replace(action, text=entry.text)
    if isinstance(action, did.Approve):
        _check_approval(board, entry, action)
        return replace(action, revision=entry.result.revision)
    if isinstance(action, did.Show) and not entry.approval:
        raise NotAllowed("Only an approved claim can go on the overlay.")
    if isinstance(action, did.Show) and board.desk.paused:
        raise NotAllowed("The overlay stays clear during an ad break. End the break first.")
    return action


def _check_approval(board: Board, entry: Entry, given: did.Approve) -> None:
    if not is_named(entry.speaker):
        raise NotAllowed("Name the speaker before you approve this claim.")
    if not _approves_what_stands(entry, given):
        raise Outdated("This claim has just changed. Read it again, then approve.")
    for other in board.repeats(entry.result.id):
        if other.approval and other.rating != given.rating:
            raise NotAllowed(
                f"The same claim is approved as {other.rating}: “{other.text}” "
                "Give this one that rating, or retract that one first."
            )


def _approves_what_stands(entry: Entry, given: did.Approve) -> bool:
    now = entry.text, entry.speaker, entry.rating, entry.wording
    return (given.text, given.speaker, given.rating, given.wording) == now


def _check_setting(board: Board, action: Action, request: Request) -> None:
    """Only a change to the same setting is in the way."""
    for other in reversed(board.desk.settings[max(request.seen, 0) :]):
        if _setting_key(other.action) == _setting_key(action):
            told = f"{other.by} has just changed the settings: {_describe_setting(other.action)}."
            raise Conflict(told, replace(request, seen=board.desk.version))


def _setting_key(action: Action) -> tuple[type, str | None]:
    return type(action), action.label if isinstance(action, did.Rename | did.Moderator) else None


def _describe_setting(setting: Action) -> str:
    match setting:
        case did.Rename(label=label, speaker=speaker):
            return f"{label} is now {speaker}"
        case did.Moderator(label=label, moderates=moderates):
            return f"{label} is {'now' if moderates else 'not'} a moderator"
        case did.Threshold(worthiness=worthiness):
            return f"the threshold is now {worthiness:.0%}"
        case did.Watch(terms=terms):
            return f"the watchlist is now {'; '.join(terms) or 'empty'}"
    raise ValueError(setting)


def _rename_actions(
    board: Board, rename: did.Rename, request: Request, together: Sequence[Request]
) -> list[Action]:
    """The new name also goes to sentences that were given the replaced name by hand.

    That is the label's name, or one that is being corrected in a sentence of the label. A name
    that another label bears is another person's, and is left alone.
    """
    desk, entries, old = board.desk, board.entries(), board.desk.name(rename.label)
    others = {desk.name(label) for label in desk.roster if label != rename.label}
    corrected = {r.action.sentence for r in together if isinstance(r.action, did.Correct)}
    own = [entry for entry in entries if entry.result.label == rename.label]
    misspelt = {entry.claim.speaker for entry in own if entry.result.id in corrected} - {None}
    given = [entry for entry in entries if entry.claim.speaker == old]
    given += [entry for entry in own if entry.claim.speaker in misspelt]
    affected = {e.result.id: e for e in given if e.speaker not in {rename.speaker, *others}}
    actions: list[Action] = [
        did.Correct(id_, speaker=rename.speaker) for id_ in affected if id_ not in corrected
    ]
    if not _changes_nothing(board, rename, request.by):
        _check_setting(board, rename, request)
        mark = desk.moderates(rename.speaker) if rename.speaker in others else None
        actions.insert(0, replace(rename, moderates=mark))
        affected |= {entry.result.id: entry for entry in own if not entry.claim.speaker}
    withdrawn = tuple(id_ for id_, entry in affected.items() if entry.approval)
    if request.withdraws is not None and set(withdrawn) - {*request.withdraws, *corrected}:
        claims = f"{len(withdrawn)} approved claim{'s' * (len(withdrawn) > 1)}"
        told = f"Renaming {old} takes {claims} off air, until someone approves each again."
        raise Conflict(told, replace(request, withdraws=withdrawn))
    return actions
