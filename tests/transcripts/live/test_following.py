"""A real file, written as captioners and editors write one, and followed on a clock of our own."""

import json
import os
import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from debate_monitor import demo
from models.debate import Debate
from records.errors import BadInput
from records.origins import REMOVED
from streams.feeding import records
from transcripts.live import listening
from transcripts.live.following import Follower
from transcripts.live.ledger import Ledger
from transcripts.live.lines import MAX_LINE_BYTES, FollowedFile
from transcripts.turns import Turn

FIVE = [
    "ANA: We added 240,000 factory jobs last year.",
    "BRAM: That is not so.",
    "ANA: Rents fell by 3 percent in the capital.",
    "BRAM: Crime has doubled since she took office.",
    "ANA: Thank you.",
]
OTHERS = ["BRAM: The tunnel is two years late.", "ANA: Our schools rank first in the nation."]


class Captions:
    """The event is what the score stage makes of all that was sent. It would raise on a clash."""

    def __init__(self, path, lines=()):
        self.path, self.sent, self.now, self.debate = path, [], 0.0, Debate()
        self.file = None
        self.write(lines)
        self.start()

    def start(self):
        self.stop()
        self.file, self.reception = FollowedFile(self.path), listening.Reception()
        self.follower = Follower(self.file, Ledger("cap.txt", self.sent), self.reception)

    def stop(self):
        if self.file:
            self.file.close()
        self.file = None

    def write(self, lines, mode="w"):
        with self.path.open(mode, encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)

    def append(self, lines):
        self.write(lines, "a")

    def rename_over(self, lines):
        (draft := self.path.with_suffix(".new")).write_text("".join(f"{n}\n" for n in lines))
        draft.replace(self.path)

    def rotate(self, lines):
        self.path.replace(self.path.with_suffix(".old"))
        self.write(lines)

    def wait(self, seconds=15):
        """Returns what was sent meanwhile."""
        before, end = len(self.sent), self.now + seconds
        while self.file and self.now < end:
            self.now += 0.25
            self.sent += self.follower.poll(self.now)
        for sentence in records(self.sent[before:], "night"):
            self.debate.note(sentence)
        return [(t.id.removeprefix("cap.txt-"), t.revision, t.text) for t in self.sent[before:]]

    @property
    def event(self):
        return [f"{s.speaker}: {s.text}" for s in self.debate.said if s.text != REMOVED]


@pytest.fixture
def captions(tmp_path):
    captions = Captions(tmp_path / "cap.txt", FIVE)
    assert [id_ for id_, _, _ in captions.wait(1)] == ["0001", "0002", "0003", "0004", "0005"]
    yield captions
    captions.stop()


@pytest.fixture(params=["write", "rename_over", "while down"])
def save(request, captions):
    def while_down(lines):
        captions.stop()
        captions.write(lines)
        captions.start()

    return getattr(captions, request.param, while_down)


def test_saving_again_sends_only_the_new_line(captions, save):
    for count in (0, 1, 2):
        save(FIVE + OTHERS[:count])
        assert len(captions.wait()) == min(count, 1)
    assert captions.event == FIVE + OTHERS


@pytest.mark.parametrize("at", range(5))
@pytest.mark.parametrize("edit", [lambda text: f"I doubt {text}", lambda _: "Quite unlike it."])
def test_an_edited_line_is_a_correction_and_so_is_undoing_it(captions, save, at, edit):
    speaker, text = FIVE[at].split(": ")
    save([*FIVE[:at], f"{speaker}: {edit(text)}", *FIVE[at + 1 :]])
    assert captions.wait() == [(f"000{at + 1}", 1, edit(text))]
    save(FIVE)
    assert captions.wait() == [(f"000{at + 1}", 2, text)]


def test_a_new_label_corrects_the_speaker(captions, save):
    save(lines := [line.replace("BRAM", "CARL") for line in FIVE])
    assert [(id_, revision) for id_, revision, _ in captions.wait()] == [("0002", 1), ("0004", 1)]
    assert captions.event == lines


