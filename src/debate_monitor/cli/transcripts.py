"""The commands that read a transcript and print results."""

import datetime
import sys
from typing import Annotated, Literal

import typer

from debate_monitor.cli import options
from debate_monitor.records import folders

app = typer.Typer()


@app.command()
def check(
    file: options.Transcript,
    day: options.Day = None,
    form: Annotated[Literal["jsonl"], typer.Option("--format", help="The output.")] = "jsonl",
    device: options.Device = "auto",
) -> None:
    """Check a transcript at full speed, and print a record for every sentence."""
    from debate_monitor.streams.reading.files import read_transcript

    turns = read_transcript(file)

    from debate_monitor import checking
    from debate_monitor.export.results import json_line
    from debate_monitor.models import runtime
    from debate_monitor.models.archive.library import Archive
    from debate_monitor.records.messages import Event
    from debate_monitor.streams.feeding import records

    runtime.require(device)
    archive = Archive(folders.home())
    archive.fetch_if_empty()
    event = Event(event="check", date=day or datetime.date.today(), replay=True)
    output = sys.stdout.buffer
    for result, repeat_of in checking.check(records(turns, event.event), event, archive, device):
        output.write(json_line(result, repeat_of))


@app.command()
def sentences(file: options.Transcript) -> None:
    """Print what the reader makes of a transcript, as JSON Lines."""
    import msgspec

    from debate_monitor.streams.reading.files import read_transcript

    for turn in read_transcript(file):
        line: dict[str, object] = {"speaker": turn.speaker, "start": turn.start, "text": turn.text}
        if turn.id is not None:
            line |= {"id": turn.id, "revision": turn.revision}
        sys.stdout.buffer.write(msgspec.json.encode(line) + b"\n")
