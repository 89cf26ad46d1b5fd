"""The messages that Deepgram and AssemblyAI stream. Interim words are never passed on."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from records.errors import (
    RecogniserFailed,
)
from transcripts.forms.recognisers import Channel, Piece, typed
from transcripts.splitting import dangles
from transcripts.turns import BREAK, Turn

_KINDS = frozenset(
    """
    Results Metadata UtteranceEnd SpeechStarted Begin Turn Termination Error Warning Connected
    TurnInfo SessionBegins PartialTranscript FinalTranscript SessionInformation SessionTerminated
    """.split()
)


def is_message(document: object) -> bool:
    if not isinstance(document, dict):
        return False
    return (
        _kind(document) in _KINDS
        or bool(document.keys() & {"is_final", "end_of_turn"})
        or (isinstance(document.get("channel"), dict))
    )


class Stream:
    """`speaking` says whether the last message had words in it, final or not."""

    def __init__(self) -> None:
        self.speaking = False
        self._unformatted: list[Turn] = []
        self._unfinished: list[Turn] = []
        self._order: object = None
        self._given = False
        self._formats = True
        self._last_final: list[Turn] = []

    def read(self, message: dict[str, Any]) -> Iterator[Turn]:
        kind, self.speaking = _kind(message), False
        if kind == "Error":
            raise RecogniserFailed(f"the recogniser reports an error: {str(message)[:200]}")
        if isinstance(message.get("channel"), dict):
            yield from self._deepgram(message)
        elif "end_of_turn" in message:
            yield from self._assemblyai(message)
        elif kind in ("PartialTranscript", "FinalTranscript", "TurnInfo"):
            piece = typed({"start": message.get("audio_start"), **message}, Piece)
            self.speaking = bool(piece.said)
            if kind == "FinalTranscript" or message.get("event") == "EndOfTurn":
                yield from (*piece.turns(1 if kind == "TurnInfo" else 1000), BREAK)
        elif kind in ("UtteranceEnd", "Begin", "Termination"):
            yield from (*self.finish(), BREAK)
            self._order = None

    def release(self) -> list[Turn]:
        """The turn that waits to be formatted, if any. From now on, none is waited for."""
        held, self._unformatted = self._unformatted, []
        if held:
            self._formats, self._given = False, True
        return held

    def finish(self) -> list[Turn]:
        """Also the final words of a turn that never ended."""
        unfinished, self._unfinished = self._unfinished, []
        return self.release() + unfinished

    def _deepgram(self, message: dict[str, Any]) -> Iterator[Turn]:
        turns = typed(message["channel"], Channel).turns()
        self.speaking = bool(turns)
        if not turns or message.get("is_final") is False:
            return
        start = typed(message.get("start"), float | None)
        turns = [replace(turn, start=start) if turn.start is None else turn for turn in turns]
        if turns != self._last_final or start is None:  # It is sent again after a reconnection.
            yield from turns
        self._last_final = turns
        # Speech is called final at any breath, so punctuation decides where there is any.
        text = " ".join(turn.text for turn in turns)
        if message.get("speech_final") and text.islower() and not dangles(text.split()[-1]):
            yield BREAK

    def _assemblyai(self, message: dict[str, Any]) -> Iterator[Turn]:
        """A turn can end twice: as it was heard, and then with punctuation and figures."""
        piece = typed({"speaker": message.get("speaker_label"), **message}, Piece)
        self.speaking = bool(piece.said or piece.words)
        if message.get("turn_order") != self._order or "turn_order" not in message:
            yield from self.finish()
            self._order, self._given = message.get("turn_order"), False
        if self._given:
            self._formats |= bool(message.get("turn_is_formatted"))
        elif not message["end_of_turn"]:
            final = [word for word in piece.words or () if word.word_is_final]
            turns = replace(piece, transcript=None, words=final).turns(1000)
            self._unfinished = [*turns, BREAK] if turns else []
        elif message.get("turn_is_formatted") is False and self._formats:
            self._unformatted, self._unfinished = [*piece.turns(1000), BREAK], []
        else:
            self._unformatted, self._unfinished, self._given = [], [], True
            yield from (*piece.turns(1000), BREAK)


def _kind(message: dict[str, Any]) -> str:
    return str(message.get("type") or message.get("message_type"))
