"""Words and sentences."""

import re

_WORD = re.compile(r"\w+(?:['’]\w+)*")


def words(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation."""
    return _WORD.findall(text.casefold().replace("’", "'"))


def fingerprint(text: str) -> str:
    """Equal for two texts that differ only in case, spacing or punctuation."""
    return "".join(filter(str.isalnum, text.casefold()))


def split_sentences(text: str) -> list[str]:
    import nupunkt

    return [part for raw in nupunkt.sent_tokenize(text) if (part := " ".join(str(raw).split()))]
