"""One fictional exchange, as each publisher and program writes it."""

import io
import json
import zipfile

import openpyxl
import pytest

ONE, TWO, THREE = "Good evening to you all.", "Rents rose by 9 percent.", "That is not true."
ANA, BRAM = "Ana Oskett", "Bram Tull"

TEXTS = {
    "presidency project": f"""Debate in Avenmark
October 8, 2026

PARTICIPANTS:
Governor Ana Oskett (D) and
Senator Bram Tull (R)

MODERATOR:
Cleo Farraday (Avenmark News)

OSKETT: {ONE} [applause]

{TWO}

TULL: {THREE}

NOTE: The debate began at 9 p.m.""",
    "commission": f"""SPEAKERS: GOV. ANA OSKETT, D-AVE.

SEN. BRAM TULL

[*] OSKETT: {ONE}

(APPLAUSE)

{TWO}

TULL: {THREE}

END""",
    "cnn": f"""Aired October 8, 2026 - 21:00   ET
THIS IS A RUSH TRANSCRIPT. THIS COPY MAY NOT BE IN ITS FINAL FORM.
[00:00:05] GOV. ANA OSKETT (D-AV), CANDIDATE FOR U.S. SENATE: {ONE}
[00:00:07]
{TWO}
(COMMERCIAL BREAK)
TULL: {THREE}""",
    "rev": f"{ANA}: (00:05)\n{ONE}\n\n(00:07)\n{TWO}\n\nPart 2\n{BRAM}: (00:09)\n{THREE}",
    "newer rev": f"{ANA} (00:05):\n{ONE} {TWO}\n\n{BRAM} (\n00:09\n):\n{THREE}",
    "otter": f"""SUMMARY KEYWORDS
rents, percent

SPEAKERS
{ANA}, {BRAM}

{ANA}  0:05
{ONE} {TWO}

{BRAM}  0:09
{THREE}

Transcribed by https://otter.example""",
    "html": f"""<!DOCTYPE html><html><head><title>A debate</title><script>var a = "X: y";</script>
<body><nav><p>Home</p></nav><div><h1>A debate</h1><div><p><b>OSKETT:</b> Good evening
to you all.</p><p>Rents&nbsp;rose by 9 <i>percent</i>.<br><br>TULL: {THREE}</p></div></div>
<footer><p>All rights reserved.</p></footer>""",
    "zoom": f"WEBVTT\n\n1\n00:00:05.000 --> 00:00:07.000\n{ANA}: {ONE} Rents rose\n\n"
    f"2\n00:00:07.000 --> 00:00:09.000\n{ANA}: by 9 percent.\n\n"
    f"3\n00:00:09.000 --> 00:00:11.000\n{BRAM}: {THREE}\n",
    "teams": "WEBVTT\n\nNOTE made by a program\n\n"
    f"ab-1/0\n0:0:5.0 --> 0:0:9.0\n<v {ANA}>{ONE}\n{TWO}"
    f"</v>\n\nab-2/0\n0:0:9.0 --> 0:0:11.0\n<v {BRAM}>{THREE}</v>\n",
    "whisperx": json.dumps(
        {
            "segments": [
                {"start": 5, "end": 9, "text": f" {ONE} {TWO}", "speaker": ANA},
                {"start": 9, "end": 11, "text": THREE, "speaker": BRAM},
            ]
        },
        indent=1,
    ),
    "json array": json.dumps(
        [{"Speaker": ANA, "Text": f"{ONE} {TWO}"}, {"Speaker": BRAM, "Text": THREE}]
    ),
}


def is_the_exchange(said):
    assert [text for _, _, text in said] == [ONE, TWO, THREE]
    assert [who.split()[-1].title() for who, _, _ in said] == ["Oskett", "Oskett", "Tull"]
    return said[0][1] in (None, 5)


@pytest.mark.parametrize("form", TEXTS)
def test_text(read, form):
    assert is_the_exchange(read(TEXTS[form]))
    assert is_the_exchange(read(TEXTS[form].replace("\n", "\r\n").encode("utf-16")))


def test_a_word_document(read):
    def paragraph(text, style="Normal"):
        runs = "".join(f"<w:r><w:t>{part}</w:t></w:r>" for part in (text[:9], text[9:]))
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'

    body = "".join(map(paragraph, [f"OSKETT: {ONE}", TWO])) + paragraph("Rents", "Heading1")
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<w:document xmlns:w="{namespace}">{body}{paragraph(f"TULL: {THREE}")}</w:document>'
    with zipfile.ZipFile(content := io.BytesIO(), "w") as package:
        package.writestr("word/document.xml", xml)
    assert is_the_exchange(read(content.getvalue(), "debate.docx"))


def test_a_workbook(read):
    from datetime import time

    book = openpyxl.Workbook()
    rows = [
        ["A debate"],
        [],
        ["Start Time", "Speaker", "Text"],
        [time(0, 0, 5), ANA, f"{ONE} {TWO}"],
    ]
    for row in [*rows, [time(0, 0, 9), BRAM, THREE]]:
        book.active.append(row)
    book.save(content := io.BytesIO())
    assert is_the_exchange(read(content.getvalue(), "debate.xlsx"))


