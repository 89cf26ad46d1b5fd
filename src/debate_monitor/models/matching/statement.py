"""A claim as someone made it, on stage or in a fact-check."""

import re
from dataclasses import dataclass
from functools import cached_property

from debate_monitor.models import names
from debate_monitor.models.archive.terms import STOP_WORDS
from debate_monitor.models.matching.figures import Figure, figures
from debate_monitor.models.text import words

_CONTRACTIONS = [
    (r"\bwon't\b", "will not"),
    (r"\b(?:can't|cannot)\b", "can not"),
    (r"n't\b", " not"),
    (r"'ll\b", " will"),
    (r"'ve\b", " have"),
    (r"'re\b", " are"),
    (r"\bI'm\b", "I am"),
    (r"\bgonna\b", "going to"),
]
_THE_NATION = re.compile(r"\b(?:U\.S\.(?:A\.)?|USA?\b|United States(?: of America)?|American?s?\b)")
_NAME = re.compile(r"[A-Z][\w-]*[^\W_](?: [A-Z][\w-]*[^\W_])*")


@dataclass(frozen=True)
class Statement:
    text: str
    speaker: str | None

    @classmethod
    def checked(cls, claim: str, speaker: str | None) -> "Statement":
        """Fact-checkers open a paraphrase with "Says", which is no part of the claim."""
        return cls(re.sub(r"^Says (?:that )?", "", claim), speaker)

    @cached_property
    def plain(self) -> str:
        """Without quotation marks, editors' brackets or contractions."""
        text = re.sub(r'["“”()\[\]]', "", self.text.replace("’", "'"))
        for pattern, full in _CONTRACTIONS:
            text = re.sub(pattern, full, text, flags=re.IGNORECASE)
        return " ".join(text.split())

    @cached_property
    def words(self) -> list[str]:
        return [word.removesuffix("'s") for word in words(self.plain)]

    @cached_property
    def figures(self) -> list[Figure]:
        return figures(self.plain)

    @cached_property
    def names(self) -> list[str]:
        """Runs of capitalised words, other than a sentence's first word alone, and the nation."""
        if self.plain.isupper():
            return []
        text = _THE_NATION.sub("nation", self.plain)
        found = []
        for run in _NAME.finditer(text):
            opens_sentence = re.search(r"(?:^|[.!?:] )$", text[: run.start()][-2:])
            kept = [word for word in run[0].split() if word.lower() not in _NOT_NAMES]
            if kept and not (opens_sentence and " " not in run[0]):
                found.append(" ".join(kept))
        return found

    @cached_property
    def attributed(self) -> str:
        """With the speaker's name for "I", so that two people's words can be compared."""
        if not self.speaker:
            return self.plain
        name = names.without_titles(self.speaker).title()
        text = re.sub(r"\b(?:I|me)\b", lambda _: name, self.plain, flags=re.IGNORECASE)
        return re.sub(r"\bmy\b", lambda _: f"{name}'s", text, flags=re.IGNORECASE)

    def has(self, pattern: re.Pattern[str]) -> set[str]:
        return set(pattern.findall(" ".join(self.words)))


_NOT_NAMES = STOP_WORDS | names.TITLES | {"under", "since", "every", "no", "only", "over"}
