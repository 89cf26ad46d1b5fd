"""Where sentences end in speech: at punctuation if it has any, or else by a model and pauses."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise

from transcripts.text import ABBREVIATIONS, split_sentences

type _Predict = Callable[[Sequence[str]], list[float]]

LONGEST_SENTENCE_WORDS = 120
# The model wants this many words after the end of a sentence before it is trusted.
LOOKAHEAD = 5
_THRESHOLD = -0.7  # In log odds. The best F1 on the validation debates.
_SHORTEST_UNPUNCTUATED, _LONGEST_UNPUNCTUATED = 10, 50
_USUAL_GAP_SECONDS, _ODDS_PER_SECOND = 0.2, 4.0

_MARKED = re.compile(r"[.?!…][\"'”’)\]]*$")
_INITIALS = re.compile(r"(?:[a-z]\.)+|\W*\d\.")
_FIGURE = re.compile(
    r"[$£€]?\d[\d,.]*%?|(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|[mb]illion"
    r"|trillion|percent|point)"
)
_COMPLETE_FIGURE = re.compile(r"percent|.*%|(?:19|20)\d\d")
_OPEN_ENDED = frozenset(
    """
    a an the and or but of by from than nearly almost my our your their its per because
    """.split()
)
_OPENERS = frozenset(
    """
    and but so now i we you he she it they that this there what why how when if let look well no
    yes okay thank the my our
    """.split()
)


def is_marked(word: str) -> bool:
    return bool(_MARKED.search(word))


def surely_ends(word: str) -> bool:
    """Whether a sentence ends with this word, whatever follows."""
    bare = word.casefold().lstrip("\"'“‘(")
    doubtful = bare.removesuffix(".") in ABBREVIATIONS or _INITIALS.fullmatch(bare)
    return is_marked(word) and not doubtful and not word.endswith(("...", "…"))


def dangles(word: str) -> bool:
    """Whether more is likely to follow this word: "by", "240" or "first,"."""
    bare = word.casefold()
    return bare in _OPEN_ENDED or bare.endswith(",") or bool(_FIGURE.fullmatch(bare))


def sentences_of(text: str) -> list[str]:
    """The sentences of a text that stands alone, as a producer's record does."""
    words = text.split()
    ends = sentence_ends(words, [0.0] * len(words), punctuated=True)
    return [" ".join(words[start:end]) for start, end in pairwise([0, *ends])]


def sentence_ends(
    words: Sequence[str], pauses: Sequence[float], punctuated: bool, predict: _Predict | None = None
) -> list[int]:
    """How many words lie before each end. `pauses` has the seconds of silence after each word.

    `predict` stands in for the shipped boundary model.
    """
    ends: list[int] = []
    for start, end in pairwise([0, *_marked_ends(words)]):
        commas = sum(word.endswith(",") for word in words[start:end])
        longest = _LONGEST_UNPUNCTUATED * (1 + commas) if punctuated else _SHORTEST_UNPUNCTUATED
        paused = not punctuated and max(pauses[start:end]) > _USUAL_GAP_SECONDS
        if paused or end - start > min(longest, LONGEST_SENTENCE_WORDS):
            piece = words[start:end]
            odds = (predict or _model())(piece)
            ends += [start + cut for cut in _likely_ends(piece, pauses[start:end], odds)]
        ends.append(end)
    return ends


def _marked_ends(words: Sequence[str]) -> list[int]:
    """The splitter takes every "No." for "number", which it is only before one."""
    lengths = list(accumulate(map(len, words)))
    read = accumulate(len(s) - s.count(" ") for s in split_sentences(" ".join(words)))
    ends = {min(bisect_left(lengths, length) + 1, len(words)) for length in read}
    for at, (word, following) in enumerate(pairwise(words), 1):
        if word in ("No.", "no.", "NO.") and not following[0].isdigit():
            ends.add(at)
    return sorted((ends | {len(words)}) - {0})


def _likely_ends(words: Sequence[str], pauses: Sequence[float], odds: list[float]) -> Iterator[int]:
    """`odds` are the boundary model's."""
    for at, (word, following) in enumerate(pairwise(map(str.casefold, words))):
        odds[at] += _ODDS_PER_SECOND * min(max(pauses[at] - _USUAL_GAP_SECONDS, 0), 2)
        odds[at] -= _bond(word, following)
    start = 0
    for end in range(1, len(words)):
        # Of two neighbouring candidates, only the better: a word is seldom a sentence.
        best = odds[end - 1] >= odds[end] or end == len(words) - 1 or odds[end - 1] > 1
        if odds[end - 1] > _THRESHOLD and best:
            yield (start := end)
        elif end - start >= _LONGEST_UNPUNCTUATED:
            yield (start := max(range(start + LOOKAHEAD, end + 1), key=lambda at: odds[at - 1]))


def _bond(word: str, following: str) -> float:
    """The odds against an end here. A figure stays with the words on both sides of it."""
    counts = _FIGURE.fullmatch(word) and re.split("['’]", following)[0] not in _OPENERS
    if word in _OPEN_ENDED or (counts and not _COMPLETE_FIGURE.fullmatch(word)):
        return math.inf
    return 5 if _FIGURE.fullmatch(following) else 3 if counts else 0


@cache
def _model() -> _Predict:
    """Loaded late, because a punctuated transcript seldom needs it."""
    from transcripts.boundaries import BoundaryModel

    return BoundaryModel().predict
