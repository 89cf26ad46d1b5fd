"""What the page may say about a result. The script only lays these out."""

import re
from datetime import date
from typing import Any

from msgspec.structs import asdict

from debate_monitor.records.factchecks import rating_words
from debate_monitor.records.messages import Match, Progress, Result, Status
from debate_monitor.records.store import Store, Stored

View = dict[str, Any]


def summary(store: Store, event: str) -> View:
    stages = {status.stage: status for status in store.stages()}
    reasons = store.rejections(event)
    verify, match = stages.get("verify"), stages.get("match")
    events = store.events()
    day = next((known.date for known in events if known.event == event), date.today())
    return {
        "events": events,
        "device": verify and {"cpu": "CPU", "cuda": "GPU (CUDA)"}.get(verify.device, verify.device),
        "archive": match and _archive(match, day),
        "rejected": {"count": len(reasons), "latest": reasons[-1] if reasons else None},
    }


def _archive(status: Status, day: date) -> View:
    """`behind` says how long before the event the archive ends, if that is over a week."""
    days = (day - (status.newest_check or day)).days
    spans = ((365, "years"), (30, "months"), (1, "days"))
    behind = next((f"{days // n} {unit}" for n, unit in spans if days >= 2 * n and days > 7), None)
    return {"size": status.fact_checks, "newest": status.newest_check, "behind": behind}


def sentence(stored: Stored) -> View:
    result = stored.result
    said = ("id", "seq", "speaker", "start", "text", "flagged")
    view = {name: getattr(result, name) for name in said}
    if result.flagged:
        view |= {
            "context": result.context,
            "worthiness": result.worthiness,
            "inl": result.inl,
            "repeatOf": stored.repeat_of,
            "matched": result.progress >= Progress.MATCHED,
            "done": result.progress == Progress.DONE,
            "matches": [_match(match) for match in result.matches],
            "verdict": _verdict(result),
        }
    return view


def _match(match: Match) -> View:
    link = match.url if re.match(r"https?://", match.url, re.IGNORECASE) else None
    return asdict(match) | {"rating": rating_words(match.rating), "url": link}


def _verdict(result: Result) -> View | None:
    """A label reaches the page only for the same claim, and only if the rating agrees with it."""
    if not result.matches or result.progress < Progress.DONE:
        return None
    best, verdict = result.matches[0], result.verdict
    if best.relation != "same":
        return {"note": "None. The model gives a verdict only on the same claim."}
    if not best.evidence:
        return {"note": "None. The archive has no article for this fact-check."}
    if verdict is None:
        return {"note": "Withheld. The model is not confident enough."}
    if verdict.needs_review:
        note = "The model's reading of the article does not agree with the published rating."
        return {"label": "Needs review", "review": True, "note": note}
    confidence = verdict.probabilities[verdict.label]
    return {
        "label": f"Model reads it as {verdict.label.replace('-', ' ')}",
        "note": f"{confidence:.0%} confident. A model's reading is not a journalist's rating.",
    }
