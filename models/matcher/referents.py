"""Whom or what a speaker means by "she", "my opponent" or "there"."""

import re
from collections import Counter
from dataclasses import replace

from models.matcher.statement import Statement
from models.matcher.wording import any_of
from transcripts import names

_OPPONENT = any_of("my opponent|this (?:guy|man|woman)|(?<!thank )you(?! know| see| look)|your")
_PRONOUNS = {"he": any_of("he|him|his"), "she": any_of("she|her")}
_PLACE = any_of("there(?!'s| is| are| w| ha)|here")
_POSSESSIVES = ("his", "her", "your")
_AFTER_A_NAME = r"\b[^.]{0,120}?\b(?:(he|him|his)|she|her)\b"


def resolved(spoken: Statement, checked: Statement, article: str) -> Statement:
    """With the checked claim's name in place of a word that plainly stands for it."""
    for name in checked.names:
        if names.parts(name)[1] in spoken.words:
            continue
        if word := _stand_in(spoken, name, article):
            meant = f"in {name}" if word.re is _PLACE else name
            meant += "'s" if word[0].lower() in _POSSESSIVES else ""
            return replace(
                spoken, text=word.string[: word.start()] + meant + word.string[word.end() :]
            )
    return spoken


def _stand_in(spoken: Statement, name: str, article: str) -> re.Match[str] | None:
    named = (found for text in spoken.context for found in Statement(text, None).subjects)
    earlier = [found for found in named if found not in spoken.names]
    earlier = [found for found in earlier if not names.same_person(found, spoken.speaker)]
    just_named = bool(earlier) and names.same_person(earlier[-1], name)
    is_opponent = names.same_person(spoken.opponent, name)
    if is_opponent and (word := _OPPONENT.search(spoken.plain)):
        return word
    # Without capitals, we cannot see whether someone else was named in between.
    if just_named or (is_opponent and spoken.is_cased and not earlier):
        usual = _pronoun_of(name, article)
        for pronoun, forms in _PRONOUNS.items():
            word = forms.search(spoken.plain)
            if word and usual in (None, pronoun) and not _names_someone_before(word):
                return word
    return _PLACE.search(spoken.plain) if just_named else None


def _names_someone_before(word: re.Match[str]) -> bool:
    return bool(Statement(word.string[: word.end()], None).subjects)


def _pronoun_of(name: str, article: str) -> str | None:
    """The pronoun that most often follows the name in the fact-check."""
    following = re.findall(re.escape(names.parts(name)[1]) + _AFTER_A_NAME, article.casefold())
    counts = Counter("he" if masculine else "she" for masculine in following)
    return max(counts, key=counts.__getitem__, default=None)
