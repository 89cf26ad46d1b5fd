"""Plain differences between a spoken sentence and a checked claim.

A model reads "24,000" and "240,000", or "added" and "never added", as nearly the same. These
rules do not, and they say what differs.
"""

import re
from collections.abc import Iterator
from datetime import date

from models.matcher import wording
from models.matcher.statement import Statement
from models.terms import stem
from records.factchecks import FactCheck, is_flip_rating
from transcripts import names
from transcripts.text import words

STALE_DAYS = 365
_COMPASS = {"north", "south", "east", "west", "new"}


def circumstances(spoken: Statement, check: FactCheck, day: date) -> Iterator[str]:
    """Why `check`'s rating may not apply on `day`, even to its own words."""
    checked = Statement.checked(check.claim, check.speaker)
    if is_flip_rating(check.rating):
        yield "rates a change of position, not whether a claim is true"
        return
    # Without a name in it, "crime is up" is about wherever its speaker was.
    if not (checked.names or checked.names_the_nation or _is_personal(checked)):
        yield from _other_speaker(spoken, checked)
    age = (day - check.published).days
    if age > STALE_DAYS and (checked.has(wording.NOW) or not checked.has(wording.PAST)):
        old = f"{age // 365} years" if age >= 2 * 365 else f"{age * 12 // 365} months"
        yield f"the fact-check is {old} old, and things may have changed"
    elif moved := [
        when for when in checked.has(wording.WHEN) if _moved(when, check.published, day)
    ]:
        yield f'the fact-check\'s "{min(moved)}" was said in {check.published:%B %Y}'


def _moved(when: str, then: date, now: date) -> bool:
    """Whether words such as "last year" name another period now than they did then."""
    form = {"month": "%Y %m", "week": "%G %V", "day": "%F", "hour": "%F"}.get(when.split()[1], "%Y")
    return then.strftime(form) != now.strftime(form)


def differences(spoken: Statement, checked: Statement) -> Iterator[str]:
    """Any one of these rules out that the claims are the same."""
    yield from of_mood(spoken, checked)
    yield from of_figures(spoken, checked)
    yield from of_period(spoken, checked)
    yield from of_subject(spoken, checked)


def reversals(spoken: Statement, checked: Statement) -> Iterator[str]:
    """Signs of an opposite sense. "Did not show up" and "was absent" give one, and agree."""
    spoken = spoken.about(checked)
    if bool(spoken.has(wording.NEGATION)) != bool(checked.has(wording.NEGATION)):
        yield "only one of the two is negated"
    for one, other in wording.DIRECTIONS:
        for side, opposite in ((one, other), (other, one)):
            said, ruled_on = spoken.has(side), checked.has(opposite)
            if said and ruled_on and not spoken.has(opposite) and not checked.has(side):
                yield f'says "{min(said)}"; the fact-check is about "{min(ruled_on)}"'


def of_mood(spoken: Statement, checked: Statement) -> Iterator[str]:
    if _asks(spoken) and not _asks(checked):
        yield "is a question"
    before = Statement(spoken.context[-1] if spoken.context else "", None)
    quotes = spoken.has(wording.REPORTED) or before.has(wording.INTRODUCES_QUOTE)
    if spoken.has(wording.DISPUTED) - checked.has(wording.DISPUTED):
        yield "may dispute the claim rather than make it"
    elif quotes and not checked.has(wording.ABOUT_SPEECH):
        yield "reports what someone says"
    elif checked.has(wording.REPORTED) and not spoken.has(wording.ABOUT_SPEECH):
        yield "the fact-check is about what someone said"
    if spoken.has(wording.CONDITIONAL) and not checked.has(wording.CONDITIONAL):
        yield "is conditional"
    elif checked.has(wording.CONDITIONAL) and not spoken.has(wording.CONDITIONAL):
        yield "the checked claim is conditional"
    elif spoken.about(checked).has(wording.FUTURE) and not checked.has(wording.FUTURE):
        yield "is a promise, a wish or a prediction"
    elif checked.has(wording.FUTURE) and not spoken.has(wording.FUTURE):
        yield "the fact-check is about a plan or a prediction"
    if bool(spoken.has(wording.HEDGE)) != bool(checked.has(wording.HEDGE)):
        yield 'only one of the two says "one of the", or the like'


def _asks(statement: Statement) -> bool:
    """Captions may have no question mark, so word order counts when there is no mark at all."""
    unpunctuated = not statement.plain.endswith((".", "!"))
    return "?" in statement.plain or (unpunctuated and bool(statement.has(wording.QUESTION)))


def of_figures(spoken: Statement, checked: Statement) -> Iterator[str]:
    spoken = spoken.about(checked)
    unsaid = [f for f in checked.figures if not any(map(f.agrees, spoken.figures))]
    extra = [f for f in spoken.figures if not any(map(f.agrees, checked.figures))]
    if unsaid and extra:
        pairs = [(said, ruled_on) for ruled_on in unsaid for said in extra]
        said, ruled_on = max(pairs, key=lambda p: (p[0].kind == p[1].kind, p[1].kind != "year"))
        yield f"says {said.wording}; the fact-check is about {ruled_on.wording}"
    elif unsaid:
        yield f"the fact-check is about {unsaid[0].wording}, which is not said"
    elif extra:
        yield f"says {extra[0].wording}, which the checked claim does not"


def of_period(spoken: Statement, checked: Statement) -> Iterator[str]:
    spoken = spoken.about(checked)
    for kind, lead in ((wording.RATE, "per "), (wording.WHEN, ""), (wording.MONTH, "")):
        said, ruled_on = spoken.has(kind), checked.has(kind)
        if said and ruled_on and not said & ruled_on:
            yield f'says "{lead}{min(said)}"; the fact-check is about "{lead}{min(ruled_on)}"'
        elif said and not ruled_on and not lead:
            yield f'says "{min(said)}", which the checked claim does not'


def of_subject(spoken: Statement, checked: Statement) -> Iterator[str]:
    said, ruled_on = _stems(f"{spoken.attributed} {spoken.plain}"), _stems(checked.attributed)
    strangers = [name for name in spoken.about(checked).names if _stems(name) - ruled_on]
    for name in checked.subjects:
        unsaid = _stems(name) - said
        for other in spoken.subjects:
            # Two people can share a surname, and West Virginia is not Virginia.
            differs = (unsaid and other in strangers) or (_stems(other) ^ _stems(name)) & _COMPASS
            if differs and _stems(other) & _stems(name) and other not in checked.subjects:
                yield f"names {other}; the fact-check is about {name}"
                return
        if unsaid == _stems(name) and name in checked.names:
            yield f"does not name {name}"
            return
    places = (name for name in strangers if re.search(rf"\bin {re.escape(name)}", spoken.plain))
    if place := next((name for name in places if not _stems(name) & ruled_on), None):
        yield f"is about {place}, which the checked claim does not name"
    if _is_personal(checked):
        yield from _other_speaker(spoken, checked)


def _is_personal(claim: Statement) -> bool:
    """ "I" always depends on who speaks. "He" does, unless a name comes first."""
    unnamed = claim.plain.partition(claim.names[0])[0] if claim.names else claim.plain
    return bool(claim.has(wording.ON_STAGE) or Statement(unnamed, None).has(wording.THIRD_PERSON))


def _other_speaker(spoken: Statement, checked: Statement) -> Iterator[str]:
    if not names.same_person(spoken.speaker, checked.speaker):
        whose = checked.speaker or "someone else"
        yield f"the checked claim was made by {whose}, and depends on who says it"


def _stems(text: str) -> set[str]:
    return {stem(word.removesuffix("'s")) for word in words(text)}
