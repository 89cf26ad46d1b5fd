"""Our own JSON Lines: the records of `debate.sentences`, with `event` optional."""

import datetime
from collections.abc import Iterator

import msgspec

from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Name, Sentence
from debate_monitor.streams.reading.turns import Turn


class Line(Sentence, frozen=True, kw_only=True, omit_defaults=True):
    """A recording gives the `date` of its event."""

    event: Name | None = None  # type: ignore[assignment]
    date: datetime.date | None = None


def read_json_lines(text: str) -> Iterator[Turn]:
    events = set()
    for number, raw in enumerate(text.split("\n"), 1):
        if raw.strip():
            try:
                line = _line(raw)
            except BadInput as error:
                raise BadInput(f"line {number}: {error}") from error
            events.add(line.event)
            if len(events - {None}) > 1:
                raise BadInput(f"line {number} starts a second event. Give each its own file.")
            yield _turn(line)


def json_turn(raw: str) -> Turn:
    return _turn(_line(raw))


def _line(raw: str) -> Line:
    try:
        return msgspec.json.decode(raw, type=Line)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f'{error}. Each line must be one JSON object with a "text".') from error


def _turn(line: Line) -> Turn:
    id_ = None if line.id is None else str(line.id)
    return Turn(line.speaker, line.start, line.text, id=id_, revision=line.revision, day=line.date)