def test_an_edit_far_from_the_end_that_keeps_the_length_and_the_time(captions):
    captions.append(f"BRAM: I have counted {n} potholes on road {n + 1}." for n in range(300))
    captions.wait(1)
    before = captions.path.stat()
    with captions.path.open("r+b") as file:
        file.write(b"ANA: We added 1")
    os.utime(captions.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert captions.wait(2) == [("0001", 1, "We added 140,000 factory jobs last year.")]


def test_the_only_line_is_edited_and_has_no_line_end(tmp_path):
    captions = Captions(tmp_path / "cap.txt")
    for revision, line in enumerate([FIVE[0], FIVE[0].replace("240", "140")]):
        captions.path.write_text(line)
        assert captions.wait() == [("0001", revision, line.removeprefix("ANA: "))]


@pytest.mark.parametrize("edited", [False, True])
def test_a_rewrite_that_is_caught_at_any_byte_changes_nothing_else(captions, edited):
    text = "".join(f"{line}\n" for line in FIVE)
    sent = []
    for cut in range(0, len(text), 3):
        wanted = text.replace("240", f"{100 + cut}") if edited else text
        for part in (wanted[:cut], wanted):
            captions.path.write_text(part)
            sent += captions.wait(4)
        assert captions.event == wanted.splitlines()
    assert {id_ for id_, _, _ in sent} == ({"0001"} if edited else set())


def test_a_long_file_that_stays_cut_short_loses_nothing(captions):
    more = [f"BRAM: I have counted {n} potholes on road {n + 1}." for n in range(60)]
    captions.append(more)
    captions.wait(1)
    captions.write(FIVE + more[:20])
    assert captions.wait(60) == []
    captions.append(more[20:] + OTHERS)
    assert len(captions.wait()) == 2


@pytest.mark.parametrize("at", [1, 3, 4])
def test_a_deleted_line_is_withdrawn(captions, save, at):
    save(lines := FIVE[:at] + FIVE[at + 1 :])
    assert captions.wait() == [(f"000{at + 1}", 1, REMOVED)]
    save(lines + OTHERS)
    assert [id_ for id_, _, _ in captions.wait()] == ["0006", "0007"]


@pytest.mark.parametrize("at", [1, 4])
def test_a_deletion_can_be_undone(captions, at):
    for lines in (FIVE[:at] + FIVE[at + 1 :], FIVE):
        captions.write(lines)
        captions.wait()
        assert captions.event == lines


@pytest.mark.parametrize("at", [0, 2])
def test_an_inserted_line_is_new_once_and_can_be_corrected(captions, save, at):
    save([*FIVE[:at], OTHERS[0], *FIVE[at:]])
    assert captions.wait() == [(f"000{at}.1", 0, "The tunnel is two years late.")]
    save([*FIVE[:at], OTHERS[1], OTHERS[0].replace("two", "six"), *FIVE[at:]])
    assert [sent[:2] for sent in captions.wait()] == [(f"000{at}.0", 0), (f"000{at}.1", 1)]
    captions.start()
    assert captions.wait() == []


def test_lines_that_change_places_are_there_once(captions, save):
    save([FIVE[1], FIVE[0], *FIVE[2:]])
    captions.wait()
    assert sorted(captions.event) == sorted(FIVE)


def test_a_file_that_keeps_only_its_latest_lines_loses_and_repeats_nothing(tmp_path):
    lines = [f"{line}" for n in range(9) for line in (f"ANA: We paved road {n} and", f"lane {n}.")]
    captions = Captions(tmp_path / "cap.txt")
    for end in range(1, len(lines) + 1):
        captions.rename_over(lines[max(0, end - 5) : end])
        if end == 14:
            captions.start()
        captions.wait(1)
    captions.wait()
    assert captions.event == [f"ANA: We paved road {n} and lane {n}." for n in range(9)]


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_file_of_two_rolling_lines(tmp_path, end):
    captions = Captions(tmp_path / "cap.txt")
    for pair in pairwise(["ANA: We added", "240,000 factory", "jobs and", "cut taxes."]):
        captions.path.write_text("\n".join(pair) + end)
        captions.wait(1)
    captions.wait()
    assert captions.event == ["ANA: We added 240,000 factory jobs and cut taxes."]


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_file_that_holds_only_the_caption_on_screen(tmp_path, end):
    captions = Captions(tmp_path / "cap.txt")
    for caption in ["ANA: We added", "240,000 factory", "jobs.", *FIVE[1:4]]:
        captions.path.write_text(caption + end)
        captions.wait(1)
    assert captions.event[:3] == ["ANA: We added 240,000 factory jobs.", *FIVE[1:3]]
    captions.wait()
    assert captions.event[3:] == [FIVE[3]]


@pytest.mark.parametrize("shared", [*FIVE, FIVE[0].replace("ANA", "BRAM")])
@pytest.mark.parametrize("at", [0, 1])
def test_a_second_file_of_the_same_name_is_all_new(captions, save, shared, at):
    save(second := [*OTHERS[:at], shared, *OTHERS[at:]])
    captions.wait()
    assert captions.event == FIVE + second
    captions.start()
    assert captions.wait() == []


def test_sentences_of_one_pattern_in_a_second_file_correct_nothing(tmp_path):
    lines = [f"ANA: This is sentence number {n} of the night." for n in range(12)]
    captions = Captions(tmp_path / "cap.txt", lines[:5])
    captions.wait()
    captions.rotate(lines[5:])
    captions.wait()
    assert captions.event == lines


def test_short_sentences_at_the_top_survive_a_rotation_and_a_restart(captions):
    captions.rotate(second := ["BRAM: Yes.", "ANA: No.", *OTHERS])
    captions.wait()
    captions.start()
    assert (captions.wait(), captions.event) == ([], FIVE + second)


def test_an_earlier_file_that_comes_back_is_known(captions, save):
    for lines in (OTHERS, FIVE):
        save(lines)
        captions.wait()
    assert captions.event == FIVE + OTHERS


def test_the_last_words_of_a_rotated_file_are_kept(captions):
    with captions.path.open("a") as file:
        file.write("BRAM: And one more\nthing")
    captions.rotate(OTHERS)
    captions.wait()
    assert captions.event == [*FIVE, "BRAM: And one more thing", *OTHERS]


def test_time_goes_on_through_a_rotation(tmp_path):
    captions = Captions(tmp_path / "cap.txt", ["[10:00] ANA: Rents rose by 9 percent."])
    captions.wait()
    captions.rotate(["[00:05] BRAM: Wages fell."])
    captions.wait()
    assert [turn.start for turn in captions.sent] == [600, 605]


def test_a_file_that_is_gone_is_a_fault_until_it_is_back(captions):
    captions.path.unlink()
    captions.wait(2)
    assert "is gone" in captions.reception.fault
    captions.write(FIVE + OTHERS)
    assert (len(captions.wait()), captions.reception.fault) == (2, None)


def test_utf_16_is_a_fault_that_changes_nothing(captions):
    captions.path.write_text("\n".join(FIVE), encoding="utf-16")
    assert (captions.wait(), "UTF-16" in captions.reception.fault) == ([], True)
    with pytest.raises(BadInput, match="UTF-16"):
        FollowedFile(captions.path)
    captions.write(FIVE + OTHERS)
    assert (len(captions.wait()), captions.reception.fault) == (2, None)


def test_bad_lines_count_once_however_often_they_are_read(captions):
    for part in (b"a\0b\r", b"\n\x81\x9d\n" + b"x" * 2 * MAX_LINE_BYTES, b"\nCaf\xc3", b"\xa9.\n"):
        with captions.path.open("ab") as file:
            file.write(part)
        captions.wait(1)
    captions.path.write_bytes(captions.path.read_bytes().replace(b"240", b"140"))
    assert len(captions.wait()) == 1
    assert (captions.event[-1], captions.reception.skipped) == ("ANA: Café.", 3)
    captions.start()
    assert (captions.wait(), captions.reception.skipped) == ([], 3)


def test_a_long_file_is_not_read_again_for_a_change_near_its_end(captions, monkeypatch):
    lines = FIVE + [f"BRAM: I have counted {n} potholes on road {n + 1}." for n in range(850)]
    captions.write(lines)
    captions.wait(1)
    read, decoded = [], listening.decoded
    monkeypatch.setattr(listening, "decoded", lambda line: read.append(line) or decoded(line))
    captions.rename_over(lines + OTHERS)
    assert (len(captions.wait()), len(read)) == (2, 2)
    captions.rename_over([*lines, OTHERS[0].replace("two", "six"), OTHERS[1]])
    assert (len(captions.wait()), len(read) < 100) == (1, True)


def test_an_edited_record_keeps_its_own_id(captions, save):
    def lines(figure):
        texts = [f"We added {figure} jobs. It is so.", "Rents fell by 3 percent.", "Thank you."]
        return [json.dumps({"id": f"own-{n}", "text": text}) for n, text in enumerate(texts)]

    save(lines(240))
    assert len(captions.wait()) == 3
    for revision, figure in enumerate([140, 40], 1):
        save(lines(figure))
        assert captions.wait() == [("own-0", revision, f"We added {figure} jobs. It is so.")]


def test_where_a_broker_may_have_forgotten_ids_come_from_the_words():
    def ids(lines):
        turns = [Turn(*line.split(": ")[:1], None, line.split(": ")[1]) for line in lines]
        return [turn.id for turn in Ledger("cap.txt", [], complete=False).revise(turns)]

    assert ids(FIVE) == ids(FIVE + OTHERS)[:5]
    assert not set(ids(FIVE)) & {*ids(OTHERS), "cap.txt-0001"}


def test_what_the_broker_has_forgotten_of_a_file_is_not_sent_again(captions):
    del captions.sent[:2]
    captions.start()
    captions.append(OTHERS)
    assert [id_ for id_, _, _ in captions.wait()] == ["0006", "0007"]


WORDS = st.lists(st.sampled_from("Rents rose. by 9 we the Mr. Tull, no? jobs".split()), max_size=60)
CUTS = st.lists(st.integers(0, 99))


def chopped(words, cuts):
    edges = sorted({0, len(words), *(cut % (len(words) + 1) for cut in cuts)})
    return [Turn(None, None, " ".join(words[start:end])) for start, end in pairwise(edges)]


@given(WORDS, st.integers(0, 60), CUTS, CUTS)
def test_a_restart_neither_loses_nor_repeats_a_word_however_it_is_cut(words, stop, first, second):
    sent = Ledger("cap.txt", []).revise(chopped(words[:stop], first))
    sent += Ledger("cap.txt", sent).revise(chopped(words, second))
    assert " ".join(turn.text for turn in sent).split() == words


@pytest.mark.parametrize("seed", range(40))
def test_the_event_ends_equal_to_the_speech_that_was_written(tmp_path, seed):
    """In order and once. Each sentence keeps one id, and only an edit raises its revision."""
    chance = random.Random(seed)
    texts = [turn.text for turn in demo.turns() if len(turn.text.split()) > 6]
    chance.shuffle(texts)
    earlier, lines, edits = [], [], 0

    def speech(count):
        """A file opens with words of its own. Short sentences and long ones do come again."""
        said = [texts.pop()]
        for _ in range(count - 1):
            again = [line.split(": ", 1)[1] for line in earlier[-1:]]
            said.append(chance.choice([texts.pop(), "Thank you.", "No.", *again]))
        return [f"{chance.choice(['ANA', 'BRAM'])}: {text}" for text in said]

    def in_halves(lines):
        text = "".join(f"{line}\n" for line in lines)
        captions.path.write_text(text[: chance.randrange(len(text))])
        captions.wait(chance.choice([0.25, 1, 3]))
        captions.path.write_text(text)

    captions = Captions(tmp_path / "cap.txt", lines := speech(4))
    captions.wait()
    for _ in range(25):
        if down := chance.random() < 0.25:
            captions.stop()
        step = chance.choice(["append", "append", "rewrite", "edit", "edit", "rotate"])
        if step == "append":
            captions.append(more := speech(chance.randint(1, 3)))
            lines += more
        elif step == "rotate":
            earlier, lines = earlier + lines, []
            lines = speech(4)
            chance.choice([captions.rotate, captions.write])(lines)
        else:
            if step == "edit":
                words = lines[at := chance.randrange(len(lines))].split()
                words.insert(chance.randrange(2, len(words) + 1) - 1, f"Edit{(edits := edits + 1)}")
                lines[at] = " ".join(words)
            lines += speech(1) if chance.random() < 0.5 else []
            chance.choice([captions.write, captions.rename_over, in_halves])(lines)
        if down:
            captions.start()
        captions.wait()
        assert captions.event == earlier + lines
    assert len(captions.sent) == len(earlier + lines) + edits
    captions.stop()
