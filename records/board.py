"""One event as the desk sees it: each result, with what was decided about it."""

import re
from copy import copy
from dataclasses import dataclass, replace
from typing import Literal

from records import claims
from records import decisions as did
from records.decisions import Decision, Rating
from records.desk import Claim, Desk
from records.factchecks import Source
from records.messages import Event, Match, Result, Speaker, Verdict
from records.store import Store, Stored
from records.takedowns import Takedowns

ClaimStatus = Literal["new", "taken", "dismissed", "approved", "reopened"]
NIGHT_SECONDS = 6 * 3600  # A silence of this length ends a night.
_NOBODY = "unknown|unidentified|unnamed|male|female|man|woman|speaker|spk|guest|voice|person"
_PLACEHOLDER = re.compile(rf"(?:(?:{_NOBODY})[\W_]*)*(?:\d*|(?<![a-z])[a-z])", re.IGNORECASE)


def is_named(speaker: str | None) -> bool:
    """ "Speaker 2" and "spk_0" name no one."""
    return not _PLACEHOLDER.fullmatch((speaker or "").strip())


@dataclass(frozen=True)
class Entry:
    """`text` and `speaker` are as corrected. `approval` is set only while it stands."""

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
    is_claim: bool
    dismissed: bool
    approval: Decision | None

    def awaits(self, stage: str) -> bool:
        """What was found for other words, or another speaker, says nothing of these."""
        current = (self.text, self.speaker) == (self.result.text, self.result.speaker)
        return stage in self.result.pending or (
            self.queued and not (current and self.result.flagged)
        )

    @property
    def matches(self) -> tuple[Match, ...]:
        return () if self.awaits("match") else self.result.matches

    @property
    def standing_matches(self) -> list[Match]:
        """Those that the desk has not rejected."""
        return [match for match in self.matches if self.judged.get(Source.of(match), True)]

    @property
    def verdict(self) -> Verdict | None:
        best = self.matches[:1]
        stands = best and best[0].relation == "same" and best[0] in self.standing_matches
        return self.result.verdict if stands else None

    @property
    def rating(self) -> Rating | None:
        """The desk's rating of these words."""
        return self.claim.rating if self.claim.rating and self._is_of_these_words(None) else None

    @property
    def judged(self) -> dict[Source, bool]:
        """The fact-checks that the desk has confirmed or rejected for these words."""
        sources = self.claim.sources
        return {source: sources[source] for source in sources if self._is_of_these_words(source)}

    @property
    def sources(self) -> list[Source]:
        return [source for source, confirmed in self.judged.items() if confirmed]

    @property
    def attached(self) -> list[Source]:
        """The sources that the desk found by itself."""
        matched = [Source.of(match) for match in self.matches]
        return [source for source in self.sources if source not in matched]

    @property
    def status(self) -> ClaimStatus:
        if self.approval:
            return "approved"
        if self.dismissed:
            return "dismissed"
        return "reopened" if self.claim.approval else "taken" if self.claim.owner else "new"

    def _is_of_these_words(self, judgement: Source | None) -> bool:
        words = self.claim.judged[judgement]
        return self.wording == 0 if words is None else words == self.text


