"""Makes sentences of captions and a recogniser's messages while they arrive."""

import logging
import queue
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from debate_monitor.records.errors import BadInput
from debate_monitor.streams.reading import following, labels
from debate_monitor.streams.reading.assembly import Assembler
from debate_monitor.streams.reading.captions import TIMING, Cue, Cues, RollUp, spoken
from debate_monitor.streams.reading.cues import Voices
from debate_monitor.streams.reading.json_lines import own_line, own_turn, parsed
from debate_monitor.streams.reading.speakers import named_as_heard
from debate_monitor.streams.reading.streaming import Stream, is_message
from debate_monitor.streams.reading.turns import BREAK, Turn, rising, unformatted

log = logging.getLogger(__name__)

# Twice as long after a word that needs another, such as "by" or "240".
SILENCE_SECONDS = 2.5
_QUEUED_LINES = 1_000


def read_live(path: Path | None) -> Iterator[Turn]:
    """From a file that grows, or else from standard input."""
    return read_lines(following.follow(path) if path else following.standard_input())


def read_lines(lines: Iterable[str], silence: float = SILENCE_SECONDS) -> Iterator[Turn]:
    """Each sentence as soon as it is complete, or after a silence. A bad line is reported."""
    return rising(named_as_heard(_sentences(_in_background(lines), silence)))


def _sentences(arrivals: queue.Queue[str | Exception | None], silence: float) -> Iterator[Turn]:
    reader, assembler = _LineReader(), Assembler()
    heard, silences = time.monotonic(), 2
    while True:
        try:
            due = heard + silence * (silences + 1) - time.monotonic()
            line = arrivals.get(timeout=max(0.0, due) if silences < 2 else None)
        except queue.Empty:
            silences += 1
            for turn in reader.after_silence():
                yield from assembler.add(turn)
            if silences == 2 or not assembler.dangles:
                yield from assembler.finish()
            yield from assembler.ready()
            continue
        try:
            for turn in reader.read(line) if isinstance(line, str) else reader.finish():
                yield from assembler.add(turn)
        except BadInput as error:
            log.warning("Skipped line %d, %.200r: %s", reader.number, line, error)
        if not isinstance(line, str):
            yield from assembler.finish()
            if line:
                raise line
            return
        if reader.speaking:
            heard, silences = time.monotonic(), 0
        yield from assembler.ready()


class _LineReader:
    """A line is JSON, part of an SRT or WebVTT cue, or words with or without a label."""

    def __init__(self) -> None:
        self.number, self.speaking = 0, False
        self._stream, self._voices, self._roll_up = Stream(), Voices(), RollUp()
        self._cues: Cues | None = None
        self._first_number = ""
        self._indented = ""  # JSON that is printed over several lines.
        self._start: float | None = None

    def read(self, raw: str) -> Iterator[Turn]:
        line = raw.strip()
        self.number, self.speaking = self.number + 1, bool(line)
        if not self._cues and (TIMING.match(line) or line.startswith("WEBVTT")):
            self._cues, self._first_number = Cues(), ""
        if self._cues:
            yield from self._spoken(self._cues.read(line))
        elif self._indented and (raw[:1].isspace() or line == "}"):
            self._indented += line[: following.MAX_LINE_BYTES - len(self._indented)]
            self.speaking = False
            if raw.rstrip() == "}":
                yield from self._json(self._indented)
        elif line == "{":
            self._indented, self.speaking = line, False
        elif line.startswith("{"):
            yield from self._json(line)
        elif line:
            yield from self._held_number()
            if line.isdecimal():  # It may be the number of an SRT cue.
                self._first_number = line
            else:
                yield from self._words(" ".join(unformatted(line).split()))

    def after_silence(self) -> Iterator[Turn]:
        yield from self._held_number()
        yield from self._stream.release()
        if self._cues:
            yield from self._spoken(self._cues.pause())

    def finish(self) -> Iterator[Turn]:
        yield from self.after_silence()
        yield from self._stream.finish()
        if self._cues:
            yield from self._spoken(self._cues.finish())

    def _json(self, text: str) -> Iterator[Turn]:
        self._indented = ""
        if is_message(document := parsed(text)):
            yield from self._stream.read(document)
            self.speaking = self._stream.speaking
        else:
            yield own_turn(own_line(document))

    def _held_number(self) -> Iterator[Turn]:
        number, self._first_number = self._first_number, ""
        return self._words(number)

    def _words(self, line: str) -> Iterator[Turn]:
        if timed := labels.timed(line):
            self._start, line = timed
        elif (turn := labels.heading(line)) and labels.is_name(turn.speaker or ""):
            self._voices.speaker, self._start, line = labels.speaker(turn.speaker), turn.start, ""
            yield BREAK
        elif turn := labels.with_colon(line):
            self._start = turn.start if labels.is_name(turn.speaker or "") else self._start
        yield from self._voices.read(line, self._start, None)

    def _spoken(self, cues: Iterable[Cue]) -> Iterator[Turn]:
        for cue in cues:
            yield from spoken(self._roll_up(cue), self._voices)


def _in_background(lines: Iterable[str]) -> queue.Queue[str | Exception | None]:
    """The lines, and then None or the error that ended them."""
    arrivals: queue.Queue[str | Exception | None] = queue.Queue(_QUEUED_LINES)

    def read() -> None:
        try:
            for line in lines:
                arrivals.put(line)
        except Exception as error:
            arrivals.put(error)
        else:
            arrivals.put(None)

    threading.Thread(target=read, daemon=True).start()
    return arrivals
