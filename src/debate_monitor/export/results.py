"""The JSON Lines that `check` prints."""

import msgspec

from debate_monitor.records.messages import Result

_FIELDS = "id seq speaker start text worthiness flagged repeat_of inl matches verdict".split()


def json_line(result: Result, repeat_of: str | None) -> bytes:
    known = msgspec.structs.asdict(result) | {"repeat_of": repeat_of}
    return msgspec.json.encode({name: known[name] for name in _FIELDS}) + b"\n"
