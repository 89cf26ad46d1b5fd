"""Leaves out what an earlier run already delivered of the same file.

It goes by words, because a silence may have cut a sentence where a second reading does not.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from debate_monitor.streams.reading.turns import Turn

_TELLING_CHARACTERS = 40
_NEARBY_CHARACTERS = 400


def undelivered(sentences: Iterable[Turn], delivered: Sequence[str]) -> Iterator[Turn]:
    """Where the file has changed, its new words are sent, and its place is found again."""
    known, at = "".join(f" {text}" for text in delivered) + " ", 0
    for sentence in sentences:
        if sentence.id is not None or at == len(known) - 1:
            yield sentence
            continue
        said = f" {sentence.text} "
        # A short sentence is common, and so must be where it is expected.
        nearby = _NEARBY_CHARACTERS if at > _TELLING_CHARACTERS else 0
        end = len(known) if len(said) > _TELLING_CHARACTERS else at + nearby + len(said)
        if (found := known.find(said, at, end)) >= 0:
            at = found + len(said) - 1
        elif len(known) - at < len(said) and said.startswith(known[at:]):
            rest, at = said[len(known) - at : -1], len(known) - 1
            yield replace(sentence, text=rest)
        else:
            yield sentence
