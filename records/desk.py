"""Where the desk stands on one event: its log of decisions, added up."""

import re
from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field

from records import decisions as did
from records.decisions import Decision, Rating
from records.factchecks import Source
from records.messages import Speaker

_HOST = re.compile(r"\bmoderator\b", re.IGNORECASE)
_EARLIER_WORDS = ""


@dataclass
class Claim:
    """`wanted` is true once the desk has worked on it. `pulled` voids the last approval.

    `judged` has the words that each source, and under None the rating, was given for. They are
    None if the decision does not record them.
    """

    log: list[Decision] = field(default_factory=list)
    wanted: bool = False
    owner: str | None = None
    dismissed: bool = False
    rating: Rating | None = None
    sources: dict[Source, bool] = field(default_factory=dict)
    judged: dict[Source | None, str | None] = field(default_factory=dict)
    text: str | None = None
    speaker: str | None = None
    approval: Decision | None = None
    pulled: bool = False

    @property
    def changes(self) -> list[Decision]:
        """The decisions that another could overwrite."""
        return [d for d in self.log if not isinstance(d.action, did.Note | did.Show | did.Clear)]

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
            case did.Rate(rating=rating, text=text):
                self.rating, self.owner, self.dismissed = rating, decision.by, False
                self.judged[None], self.pulled = text, True
            case did.Confirm(source=source, text=text) | did.Reject(source=source, text=text):
                self.sources[source] = isinstance(action, did.Confirm)
                self.judged[source], self.pulled = text, True
            case did.Correct(text=text, speaker=speaker):
                self.text, self.speaker = text or self.text, speaker or self.speaker
                self.pulled = True
                if text:
                    self.judged = {k: words or _EARLIER_WORDS for k, words in self.judged.items()}
            case did.Approve(text=text, rating=rating, revision=revision):
                self.approval, self.pulled, self.dismissed = decision, False, False
                self.rating, self.judged[None] = rating, text
                if revision is None:  # Such an approval put every confirmed source on air.
                    self.judged = dict.fromkeys(self.judged, text)
            case did.Retract():
                self.approval = None


class Desk:
    """`showing` is the decision that put a card on the overlay, until another takes it down.

    The `names` that the desk has given win over those of the event's `roster`.
    """

    def __init__(self, roster: dict[str, Speaker] | None = None) -> None:
        self.log: list[Decision] = []
        self.settings: list[Decision] = []
        self.claims: defaultdict[str, Claim] = defaultdict(Claim)
        self.roster = roster or {}
        self.names: dict[str, str] = {}
        self.renamed_at: dict[str, int] = {}
        self.threshold: float | None = None
        self.watchlist: tuple[str, ...] = ()
        self.showing: Decision | None = None
        self._places: dict[str, int] = {}
        self._moderators: dict[str, bool] = {}
        self._pause_edges: list[int] = []
        self._watching: re.Pattern[str] | None = None

    @property
    def version(self) -> int:
        return len(self.settings)

    @property
    def paused(self) -> bool:
        return len(self._pause_edges) % 2 == 1

    @property
    def shown(self) -> str | None:
        """The sentence that `showing` is about."""
        action = self.showing and self.showing.action
        return action.sentence if isinstance(action, did.OnSentence) else None

    def apply(self, decision: Decision) -> None:
        self.log.append(decision)
        self._places[decision.id] = len(self.log)
        match action := decision.action:
            case did.OnSentence(sentence=sentence):
                self.claims[sentence].apply(decision)
                if isinstance(action, did.Approve | did.Show) and not self.paused:
                    self.showing = decision
                elif isinstance(action, did.Takedown) and sentence == self.shown:
                    self.showing = None
                return
            case did.Rename(label=label, speaker=speaker, moderates=moderates):
                if moderates is None:
                    moderates = self.moderates(self.name(label)) or self.moderates(speaker)
                self._moderators[speaker] = moderates
                self.names[label], self.renamed_at[label] = speaker, len(self.log)
            case did.Moderator(label=label, moderates=moderates):
                self._moderators[self.name(label)] = moderates
            case did.Pause(paused=paused, after=after) if paused != self.paused:
                self._pause_edges.append(after)
                self.showing = None
            case did.Threshold(worthiness=worthiness):
                self.threshold = worthiness
            case did.Watch(terms=terms):
                self.watchlist = terms
                alternatives = "|".join(re.escape(" ".join(term.split())) for term in terms)
                pattern = rf"(?<!\w)(?<!\d[,.])(?:{alternatives})(?:e?s)?(?!\w|(?<=\d)[,.]\d)"
                self._watching = re.compile(pattern, re.IGNORECASE) if terms else None
        self.settings.append(decision)

    def with_roster(self, roster: dict[str, Speaker]) -> Desk:
        """This desk or, if the roster says more of someone, a new one that has yet to read its log.

        What a decision does can depend on a speaker's name. A new label alone changes nothing.
        """
        if any(self.roster.get(label, Speaker(label)) != roster[label] for label in roster):
            return Desk(roster)
        self.roster = roster
        return self

    def after(self, *decisions: Decision) -> Desk:
        """A new desk, as this one will be once `decisions` are stored. Do not change it further.

        It shares the claims that they do not touch, so the log is not added up again.
        """
        desk = _copied(self)
        for id_ in {d.action.sentence for d in decisions if isinstance(d.action, did.OnSentence)}:
            desk.claims[id_] = _copied(self.claim(id_))
        for each in decisions:
            desk.apply(each)
        return desk

    def snapshot(self) -> Desk:
        """A copy that later decisions leave as it is."""
        desk = _copied(self)
        desk.claims.update({id_: _copied(claim) for id_, claim in self.claims.items()})
        return desk

    def place(self, decision: Decision) -> int:
        """Where it is in the log, from 1."""
        return self._places[decision.id]

    def claim(self, sentence: str) -> Claim:
        return self.claims.get(sentence, _UNTOUCHED)

    def name(self, label: str) -> str:
        return self.given_name(label) or label

    def given_name(self, label: str) -> str | None:
        listed = self.roster.get(label)
        return self.names.get(label) or (listed.name if listed else None)

    def moderates(self, speaker: str | None) -> bool:
        """The mark is a person's, whichever labels and sentences bear their name."""
        if not speaker or speaker in self._moderators:
            return bool(speaker and self._moderators[speaker])
        listed = [each for each in self.roster.values() if (each.name or each.label) == speaker]
        marks = (each.moderates for each in listed if each.moderates is not None)
        return next(marks, any(map(_HOST.search, [speaker, *(each.label for each in listed)])))

    def in_a_break(self, seq: int) -> bool:
        return sum(edge < seq for edge in self._pause_edges) % 2 == 1

    def watched(self, text: str) -> str | None:
        found = self._watching and self._watching.search(text)
        return found[0] if found else None


def _copied[State: (Claim, Desk)](state: State) -> State:
    """With lists and dictionaries of its own."""
    fresh = copy(state)
    vars(fresh).update({k: copy(v) for k, v in vars(state).items() if isinstance(v, list | dict)})
    return fresh


_UNTOUCHED = Claim()
