"""One event as the desk sees it: each result, with what was decided about it."""

import re
from dataclasses import dataclass
from typing import Literal

from debate_monitor.records import decisions as did
from debate_monitor.records.decisions import Decision
from debate_monitor.records.desk import Claim, Desk
from debate_monitor.records.factchecks import Source
from debate_monitor.records.messages import Event, Match, Progress, Result, Verdict
from debate_monitor.records.store import Store, Stored

ClaimStatus = Literal["new", "taken", "dismissed", "approved", "reopened"]
_NOBODY = "unknown|unidentified|unnamed|male|female|man|woman|speaker|spk|guest|voice|person"
_PLACEHOLDER = re.compile(rf"(?:(?:{_NOBODY})[\W_]*)*(?:\d*|(?<![a-z])[a-z])", re.IGNORECASE)


def is_named(speaker: str | None) -> bool:
    """ "Speaker 2" and "spk_0" name no one."""
    return not _PLACEHOLDER.fullmatch((speaker or "").strip())


@dataclass(frozen=True)
class Entry:
    """`text` and `speaker` are as corrected. `approval` is set only while the claim is on air."""

    result: Result
    wording: int
    repeat_of: str | None
    claim: Claim
    text: str
    speaker: str | None
    moderator: bool
    in_break: bool
    watched: str | None
    queued: bool
    approval: Decision | None

    @property
    def progress(self) -> Progress:
        """What was found for other words, or another speaker, says nothing of these."""
        current = (self.text, self.speaker) == (self.result.text, self.result.speaker)
        waiting = self.queued and not (current and self.result.flagged)
        return Progress.SCORED if waiting else self.result.progress

    @property
    def matches(self) -> tuple[Match, ...]:
        return self.result.matches if self.progress > Progress.SCORED else ()

    @property
    def standing_matches(self) -> list[Match]:
        """Those that the desk has not rejected."""
        return [match for match in self.matches if self.claim.sources.get(Source.of(match), True)]

    @property
    def verdict(self) -> Verdict | None:
        best = self.matches[:1]
        stands = best and best[0].relation == "same" and best[0] in self.standing_matches
        return self.result.verdict if stands else None

    @property
    def is_claim(self) -> bool:
        """In the queue as it is by default, where a moderator's words need a journalist's say."""
        return self.queued and (self.claim.wanted or not self.moderator)

    @property
    def sources(self) -> list[Source]:
        return [source for source, confirmed in self.claim.sources.items() if confirmed]

    @property
    def status(self) -> ClaimStatus:
        if self.approval:
            return "approved"
        if self.claim.dismissed:
            return "dismissed"
        return "reopened" if self.claim.approval else "taken" if self.claim.owner else "new"


class Board:
    def __init__(self, event: Event) -> None:
        self.event, self.desk = event, Desk()
        self.rows: dict[str, Stored] = {}
        self._change = 0

    @classmethod
    def load(cls, store: Store, event: Event) -> Board:
        (board := cls(event)).refresh(store)
        return board

    def refresh(self, store: Store) -> set[str]:
        """Catch up with the store. Returns the ids of the sentences that may look different."""
        changed = set()
        for row in store.changes(self.event.event, self._change):
            self.rows[row.result.id], self._change = row, row.change
            changed.add(row.result.id)
        for decision in store.decisions.since(self.event.event, len(self.desk.log)):
            self.desk.apply(decision)
            action = decision.action
            changed.update([action.sentence] if isinstance(action, did.OnSentence) else self.rows)
        return changed

    def entries(self) -> list[Entry]:
        """In the order in which they were said."""
        return sorted(map(self.entry, self.rows), key=lambda entry: entry.result.seq)

    def on_air(self) -> list[Entry]:
        """The latest approval first."""
        approved = (self.entry(id_) for id_, claim in self.desk.claims.items() if claim.approval)
        timed = [(entry.approval.at, entry) for entry in approved if entry.approval]
        return [entry for _, entry in sorted(timed, key=lambda pair: pair[0], reverse=True)]

    def entry(self, id_: str) -> Entry:
        desk, (result, repeat_of, _, wording) = self.desk, self.rows[id_]
        claim = desk.claim(id_)
        text = claim.text or result.original or result.text
        label = result.label
        speaker = claim.speaker or desk.names.get(label or "", label)
        in_break, watched = desk.in_a_break(result.seq), desk.watched(text)
        checked = any(match.relation == "same" for match in result.matches)
        worthy = result.flagged and (checked or result.worthiness >= (desk.threshold or 0))
        return Entry(
            result=result,
            wording=wording,
            repeat_of=repeat_of,
            claim=claim,
            text=text,
            speaker=speaker,
            moderator=desk.moderates(claim.speaker or label),
            in_break=in_break,
            watched=watched,
            queued=claim.wanted or (not in_break and bool(worthy or watched)),
            approval=self._standing(claim, label, (text, speaker, wording)),
        )

    def _standing(self, claim: Claim, label: str | None, now: object) -> Decision | None:
        """An approval ends for good when its words, speaker, rating or sources change."""
        approval = None if claim.pulled else claim.approval
        if not approval or not isinstance(given := approval.action, did.Approve):
            return None
        renamed_at = 0 if claim.speaker else self.desk.renamed_at.get(label or "", 0)
        since = any(decision is approval for decision in self.desk.log[renamed_at:])
        return approval if since and (given.text, given.speaker, given.wording) == now else None
