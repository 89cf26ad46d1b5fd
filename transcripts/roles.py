"""Who moderates a debate and who is debating. Transcripts seldom say."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from records.messages import Sentence

_QUESTION_SHARE = 0.13
_MINOR_SHARE = 0.35
_HOST = re.compile(r"\b(?:moderator|host|anchor|announcer|audience)\b", re.IGNORECASE)


def moderators(lines: Iterable[tuple[str, str]]) -> set[str]:
    """Of each line's speaker and text: the speakers who ask many questions."""
    said, asked = Counter[str](), Counter[str]()
    for speaker, text in lines:
        said[speaker] += 1
        asked[speaker] += text.rstrip().endswith("?")
    return {speaker for speaker, count in said.items() if asked[speaker] > _QUESTION_SHARE * count}


def opponent(speaker: str | None, recent: Sequence[Sentence], opener: str | None) -> str | None:
    """The one other debater who has spoken, if there is just one. A moderator usually opens."""
    lines = [(s.speaker, s.text) for s in recent if s.speaker and s.speaker != speaker]
    hosts = moderators(lines)
    counts = Counter(name for name, _ in lines if name not in hosts)
    askers = {name for name, text in lines if text.endswith("?")}
    # A second moderator reads out long preambles, and so asks less often, but says little.
    little = _MINOR_SHARE * max(counts.values(), default=0)
    minor = {name for name in askers if counts[name] < little}
    debaters = [name for name in counts if name not in minor and not _HOST.search(name)]
    if len(debaters) > 1 and opener in debaters:
        debaters.remove(opener)
    return debaters[0] if speaker and len(debaters) == 1 else None
