"""Plain differences between a spoken sentence and a checked claim.

A model reads "24,000" and "240,000", or "added" and "never added", as nearly the same. These
rules do not, and any one of them keeps a match from being called the same claim.
"""

import re
from collections.abc import Iterator
from datetime import date

from debate_monitor.models import names
from debate_monitor.models.archive.terms import stem
from debate_monitor.models.matching.statement import Statement
from debate_monitor.models.text import words
from debate_monitor.records.factchecks import FactCheck, is_flip_rating

STALE_DAYS = 365


def _any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b")


_QUESTION = re.compile(
    r"^(?:(?:and|but|so|well) )?(?:(?:why|how|what|when|where|who) )?"
    r"(?:is|are|was|were|do|does|did|has|have|had|will|would|can|could|should)\b"
)
_REPORTED = _any_of(
    r"(?<!i )(?<!we )(?:say|says|said|saying|told|tells|claims?|claimed|claiming|insists?|insisted)"
    r"|(?<!i )(?<!i will )(?<!me )tell|according to|accus\w+|alleg\w+|pretend\w*|supposedly"
    r"|you (?:believe|hear|heard|think)|the (?:idea|notion|story|rumou?r) that"
)
_DISPUTED = _any_of(
    "lie|lies|lying|lied|false|untrue|wrong|myth|nonsense|hoax|ridiculous|baloney|malarkey|fiction"
    "|deny|denies|denied|not true|never said|not say|no evidence|debunked|made up|smear|doubt"
)
_CONDITIONAL = _any_of("if|unless|suppose|imagine|whether|might|maybe|perhaps|could")
_FUTURE = _any_of(
    "will|would|going to|plans? (?:to|on)|wants? to|intends?|promise|pledge|hope|goal|let us"
    "|should|must|needs? to|ought to"
)
_NEGATION = _any_of(
    r"not(?! only| just)|never|no(?! \d| one .* than| \w+ .* than)|nobody|none|nothing|neither"
)
_OPPOSITES = [
    (
        "more|higher|highest|most|greater|greatest|larger|largest|bigger|biggest|high|above|top"
        "|best|better|fastest|longest|strongest|richest",
        "less|fewer|lower|lowest|least|fewest|smaller|smallest|low|below|bottom"
        "|worst|worse|slowest|shortest|weakest|poorest",
    ),
    (
        r"up|ris(?:e|es|en|ing)|rose|rais\w+|increas\w+|gr[eo]w\w*|add(?:s|ed|ing)?|gain\w*"
        r"|creat\w+|doubl\w+|tripl\w+|soar\w*|skyrocket\w*|hik\w+|boost\w*|expand\w*|jump\w*",
        r"down|f[ae]ll\w*|cuts?|cutting|decreas\w+|declin\w+|drop\w*|los(?:e|es|t|ing|s)|reduc\w+"
        r"|shr[aiu]nk\w*|slash\w*|lowered|halved|plummet\w*|eliminat\w+|destroy\w+",
    ),
    (
        r"vot\w+ (?:for|yes|to)|support\w*|backed|in favou?r|endors\w+|signed|approv\w+",
        r"against|vot\w+ no|oppos\w+|block\w+|veto\w*|reject\w+",
    ),
    ("over", "under(?! (?:my|his|her|our|their|your|the|this|president|governor))"),
    ("surplus", "deficit"),
    ("before", "after|since"),
    (r"import\w*", r"export\w*"),
    ("legal|legally", "illegal|illegally"),
]
_DIRECTIONS = [(_any_of(one), _any_of(other)) for one, other in _OPPOSITES]
_PERIOD = _any_of(
    "(?:a|an|per|every|each|last|this|next) (?:single )?(hour|day|week|month|quarter|year|decade)"
)
_PERSONAL = _any_of("i|me|my|mine|we|us|our|ours|he|him|his|she|her|you|your|they|them|their")
_NOW = _any_of(
    "is|are|am|has|have|does|do|can|will|would|now|today|currently|still|ever|since|recent(?:ly)?"
    "|(?:this|last|past|next) (?:\\w+ )?(?:year|month|week|decade|quarter)s?|ago|record|history"
)
_PAST = _any_of(
    r"\w{2,}[^e]ed|was|were|had|did|said|made|took|gave|got|went|spent|paid|lost|won|cut|left|sent"
    r"|built|wrote|sold|fell|rose|grew|became|began|brought|came|ran|told|kept|met"
)


