"""Tells a sentence by its words, because an id can come again once the broker has forgotten it."""

import hashlib
from difflib import SequenceMatcher

import msgspec
from msgspec import Struct

REMOVED = "[removed by a correction]"
_MOST_WORDINGS = 64
_ALIKE = 0.5


class Origin(Struct, frozen=True, kw_only=True):
    """What the score stage has heard under a producer's `id`."""

    id: str
    wordings: tuple[str, ...]  # The digest of each, in the order in which they first came.
    revision: int = 0  # The first that was heard.
    changes: int = 0  # How often the words or the speaker have changed since.
    parts: int = 0  # How many sentences its last record had, if it was the first of them.
    # A result's `seq` counts from the record that this names. With no broker, it is the store's.
    numbering: str = ""

    def joined(self, *wordings: str) -> tuple[str, ...]:
        first, *later = dict.fromkeys((*self.wordings, *wordings))
        return (first, *later[-_MOST_WORDINGS:])


def digest(text: str, speaker: str | None) -> str:
    return hashlib.blake2s(msgspec.json.encode((text, speaker)), digest_size=4).hexdigest()


def part_id(record: str, number: int) -> str:
    """The second sentence of the record "a" is "a#2"."""
    return f"{record[:190]}#{number}"


def resembles(correction: str, text: str) -> bool:
    """A correction keeps half of the words, or else withdraws them all."""
    new, old = correction.casefold().split(), text.casefold().split()
    return correction == REMOVED or SequenceMatcher(None, new, old).ratio() >= _ALIKE
