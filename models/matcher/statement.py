"""A claim as someone made it, on stage or in a fact-check."""

import re
from dataclasses import dataclass
from functools import cached_property

from models.matcher.figures import Figure, figures
from models.terms import STOP_WORDS, terms
from records.messages import Result
from transcripts import names
from transcripts.text import split_sentences, words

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
_OPENING_NAME = re.compile(r"([A-Z][\w-]+)(?:'s|,| (?:is|was|has|had|did|does|said|\w+ed|\w+s)\b)")
_CLAUSE_BREAK = re.compile(
    r"[,;:]? (?:and|but|because|which|while) |[,;:] | -+ |[—–]", re.IGNORECASE
)


@dataclass(frozen=True)
class Statement:
    text: str
    speaker: str | None
    context: tuple[str, ...] = ()
    opponent: str | None = None

    @classmethod
    def spoken(cls, result: Result) -> Statement:
        return cls(result.text, result.speaker, result.context, result.opponent)

    @classmethod
    def checked(cls, claim: str, speaker: str | None) -> Statement:
        """Fact-checkers open a paraphrase with "Says", which is no part of the claim."""
        return cls(re.sub(r"^Says? (?:that )?", "", claim), speaker)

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
    def terms(self) -> set[str]:
        return set(terms(self.plain))

    @property
    def is_cased(self) -> bool:
        return not (self.plain.isupper() or self.plain.islower())

    @property
    def names_the_nation(self) -> bool:
        return bool(_THE_NATION.search(self.plain))

    @cached_property
    def subjects(self) -> list[str]:
        """`names`, after a first word that may be one too, as in "Brannock is wrong"."""
        first = _OPENING_NAME.match(self.plain) if self.is_cased else None
        is_name = first and first[1].lower() not in _NOT_NAMES
        return [first[1], *self.names] if first and is_name else self.names

    @cached_property
    def names(self) -> list[str]:
        """Runs of capitalised words, other than a sentence's first word alone, and the nation."""
        if not self.is_cased:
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

    def beside(self, claim: Statement) -> tuple[str, str]:
        """The two as the inference network reads them, with figures that agree spelt alike."""
        said = self.attributed
        for figure in self.figures:
            twins = (f for f in claim.figures if f.kind == figure.kind and f.agrees(figure))
            if figure.kind in ("amount", "percent") and (twin := next(twins, None)):
                alone = rf"(?<![\w.,]){re.escape(figure.wording)}(?![.,]?\w)"
                said = re.sub(alone, twin.wording, said, count=1)
        return said, claim.attributed

    def parts(self) -> list[Statement]:
        """A fact-check may quote several sentences, or join them with an ellipsis."""
        pieces = re.split(r"…|\. ?\. ?\.", self.plain)
        found = (Statement(text, self.speaker) for p in pieces for text in split_sentences(p))
        return [part for part in found if len(part.terms) > 2]

    def about(self, other: Statement) -> Statement:
        """Without the clauses that speak of something else. "No" or "it did not" stays."""
        clauses = [Statement(text, None) for text in _CLAUSE_BREAK.split(self.plain)]
        kept = [c.text for c in clauses if len(c.terms) < 4 or c.terms & other.terms]
        return Statement(", ".join(kept), self.speaker)

    def has(self, pattern: re.Pattern[str]) -> set[str]:
        return set(pattern.findall(" ".join(self.words)))


_NOT_NAMES = STOP_WORDS.union(
    names.TITLES,
    "under since every no not only over yes nobody everybody people number one let okay".split(),
    "jan feb aug sept oct nov dec state country".split(),
)