def cautions(spoken: Statement, check: FactCheck, day: date) -> list[str]:
    """Every reason why `check`'s rating may not apply to what was said on `day`."""
    checked = Statement.checked(check.claim, check.speaker)
    if is_flip_rating(check.rating):
        return ["rates a change of position, not whether a claim is true"]
    return [*differences(spoken, checked), *_age(checked, check.published, day)]


def differences(spoken: Statement, checked: Statement) -> Iterator[str]:
    for rule in (_mood, _sense, _figures, _subject):
        yield from rule(spoken, checked)


def _mood(spoken: Statement, checked: Statement) -> Iterator[str]:
    if _asks(spoken) and not _asks(checked):
        yield "is a question"
    if spoken.has(_DISPUTED) - checked.has(_DISPUTED):
        yield "may dispute the claim rather than make it"
    elif spoken.has(_REPORTED) and not checked.has(_REPORTED):
        yield "reports what someone says"
    elif checked.has(_REPORTED) and not spoken.has(_REPORTED):
        yield "the fact-check is about what someone said"
    if spoken.has(_CONDITIONAL) and not checked.has(_CONDITIONAL):
        yield "is conditional"
    elif checked.has(_CONDITIONAL) and not spoken.has(_CONDITIONAL):
        yield "the checked claim is conditional"
    elif spoken.has(_FUTURE) and not checked.has(_FUTURE):
        yield "is a promise, a wish or a prediction"
    elif checked.has(_FUTURE) and not spoken.has(_FUTURE):
        yield "the fact-check is about a plan or a prediction"


def _asks(statement: Statement) -> bool:
    """Captions may have no question mark, so word order counts when there is no mark at all."""
    unpunctuated = not statement.plain.endswith((".", "!"))
    return statement.plain.endswith("?") or (unpunctuated and bool(statement.has(_QUESTION)))


def _sense(spoken: Statement, checked: Statement) -> Iterator[str]:
    if bool(spoken.has(_NEGATION)) != bool(checked.has(_NEGATION)):
        yield "only one of the two is negated"
    for one, other in _DIRECTIONS:
        for side, opposite in ((one, other), (other, one)):
            said, ruled_on = spoken.has(side), checked.has(opposite)
            if said and ruled_on and not spoken.has(opposite):
                yield f'says "{min(said)}"; the fact-check is about "{min(ruled_on)}"'


def _figures(spoken: Statement, checked: Statement) -> Iterator[str]:
    unsaid = [f for f in checked.figures if not any(map(f.agrees, spoken.figures))]
    extra = [f for f in spoken.figures if not any(map(f.agrees, checked.figures))]
    if unsaid and extra:
        pairs = [(said, ruled_on) for ruled_on in unsaid for said in extra]
        said, ruled_on = max(pairs, key=lambda pair: pair[0].kind == pair[1].kind)
        yield f"says {said.wording}; the fact-check is about {ruled_on.wording}"
    elif unsaid:
        yield f"the fact-check is about {unsaid[0].wording}, which is not said"
    elif extra:
        yield f"says {extra[0].wording}, which the checked claim does not"
    per, checked_per = spoken.has(_PERIOD), checked.has(_PERIOD)
    if per and checked_per and not per & checked_per:
        yield f"is about one {min(per)}; the fact-check is about one {min(checked_per)}"


def _subject(spoken: Statement, checked: Statement) -> Iterator[str]:
    named = set(map(stem, words(f"{spoken.attributed} {' '.join(spoken.words)}")))
    for name in checked.names:
        if named.isdisjoint(map(stem, words(name))):
            yield f"does not name {name}"
            break
    # Without a name in it, "crime is up" is about wherever its speaker was.
    personal = checked.has(_PERSONAL) or not checked.names
    if personal and not names.same_person(spoken.speaker, checked.speaker):
        whose = checked.speaker or "someone else"
        yield f"the checked claim was made by {whose}, and depends on who says it"


def _age(checked: Statement, published: date, day: date) -> Iterator[str]:
    age = (day - published).days
    about_now = checked.has(_NOW) or not checked.has(_PAST)
    if age > STALE_DAYS and about_now:
        years = age // 365
        old = f"{years} years" if years > 1 else f"{age * 12 // 365} months"
        yield f"the fact-check is {old} old, and things may have changed"
