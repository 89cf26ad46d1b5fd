"""Where the desk stands on one event: its log of decisions, added up."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from debate_monitor.records import decisions as did
from debate_monitor.records.decisions import Decision, Rating
from debate_monitor.records.factchecks import Source
from debate_monitor.records.messages import Amendment, Result

_FEWEST_WORDS = 4
_HOST = re.compile(r"\bmoderator\b", re.IGNORECASE)


@dataclass
class Claim:
    """`wanted` is true once the desk has worked on it. `pulled` voids the last approval."""

    log: list[Decision] = field(default_factory=list)
    wanted: bool = False
    owner: str | None = None
    dismissed: bool = False
    rating: Rating | None = None
    sources: dict[Source, bool] = field(default_factory=dict)
    text: str | None = None
    speaker: str | None = None
    approval: Decision | None = None
    pulled: bool = False

    @property
    def changes(self) -> list[Decision]:
        """The decisions that another could overwrite. Notes only add up."""
        return [decision for decision in self.log if not isinstance(decision.action, did.Note)]

    def apply(self, decision: Decision) -> None:
        action = decision.action
        self.log.append(decision)
        self.wanted |= not isinstance(action, did.Correct)
        match action:
            case did.Flag():
                self.dismissed = False
            case did.Take():
                self.owner, self.dismissed = decision.by, False
            case did.Release():
                self.owner = None
            case did.Dismiss():
                self.dismissed = True
            case did.Rate(rating=rating):
                self.rating, self.owner, self.dismissed = rating, decision.by, False
                self.pulled = True
            case did.Confirm(source=source) | did.Reject(source=source):
                self.sources[source] = isinstance(action, did.Confirm)
                self.pulled = True
            case did.Correct(text=text, speaker=speaker):
                self.text, self.speaker = text or self.text, speaker or self.speaker
                self.pulled = True
            case did.Approve():
                self.approval, self.pulled, self.dismissed = decision, False, False
            case did.Retract():
                self.approval = None


class Desk:
    def __init__(self) -> None:
        self.log: list[Decision] = []
        self.version = 0
        self.claims: defaultdict[str, Claim] = defaultdict(Claim)
        self.names: dict[str, str] = {}
        self.renamed_at: dict[str, int] = {}
        self.threshold: float | None = None
        self.watchlist: tuple[str, ...] = ()
        self.last_approved: str | None = None
        self._moderators: dict[str, bool] = {}
        self._pause_edges: list[int] = []
        self._watching: re.Pattern[str] | None = None

    @property
    def paused(self) -> bool:
        return len(self._pause_edges) % 2 == 1

    def apply(self, decision: Decision) -> None:
        self.log.append(decision)
        match action := decision.action:
            case did.OnSentence(sentence=sentence):
                self.claims[sentence].apply(decision)
                if isinstance(action, did.Approve):
                    self.last_approved = sentence
                return
            case did.Rename(label=label, speaker=speaker):
                self.names[label], self.renamed_at[label] = speaker, len(self.log)
            case did.Moderator(label=label, moderates=moderates):
                self._moderators[label] = moderates
            case did.Pause(paused=paused, after=after) if paused != self.paused:
                self._pause_edges.append(after)
            case did.Threshold(worthiness=worthiness):
                self.threshold = worthiness
            case did.Watch(terms=terms):
                self.watchlist = terms
                alternatives = "|".join(re.escape(" ".join(term.split())) for term in terms)
                pattern = rf"(?<!\w)(?:{alternatives})(?:e?s)?(?!\w)"
                self._watching = re.compile(pattern, re.IGNORECASE) if terms else None
        self.version += 1

    def after(self, decision: Decision) -> Desk:
        """A new desk, as this one will be once `decision` is stored."""
        desk = Desk()
        for each in (*self.log, decision):
            desk.apply(each)
        return desk

    def claim(self, sentence: str) -> Claim:
        return self.claims.get(sentence, _UNTOUCHED)

    def moderates(self, label: str | None) -> bool:
        return bool(label and self._moderators.get(label, _HOST.search(label)))

    def in_a_break(self, seq: int) -> bool:
        return sum(edge < seq for edge in self._pause_edges) % 2 == 1

    def watched(self, text: str) -> str | None:
        found = self._watching and self._watching.search(text)
        return found[0] if found else None

    def amendment(self, result: Result) -> Amendment | None:
        """What the stages must be told about a sentence, unless `result` shows that they were."""
        claim, known = self.claim(result.id), result.desk or Amendment()
        worthy = self.threshold is not None and result.worthiness >= self.threshold
        asked = claim.wanted or (worthy and len(result.text.split()) >= _FEWEST_WORDS)
        asked = asked or bool(self.watched(claim.text or result.text))
        flagged = known.flagged or (asked and not result.flagged)
        # A name matters to matching, so only claims are scored again for it.
        named = self.names.get(result.label or "") if flagged or result.flagged else known.speaker
        wanted = Amendment(known.number + 1, claim.text, claim.speaker or named, flagged)
        return None if wanted.says(known) else wanted


_UNTOUCHED = Claim()
