"""What the desk can do, and the record of each time that it does."""

import datetime
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from records.factchecks import Source
from records.messages import MAX_NAME_CHARACTERS, MAX_TEXT_CHARACTERS, Name

Person = Annotated[str, Meta(pattern=r"\S", max_length=MAX_NAME_CHARACTERS)]
Text = Annotated[str, Meta(pattern=r"\S", max_length=MAX_TEXT_CHARACTERS)]
Rating = Literal[
    "True", "Mostly True", "Half True", "Mostly False", "False", "Misleading", "Unproven"
]
RATINGS: tuple[Rating, ...] = get_args(Rating)


class _Action(Struct, frozen=True, tag_field="kind", tag=str.lower):
    pass


class OnSentence(_Action, frozen=True):
    sentence: Name


class Flag(OnSentence, frozen=True):
    pass


class Take(OnSentence, frozen=True):
    pass


class Release(OnSentence, frozen=True):
    pass


class Dismiss(OnSentence, frozen=True):
    pass


class Retract(OnSentence, frozen=True):
    pass


class Show(OnSentence, frozen=True):
    """Puts an approved claim on the overlay again."""


class Clear(OnSentence, frozen=True):
    """Takes this card off the overlay. The claim stays approved."""


class Note(OnSentence, frozen=True):
    text: Text


class Rate(OnSentence, frozen=True):
    """`text` is the words that were judged, here and in `Confirm` and `Reject`."""

    rating: Rating
    text: str | None = None


class Confirm(OnSentence, frozen=True):
    """This fact-check, which matched or was found by hand, is a source for the claim."""

    source: Source
    text: str | None = None


class Reject(OnSentence, frozen=True):
    source: Source
    text: str | None = None


class Correct(OnSentence, frozen=True):
    """What is left out stays as it is."""

    text: Text | None = None
    speaker: Person | None = None


class Approve(OnSentence, frozen=True):
    """Exactly what goes on air. `wording` counts the producer's changes to the sentence."""

    text: str
    speaker: str
    rating: Rating
    wording: int
    revision: int | None = None


class Rename(_Action, frozen=True):
    """`moderates` is given if the name already speaks in the event, and so has its own mark."""

    label: Name
    speaker: Person
    moderates: bool | None = None


class Moderator(_Action, frozen=True):
    label: Name
    moderates: bool


class Pause(_Action, frozen=True):
    """The break starts, or ends, after the sentence whose `seq` is `after`."""

    paused: bool
    after: int = 0


class Threshold(_Action, frozen=True):
    worthiness: Annotated[float, Meta(ge=0.05, le=1)]


class Watch(_Action, frozen=True):
    terms: Annotated[tuple[Person, ...], Meta(max_length=200)]


Judgement = Rate | Confirm | Reject
Takedown = Retract | Clear
Setting = Rename | Moderator | Pause | Threshold | Watch
Action = (
    Flag | Take | Release | Dismiss | Note | Correct | Approve | Show | Judgement | Takedown
) | Setting


class Decision(Struct, frozen=True, kw_only=True):
    """`versions` names the models and the archive that each stage was running."""

    id: Name
    event: Name
    by: Person
    at: datetime.datetime
    action: Action
    versions: dict[str, str]