def test_older_debates_end_a_label_with_a_full_stop(read):
    lines = 2 * ["Mr. Farraday. You have two minutes.", "The President. Thank you, Mr. Farraday."]
    said = read("\n\n".join(lines))
    assert [text for _, _, text in said] == 2 * [
        "You have two minutes.",
        "Thank you, Mr. Farraday.",
    ]
    assert len({who for who, _, _ in said}) == 2


@pytest.mark.parametrize(
    "panel",
    [
        "Transcript\n0:05\nGood evening to you all. Rents\n1:07\nrose by 9 percent.",
        "0:05\n5 seconds\nGood evening to you all. Rents\n1:07\n1 minute, 7 seconds\n"
        "rose by 9 percent.",
        "0:05 Good evening to you all. Rents\n1:07 rose by 9 percent.",
        "start\tend\ttext\n5000\t7000\tGood evening to you all. Rents\n"
        "7000\t9000\trose by 9 percent.",
        "[00:05.000 --> 00:07.000]  Good evening to you all. Rents\n"
        "[00:07.000 --> 00:09.000] rose by 9 percent.",
    ],
)
def test_timed_fragments_with_no_speakers(read, panel):
    assert read(panel) == [(None, 5, ONE), (None, 5, TWO)]


def test_prose(read):
    assert read(f"{ONE} Rents rose\nby 9 percent.\n\nNo. It is No. 1 in the state.") == [
        (None, None, text) for text in (ONE, TWO, "No.", "It is No. 1 in the state.")
    ]


def srt(*cues):
    timing = "{0}\n00:00:{0:02},000 --> 00:00:{1:02},000\n{2}\n"
    return "\n".join(timing.format(at, at + 1, cue) for at, cue in enumerate(cues, 1))


def test_after_chevrons_with_no_name_the_speaker_is_unknown(read):
    cues = (
        ">> OSKETT: RENTS ROSE",
        "<i>9%.</i> &gt;&gt; HERE IS THE TRUTH: NO.",
        "♪ LA LA ♪\n[LOUD\nCHEERS]",
    )
    assert read(srt(*cues)) == [
        ("OSKETT", 1, "RENTS ROSE 9%."),
        (None, 2, "HERE IS THE TRUTH: NO."),
    ]


def test_rolling_captions_give_each_line_once(read):
    cues = "WE SPENT", "WE SPENT\n2", "2\nBILLION.", "BILLION.", "BILLION.\nBILLION."
    assert [text for _, _, text in read(srt(*cues))] == ["WE SPENT 2 BILLION.", "BILLION."]


def words(text, **keys):
    return [
        {keys.get("word", "word"): word, "start": keys["unit"] * at, "end": keys["unit"] * (at + 1)}
        | {"speaker": keys["speakers"][at > 10]}
        for at, word in enumerate(text.split())
    ]


def test_recognisers_give_the_same_sentences_though_they_change_speaker_a_word_late(read):
    text = f"{ONE} {TWO} {THREE}"
    deepgram = words(text, word="punctuated_word", unit=1, speakers=[0, 1])
    assemblyai = words(text, word="text", unit=1000, speakers=["0", "1"])
    items = []
    for word in deepgram:
        said, times = word["punctuated_word"], {"start_time": str(word["start"])}
        speaker = {"speaker_label": f"Speaker {word['speaker']}"}
        items.append({"alternatives": [{"content": said.rstrip(".")}]} | times | speaker)
        items += [{"type": "punctuation", "alternatives": [{"content": "."}]}] * said.endswith(".")
    for document in (
        {"results": {"channels": [{"alternatives": [{"transcript": text, "words": deepgram}]}]}},
        {"text": text, "words": assemblyai, "utterances": None},
        {"results": {"items": items}},
    ):
        assert read(json.dumps(document)) == [
            ("Speaker 0", 0, ONE),
            ("Speaker 0", 5, TWO),
            ("Speaker 1", 10, THREE),
        ]


def test_unpunctuated_speech_is_split_and_a_number_stays_with_its_claim(read):
    said = ["good evening everybody", "we added 240 000 factory jobs last year", "what did he do"]
    assert [text for _, _, text in read(" ".join(said))] == said
    paused = [("we cut taxes by", 0), ("14", 3), ("percent", 6), ("children are doing better", 9)]
    segments = [{"text": text, "start": start, "end": start + 1} for text, start in paused]
    assert [text for _, _, text in read(json.dumps({"segments": segments}))] == [
        "we cut taxes by 14 percent",
        "children are doing better",
    ]


@pytest.mark.parametrize(
    "phrase", ["Crime is up 40 percent.", "crime is up 40 percent", "No. Crime rose."]
)
def test_a_stuck_recogniser_makes_one_claim(read, phrase):
    ending = "We will fix it." if "." in phrase else "we will fix it"
    segments = [{"text": text} for text in [*[phrase] * 40, ending]]
    said = [text for _, _, text in read(json.dumps({"segments": segments}))]
    assert sum("crime" in text.lower() for text in said) == 1
    assert said[-1].endswith(ending)


def test_almost_no_speech_gets_a_warning(read, caplog):
    read(srt("NEWS CHANNEL"))
    assert "almost no speech" in caplog.text
