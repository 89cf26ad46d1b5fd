import json
import queue
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from transcripts.live.lines import MAX_LINE_BYTES
from transcripts.live.listening import Reception, read_lines

NEVER = 600


def said(lines, reception=None):
    lines = [json.dumps(line) if isinstance(line, dict) else line for line in lines]
    lines = [line.encode() if isinstance(line, str) else line for line in lines]
    turns = read_lines(lines, reception or Reception(), NEVER)
    return [(turn.speaker, turn.text) for turn in turns]


def open_stream(silence, *lines):
    """The stream never ends, so whatever comes out has not waited for more."""
    arrivals = queue.Queue()
    for line in lines:
        arrivals.put(line.encode())
    return (turn.text for turn in read_lines(iter(arrivals.get, None), Reception(), silence))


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


@pytest.mark.parametrize(
    "bad",
    [b"a\0b", b"\0", b"\x81\x9d", b"Up \x81\x9d.", b'{"text": ', b"x" * 2 * MAX_LINE_BYTES],
    ids=lambda bad: repr(bad[:12]),
)
def test_a_bad_line_is_skipped_and_counted(bad):
    lines, reception = ["ANA: One.", bad, "Two.", bad], Reception()
    assert said(lines, reception) == [("ANA", "One."), ("ANA", "Two.")]
    assert reception.skipped == 2


def test_a_skipped_line_neither_joins_two_sentences_nor_lends_its_words_to_another_speaker():
    lines = ["ANA: We did", b"not. BRAM: You \x81\x9d", "raise taxes."]
    assert said(lines) == [("ANA", "We did"), (None, "raise taxes.")]


def test_padding_with_nuls_costs_no_words():
    assert said([b"\0\0\0ANA: Rents rose.\0"]) == [("ANA", "Rents rose.")]


def test_a_direction_in_braces_is_no_json(read):
    lines = ["ANA: One.", "{inaudible} rents rose.", "{crosstalk 01:23} BRAM: No.", "{applause}"]
    reception = Reception()
    spoken = said([*lines, r"{\an8}Yes."], reception)
    assert " ".join(text for _, text in spoken) == "One. rents rose. No. Yes."
    assert (spoken[-1][0], reception.skipped) == ("BRAM", 0)
    assert read("{inaudible} Rents rose.") == [(None, None, "Rents rose.")]


def test_a_time_in_a_direction_makes_no_heading():
    lines = ["ANA: Well.", "Mr. Tull, please. [crosstalk 00:22:41]"]
    assert said(lines) == [("ANA", "Well."), ("ANA", "Mr. Tull, please.")]
