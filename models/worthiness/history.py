"""What the debate so far says about a sentence. Who a speaker is plays no part, only their role."""

from functools import lru_cache

from models.debate import Placed
from models.terms import content_words

HISTORY = ("opens_turn", "speaker_asks", "speaker_share", "said_before")
_USUAL_QUESTIONS, _USUAL_SHARE, _PRIOR_SENTENCES = 0.06, 0.4, 5
_ECHO_SENTENCES = 200


def history(placed: Placed) -> list[float]:
    """The values of `HISTORY`. An unknown speaker gets the usual ones."""
    speaker, before = placed.label, placed.before
    own = [earlier.text for earlier in before if earlier.speaker == speaker] if speaker else []
    asked = sum(text.endswith("?") for text in own)
    heard = len(before) if speaker else 0
    topics = _topics(placed.sentence.text)
    echoes = (_topics(earlier.text) for earlier in before[-_ECHO_SENTENCES:])
    return [
        not before or before[-1].speaker != speaker,
        (asked + _PRIOR_SENTENCES * _USUAL_QUESTIONS) / (len(own) + _PRIOR_SENTENCES),
        (len(own) + _PRIOR_SENTENCES * _USUAL_SHARE) / (heard + _PRIOR_SENTENCES),
        max(
            (len(topics & e) / (len(topics | e) + 2) for e in echoes if not topics.isdisjoint(e)),
            default=0,
        ),
    ]


@lru_cache(maxsize=4096)
def _topics(text: str) -> frozenset[str]:
    return frozenset(content_words(text))
