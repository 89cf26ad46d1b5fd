"""Words and sentences."""

import re
from collections.abc import Callable
from functools import cache

_WORD = re.compile(r"\w+(?:['’]\w+)*")
_PUNCTUATION = re.compile(r"(?<!\w)[^\w\s$]+|[^\w\s%]+(?!\w)|--|[—–…]")
ABBREVIATIONS = frozenset(
    """
    adm amb approx assn atty ave blvd bros capt cmdr co col corp dept dr esq etc ft gen gov govs hon
    inc jr lt ltd maj messrs mr mrs ms mt no pres prof pvt rep reps rev sec sen sens sgt sr st supt
    vol vs jan feb apr aug sep sept oct nov dec ala ariz calif colo conn fla ga kan ky md mich minn
    mont neb nev okla tenn va vt wis wyo
    """.split()
)


def words(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation."""
    return _WORD.findall(text.casefold().replace("’", "'"))


def fingerprint(text: str) -> str:
    """Equal for two texts that differ only in case, spacing or punctuation."""
    return "".join(filter(str.isalnum, text.casefold()))


def unpunctuated(text: str) -> str:
    """As a recogniser writes it: in lower case, with marks only inside words and figures."""
    return " ".join(_PUNCTUATION.sub(" ", text.lower().replace("’", "'")).split())


def split_sentences(text: str) -> list[str]:
    return [part for raw in _splitter()(text) if (part := " ".join(raw.split()))]


@cache
def _splitter() -> Callable[[str], list[str]]:
    """nupunkt learnt from legal citations, where "wall.", "tax." and "win." end no sentence."""
    import nupunkt

    splitter = nupunkt.load("default")
    for known in splitter.abbreviations - ABBREVIATIONS:
        if len(known) > 1 and "." not in known:
            splitter.remove_abbreviation(known)
    splitter.add_abbreviations(sorted(ABBREVIATIONS))
    return splitter.tokenize