class Board:
    """`desk` adds up the stored decisions, and then the takedowns that are still `unsaved`.

    A decision may be about a sentence that has not arrived. It takes effect when that does.
    """

    def __init__(self, event: Event, takedowns: Takedowns | None = None) -> None:
        self.event, self.takedowns = event, takedowns
        self.desk = self._saved = Desk()
        self.rows: dict[str, Stored] = {}
        self.unsaved: list[Decision] = []
        self._groups: dict[str, frozenset[str]] = {}
        self._change = 0

    @classmethod
    def load(cls, store: Store, event: Event, takedowns: Takedowns | None = None) -> Board:
        (board := cls(event, takedowns)).refresh(store)
        return board

    def refresh(self, store: Store) -> set[str]:
        """Catch up with the store. Returns the ids of the sentences that may look different."""
        changed: set[str] = set()
        for row in store.changes(self.event.event, self._change):
            if (id_ := row.result.id) in self.rows:
                changed |= self._affected(id_)
                self._groups[self._first(id_)] -= {id_}
            self.rows[id_], self._change = row, row.change
            self._groups[self._first(id_)] = self._group(id_) | {id_}
            changed |= self._affected(id_)
        if self._refresh_roster(store):
            changed.update(self.rows)
        for decision in self._refresh_desk(store):
            if not isinstance(action := decision.action, did.OnSentence):
                changed.update(self.rows)
            elif action.sentence in self.rows:
                changed |= self._group(action.sentence)
        return changed

    def snapshot(self) -> Board:
        """A copy for another thread to read, but not refresh, while this one goes on changing."""
        board = copy(self)
        board.rows, board._groups = self.rows.copy(), self._groups.copy()
        board.desk = self.desk.snapshot()
        return board

    def entries(self) -> list[Entry]:
        """In the order in which they were said."""
        return sorted(map(self.entry, self.rows), key=lambda entry: entry.result.seq)

    def roster(self) -> list[Speaker]:
        """Each label, with its name and its part as the desk now has them."""
        desk = self.desk
        return [
            Speaker(label, desk.name(label), desk.moderates(desk.name(label)))
            for label in desk.roster
        ]

    def on_air(self) -> list[Entry]:
        """Every approved claim, the latest approval first."""
        decided = self.desk.claims.items()
        approved = (self.entry(id_) for id_, c in decided if c.approval and id_ in self.rows)
        placed = [(self.desk.place(entry.approval), entry) for entry in approved if entry.approval]
        return [entry for _, entry in sorted(placed, key=lambda pair: pair[0], reverse=True)]

    def on_overlay(self, now: float) -> Entry | None:
        """The card that was last put up. When that comes down, no older one takes its place."""
        showing, id_ = self.desk.showing, self.desk.shown
        if not showing or id_ not in self.rows or not (entry := self.entry(id_)).approval:
            return None
        # An approval that came later, during a break, has not been put up.
        if self.desk.place(entry.approval) > self.desk.place(showing):
            return None
        return entry if now < self._end_of_night(showing.at.timestamp()) else None

    def repeats(self, id_: str) -> list[Entry]:
        """The other sentences that make the same claim."""
        return [self.entry(other) for other in sorted(self._group(id_) - {id_})]

    def entry(self, id_: str) -> Entry:
        """A claim and its repeats are dismissed together, and have one rating on air."""
        entry = self._alone(id_)
        decided = self.desk.claims.keys() & self._group(id_) - {id_}
        if not decided:
            return entry
        if entry.approval and any(self._overrules(other, entry.approval) for other in decided):
            return replace(entry, approval=None)
        if not entry.claim.wanted and any(self.desk.claims[other].dismissed for other in decided):
            in_order = sorted(self._group(id_), key=lambda other: self.rows[other].result.seq)
            first = next((each for each in map(self._alone, in_order) if each.is_claim), entry)
            return replace(entry, dismissed=first.dismissed)
        return entry

    def _alone(self, id_: str) -> Entry:
        desk, row = self.desk, self.rows[id_]
        claim, result = desk.claim(id_), row.result
        text = claim.text or result.original or result.text
        speaker = claim.speaker or (result.label and desk.name(result.label))
        moderator, queued = desk.moderates(speaker), claims.is_queued(desk, result, text)
        return Entry(
            result=result,
            wording=row.wording,
            repeat_of=row.repeat_of,
            claim=claim,
            text=text,
            speaker=speaker,
            moderator=moderator,
            in_break=desk.in_a_break(result.seq),
            watched=desk.watched(text),
            queued=queued,
            is_claim=claims.is_claim(desk, result, queued=queued, moderator=moderator),
            dismissed=claim.dismissed,
            approval=self._standing(claim, row, text, speaker),
        )

    def _standing(
        self, claim: Claim, row: Stored, text: str, speaker: str | None
    ) -> Decision | None:
        """An approval ends for good when its words, speaker, rating or sources change."""
        approval = None if claim.pulled else claim.approval
        if not approval or not isinstance(given := approval.action, did.Approve):
            return None
        renamed_at = 0 if claim.speaker else self.desk.renamed_at.get(row.result.label or "", 0)
        # A store that was rebuilt may have counted the producer's changes differently.
        unchanged = row.result.revision == given.revision or row.wording <= given.wording
        same = (given.text, given.speaker) == (text, speaker)
        return approval if same and unchanged and self.desk.place(approval) > renamed_at else None

    def _overrules(self, repeat: str, approval: Decision) -> bool:
        """Whether this repeat was approved later with another rating. It need not still stand."""
        given = approval.action
        assert isinstance(given, did.Approve)
        text, place = self._alone(repeat).text, self.desk.place(approval)
        later = (d.action for d in self.desk.claims[repeat].log if self.desk.place(d) > place)
        return any(
            isinstance(action, did.Approve)
            and action.text == text
            and action.rating != given.rating
            for action in later
        )

    def _end_of_night(self, moment: float) -> float:
        """The end of the night in which `moment` falls. After a night, it starts one of its own."""
        spoken = sorted(row.result.heard for row in self.rows.values())
        last = max((at for at in spoken if moment - NIGHT_SECONDS < at <= moment), default=moment)
        for at in spoken:
            if last < at < last + NIGHT_SECONDS:
                last = at
        return last + NIGHT_SECONDS

    def _refresh_roster(self, store: Store) -> bool:
        """Returns whether any sentence may have another speaker for it."""
        desk = self._saved.with_roster(store.roster(self.event.event))
        if renewed := desk is not self._saved:
            self.desk = self._saved = desk
            self.unsaved = []
        self.desk.roster = desk.roster
        return renewed

    def _refresh_desk(self, store: Store) -> list[Decision]:
        """Returns the decisions that are new.

        The log is read last, or a takedown that is being stored just now could be seen nowhere.
        """
        fresh: list[Decision] = []
        while True:
            unsaved = self.takedowns.unsaved(self._saved) if self.takedowns else []
            if not (more := store.decisions.since(self.event.event, len(self._saved.log))):
                break
            for decision in more:
                self._saved.apply(decision)
            fresh += more
        if fresh or unsaved != self.unsaved:
            fresh += [*self.unsaved, *unsaved]
            self.unsaved = unsaved
            self.desk = self._saved.after(*unsaved) if unsaved else self._saved
        return fresh

    def _first(self, id_: str) -> str:
        return self.rows[id_].repeat_of or id_

    def _group(self, id_: str) -> frozenset[str]:
        return self._groups.get(self._first(id_), frozenset())

    def _affected(self, id_: str) -> frozenset[str]:
        """A change to a sentence reaches its repeats only by way of a decision."""
        group = self._group(id_)
        return frozenset({id_}) if self.desk.claims.keys().isdisjoint(group) else group
