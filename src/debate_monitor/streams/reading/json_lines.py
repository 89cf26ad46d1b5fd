"""Our own JSON Lines: the records of `debate.sentences`, with `event` optional."""

from collections.abc import Iterator

import msgspec

from debate_monitor.records.errors import BadInput
from debate_monitor.records.messages import Sentence
from debate_monitor.streams.reading.turns import Turn


def read_json_lines(text: str) -> Iterator[Turn]:
    events = set()
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                sentence = _sentence(line)
            except BadInput as error:
                raise BadInput(f"line {number}: {error}") from error
            events.add(sentence.event)
            if len(events - {_NO_EVENT}) > 1:
                raise BadInput(f"line {number} starts a second event. Give each its own file.")
            yield _turn(sentence)


def json_turn(line: str) -> Turn:
    return _turn(_sentence(line))


_NO_EVENT = "\0"


def _sentence(line: str) -> Sentence:
    try:
        fields = msgspec.json.decode(line, type=dict)
        return msgspec.convert({**fields, "event": fields.get("event") or _NO_EVENT}, Sentence)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f'{error}. Each line must be one JSON object with a "text".') from error


def _turn(sentence: Sentence) -> Turn:
    id_ = None if sentence.id is None else str(sentence.id)
    return Turn(sentence.speaker, sentence.start, sentence.text, id=id_, revision=sentence.revision)
