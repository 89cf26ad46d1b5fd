import json
import queue
import threading
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from debate_monitor.streams.reading.following import MAX_LINE_BYTES, follow
from debate_monitor.streams.reading.live import read_lines
from debate_monitor.streams.reading.resuming import undelivered
from debate_monitor.streams.reading.turns import Turn

NEVER = 600


def said(lines):
    lines = [line if isinstance(line, str) else json.dumps(line) for line in lines]
    return [(turn.speaker, turn.text) for turn in read_lines(lines, NEVER)]


def open_stream(silence, *lines):
    """The stream never ends, so whatever comes out has not waited for more."""
    arrivals = queue.Queue()
    for line in lines:
        arrivals.put(line)
    return (turn.text for turn in read_lines(iter(arrivals.get, None), silence))


def deepgram(text, start, final):
    channel = {"alternatives": [{"transcript": text}]}
    return {"type": "Results", "start": start, "is_final": final, "channel": channel}


def assemblyai(order, text, ended, formatted):
    flags = {"end_of_turn": ended, "turn_is_formatted": formatted}
    return {"type": "Turn", "turn_order": order, "transcript": text} | flags


def test_lines_may_be_labelled_unlabelled_or_json_and_a_bad_one_is_reported(caplog):
    lines = ["ANA OSKETT: One. We spent", "2", "billion.", "{broken", ">> Three.", "OSKETT: Four."]
    assert said([*lines, {"speaker": "Bram", "text": "Five."}]) == [
        ("ANA OSKETT", "One."),
        ("ANA OSKETT", "We spent 2 billion."),
        (None, "Three."),
        ("ANA OSKETT", "Four."),
        ("Bram", "Five."),
    ]
    assert "line 4" in caplog.text


def test_a_sentence_goes_out_as_soon_as_it_is_complete():
    stream = open_stream(NEVER, "I thank Gov.", "Tull. Rents", "rose.")
    assert [next(stream), next(stream)] == ["I thank Gov. Tull.", "Rents rose."]
    cue = open_stream(NEVER, "1", "00:00:01,000 --> 00:00:02,000", "RENTS", "ROSE.", "")
    assert next(cue) == "RENTS ROSE."
    bare = open_stream(NEVER, "we added 240 000 jobs last year", "what did he do for any of you")
    assert next(bare) == "we added 240 000 jobs last year"


@pytest.mark.parametrize("text", ["rents went up", "rents rose by 9"])
def test_or_else_after_a_silence(text):
    assert next(open_stream(0.01, text)) == text


def test_interim_words_are_never_passed_on_and_final_ones_once():
    messages = [("We cut fifteen", 0, False), ("We cut fifty", 0, True), ("We cut fifty", 0, True)]
    messages += [("programs.", 1, True), ("And then", 2, False)]
    assert said(deepgram(*each) for each in messages) == [(None, "We cut fifty programs.")]
    turns = [(0, "we cut", False, False), (0, "we cut fifty", True, False)]
    turns += [
        (0, "We cut 50.", True, True),
        (1, "it worked", True, False),
        (2, "and", False, False),
    ]
    assert said(assemblyai(*each) for each in turns) == [(None, "We cut 50."), (None, "it worked")]


def test_messages_may_be_printed_over_several_lines(read):
    messages = [deepgram("We cut fifteen.", 0, False), deepgram("We cut fifty.", 0, True)]
    text = "\n".join(json.dumps(message, indent=2) for message in messages)
    assert said(text.split("\n")) == [(None, "We cut fifty.")]
    assert read(text) == [(None, 0, "We cut fifty.")]


def test_an_aside_is_no_speaker():
    assert said(["Ana: Yes.", "Number two: no."]) == [("Ana", "Yes."), ("Ana", "Number two: no.")]


def test_a_stuck_recogniser_makes_one_claim_but_a_speaker_may_repeat_one():
    claim = "Crime is up 40 percent."
    assert said([claim] * 50 + ["Crime is down."]) == [(None, claim), (None, "Crime is down.")]
    assert said([claim] * 2 + ["Yes."]) == [(None, claim), (None, claim), (None, "Yes.")]


WORDS = st.lists(st.sampled_from("Rents rose. by 9 we the Mr. Tull, no? jobs".split()), max_size=60)


def chopped(words, cuts):
    edges = sorted({0, len(words), *(cut % (len(words) + 1) for cut in cuts)})
    return [" ".join(words[start:end]) for start, end in pairwise(edges)]


@given(WORDS, st.lists(st.integers(0, 99)))
def test_however_speech_is_cut_up_no_word_is_lost(words, cuts):
    words = [f"w{at}{word}" if at % 2 else word for at, word in enumerate(words)]
    assert " ".join(text for _, text in said(chopped(words, cuts))).split() == words


@given(WORDS, st.integers(0, 60), st.lists(st.integers(0, 99)), st.lists(st.integers(0, 99)))
def test_a_restart_neither_loses_nor_repeats_a_word(words, stop, first_cuts, second_cuts):
    delivered = chopped(words[:stop], first_cuts)
    again = [Turn(None, None, text) for text in chopped(words, second_cuts)]
    sent = [turn.text for turn in undelivered(again, delivered)]
    assert " ".join(delivered + sent).split() == words


def test_after_an_edit_only_the_changed_sentence_is_sent():
    before = [
        "Rents rose by nine percent in the last year.",
        "It is bad.",
        "Wages fell by three percent in the same year.",
    ]
    again = [Turn(None, None, text.replace("bad", "sad")) for text in before]
    assert [turn.text for turn in undelivered(again, before)] == ["It is sad."]


def test_a_followed_file_gives_whole_lines_even_when_it_is_emptied_or_replaced(tmp_path, caplog):
    with (path := tmp_path / "captions").open("wb", buffering=0) as captions:
        captions.write(b"One.\r\n" + b"x" * 2 * MAX_LINE_BYTES + b"\nCaf\xc3")
        lines = filter(None, follow(path))
        assert next(lines) == "One."
        threading.Timer(0.1, captions.write, [b"\xa9.\n"]).start()
        assert next(lines) == "Café."
    assert "over the limit" in caplog.text
    path.write_text("Two.\n")
    assert next(lines) == "Two."
    path.rename(tmp_path / "old")
    path.write_text("Three.\n")
    assert next(lines) == "Three."
