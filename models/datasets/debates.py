"""Transcripts labelled for check-worthiness, split so that no test event reaches training."""

import csv
import random
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

from models.datasets import sources
from transcripts.text import fingerprint, words

_2018 = "YSKartal/political-claims-checkworthiness"
_2019 = "apepa/clef2019-factchecking-task1"
_2020 = "sshaar/clef2020-factchecking-task5"
_CLAIMBUSTER = "matsbratvold/Checkworthiness-Detection-with-Open-Source-LLMs"

FIRST_TEST_DAY = date(2015, 12, 19)
VALIDATION_TRANSCRIPTS = 10
_MISDATED = {"20180916_trump_miami": "20160916", "20182601_trump_world": "20180126"}
_PHRASE_WORDS = 6
_SAME_EVENT_SHARE = 0.15


@dataclass(frozen=True)
class Line:
    speaker: str
    text: str
    worthy: bool
    factual: bool | None = None


@dataclass(frozen=True)
class Transcript:
    name: str
    lines: tuple[Line, ...]

    @property
    def spoken(self) -> list[Line]:
        """Without the lines that stand for applause and the like."""
        return [line for line in self.lines if line.speaker != "SYSTEM"]

    @cached_property
    def phrases(self) -> frozenset[str]:
        spoken = [word for line in self.lines for word in words(line.text)]
        starts = range(len(spoken) - _PHRASE_WORDS + 1)
        return frozenset(" ".join(spoken[at : at + _PHRASE_WORDS]) for at in starts)

    def same_event(self, other: Transcript) -> bool:
        """The sets name and transcribe one event differently, so compare what was said."""
        shortest = min(len(self.phrases), len(other.phrases))
        return len(self.phrases & other.phrases) > _SAME_EVENT_SHARE * shortest


@dataclass(frozen=True)
class Split:
    training: list[Transcript]
    validation: list[Transcript]


@cache
def held_out() -> dict[str, list[Transcript]]:
    """The CheckThat! test sets, by year."""
    return {
        "2018": _read(sources.files(_2018, "*")),
        "2019": _read(sources.files(_2019, "data/test_annotated/*")),
        "2020": _read_zip(sources.file(_2020, "test-input/*")),
    }


def held_out_2023() -> list[Line]:
    """CheckThat! 2023 task 1B: single sentences from the debates of 2020."""
    with sources.file("isyufeng/FactFinders", "*").open(encoding="utf-8", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t")
        return [Line("", row["Text"], row["class_label"] == "Yes") for row in rows]


def training_2018() -> list[Transcript]:
    """The three debates that the INL paper trained on."""
    return _read(sources.files("clef2018-factchecking/clef2018-factchecking", "*"))


def general_election_2016() -> list[Transcript]:
    """Those of its debates that training leaves out."""
    return [t for t in distinct(_reserved()) if date(2016, 9, 20) < day_of(t) < date(2016, 11, 8)]


def day_of(transcript: Transcript) -> date:
    """From its name or, for the 2018 set and ClaimBuster's, that of the same event in another."""
    named = chain([transcript], (t for t in _checkthat_training() if t.same_event(transcript)))
    name = next(t.name for t in named if t.name[:8].isdigit())
    return date.fromisoformat(_MISDATED.get(name, name)[:8])


@cache
def outlets() -> Split:
    """CheckThat! 2019 and 2020 training transcripts. Worthy: a fact-checker picked the line."""
    events: list[Transcript] = []
    for transcript in _without(all_held_out(), _checkthat_training()):
        twin = next((at for at, seen in enumerate(events) if seen.same_event(transcript)), None)
        if twin is None:
            events.append(transcript)
        else:
            events[twin] = _with_picks_of(transcript, events[twin])
    random.Random(0).shuffle(events)
    return Split(events[VALIDATION_TRANSCRIPTS:], events[:VALIDATION_TRANSCRIPTS])


@cache
def claimbuster() -> Split:
    """Presidential debates. Worthy: ClaimBuster's labellers found it factual and important."""
    crowd = _read_claimbuster("*/crowdsourced.csv")
    tested = {debate.name for debate in crowd if any(map(debate.same_event, all_held_out()))}
    ground_truth = [d for d in _read_claimbuster("*/groundtruth.csv") if d.name not in tested]
    return Split(_without(_reserved(), crowd), ground_truth)


def claimbuster_calibration() -> list[Transcript]:
    """The crowd's labels for the validation events, which training leaves out."""
    crowd = _read_claimbuster("*/crowdsourced.csv")
    return [debate for debate in crowd if any(map(debate.same_event, outlets().validation))]


@cache
def claimrank() -> list[Transcript]:
    """For training only. Worthy: at least one of nine outlets checked the line."""
    transcripts = []
    for path in sources.files("pgencheva/claim-rank", "*"):
        rows = [row.split("\t") for row in path.read_text(encoding="utf-8").split("\n")[1:] if row]
        lines = (Line(row[1], row[-1], row[2] != "0") for row in rows)
        transcripts.append(Transcript(path.stem, tuple(lines)))
    return _without(_reserved(), transcripts)


@cache
def by_name() -> dict[str, Transcript]:
    """Every transcript of the 2020 set, which the matching data points into."""
    everything = _read_zip(sources.file(_2020, "data/*")) + held_out()["2020"]
    return {transcript.name: transcript for transcript in everything}


def distinct(transcripts: list[Transcript]) -> list[Transcript]:
    """The first transcript of each event."""
    return [t for at, t in enumerate(transcripts) if not any(map(t.same_event, transcripts[:at]))]


def all_held_out() -> list[Transcript]:
    return [transcript for year in held_out().values() for transcript in year]


def _reserved() -> list[Transcript]:
    return all_held_out() + outlets().validation


@cache
def _checkthat_training() -> list[Transcript]:
    return _read_zip(sources.file(_2020, "data/*")) + _read(sources.files(_2019, "data/training/*"))


def _without(reserved: list[Transcript], transcripts: list[Transcript]) -> list[Transcript]:
    return [kept for kept in transcripts if not any(map(kept.same_event, reserved))]


def _with_picks_of(other: Transcript, transcript: Transcript) -> Transcript:
    picked = {fingerprint(line.text) for line in other.lines if line.worthy}
    lines = (
        Line(line.speaker, line.text, line.worthy or fingerprint(line.text) in picked)
        for line in transcript.lines
    )
    return Transcript(transcript.name, tuple(lines))


def _read(paths: Iterable[Path | zipfile.Path]) -> list[Transcript]:
    transcripts = []
    for path in paths:
        rows = (row.split("\t") for row in path.read_text(encoding="utf-8").split("\n") if row)
        lines = (Line(speaker, text, label.strip() == "1") for _, speaker, text, label in rows)
        transcripts.append(Transcript(path.stem, tuple(lines)))
    return transcripts


def _read_zip(path: Path) -> list[Transcript]:
    with zipfile.ZipFile(path) as bundle:
        names = sorted(name for name in bundle.namelist() if name.endswith(".tsv"))
        return _read(zipfile.Path(bundle, name) for name in names)


def _read_claimbuster(pattern: str) -> list[Transcript]:
    debates = defaultdict(list)
    with sources.file(_CLAIMBUSTER, pattern).open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            verdict = int(row["Verdict"])
            line = Line(row["Speaker"], row["Text"], worthy=verdict > 0, factual=verdict >= 0)
            debates[row["File_id"]].append(line)
    return [Transcript(name, tuple(lines)) for name, lines in debates.items()]
