"""What the pages may say. Their scripts only lay these out."""

import time
from typing import Any

from dashboard.health import Sign
from export import phrasing
from records import decisions as did
from records import timing
from records.board import Board, Entry, is_named
from records.decisions import Decision
from records.factchecks import Source, rating_words
from records.messages import Event, Match
from records.store import Store

type View = dict[str, Any]


def summary(store: Store, event: Event) -> View:
    score = store.stages().get("score")
    return {"event": event, "events": store.events(), "threshold": score and score[0].threshold}


def desk(board: Board) -> View:
    state = board.desk
    return {
        "version": state.version,
        "paused": state.paused,
        "threshold": state.threshold,
        "watchlist": state.watchlist,
        "roster": board.roster(),
        "ratings": did.RATINGS,
    }


def air(card: View | None, overlays: int, had_overlay: bool) -> View:
    """A desk that has never used an overlay is not warned until it has a card to show."""
    return {"card": card, "overlays": overlays, "needed": bool(card) or had_overlay}


def overlay_signs(board: Board, unknown_events: list[str]) -> list[Sign]:
    """What the health strip says of the overlay, and of cards that were taken off it."""
    found = [
        Sign(
            f"An overlay is open on an unknown event, “{name[:40]}”", True, "Publish has its link."
        )
        for name in unknown_events[:1]
    ]
    if board.unsaved:
        detail = "The disk is full or the store is locked. Cards can still be taken off air."
        found.append(Sign("The store cannot be written", True, detail))
    return found


def sentence(entry: Entry) -> View:
    result, claim = entry.result, entry.claim
    view = {
        "id": result.id,
        "seq": result.seq,
        "start": result.start,
        "text": entry.text,
        "speaker": entry.speaker,
        "label": result.label,
        "moved": bool(claim.speaker),
        "named": is_named(entry.speaker),
        "moderator": entry.moderator,
        "inBreak": entry.in_break,
        "queued": entry.queued,
        "isClaim": entry.is_claim,
        "version": len(claim.changes),
        "worthiness": result.worthiness,
        "inl": result.inl,
    }
    if not entry.queued and not claim.log:
        return view
    return view | {
        "wording": entry.wording,
        "original": result.original if claim.text else None,
        "repeatOf": entry.repeat_of,
        "watched": entry.watched,
        "matched": not entry.awaits("match"),
        "done": not entry.awaits("verify"),
        "matches": [_match(match, entry.judged) for match in entry.matches],
        "attached": [source(found) for found in entry.attached],
        "verdict": phrasing.verdict(entry),
        "status": entry.status,
        "touched": claim.wanted,
        "owner": claim.owner,
        "rating": entry.rating,
        "lapsed": None if entry.rating else claim.rating,
        "log": [_log_line(decision) for decision in claim.log],
    }


def source(found: Source) -> View:
    return {"source": found, "link": phrasing.link(found.url), "rating": rating_words(found.rating)}


def schedule(board: Board) -> list[tuple[float, int]]:
    """For a replay: when each sentence is due, in seconds, and its `seq`."""
    results = [entry.result for entry in board.entries()]
    return [(due, result.seq) for due, result in timing.schedule(results)]


def approved(board: Board) -> View:
    """The desk's own ratings, of what is on air, and nothing else."""
    event = board.event
    about = {name: getattr(event, name) for name in ("event", "title", "date", "fictional")}
    return about | {"claims": [_on_air(entry) for entry in board.on_air()]}


def overlay(board: Board) -> View | None:
    entry = board.on_overlay(time.time())
    return _on_air(entry) | {"fictional": board.event.fictional} if entry else None


def _on_air(entry: Entry) -> View:
    assert entry.approval is not None
    return {
        "id": entry.result.id,
        "text": entry.text,
        "speaker": entry.speaker,
        "rating": entry.rating,
        "approved": entry.approval.at,
        "sources": [
            {"publisher": s.publisher, "published": s.published, "url": phrasing.link(s.url)}
            for s in entry.sources
        ],
    }


def _match(match: Match, decided: dict[Source, bool]) -> View:
    found = Source.of(match)
    judged = {name: getattr(match, name) for name in ("relation", "cautions", "evidence")}
    return source(found) | judged | {"confirmed": decided.get(found)}


def _log_line(decision: Decision) -> View:
    note = decision.action.text if isinstance(decision.action, did.Note) else None
    return {"by": decision.by, "at": decision.at, "did": phrasing.deed(decision), "note": note}
