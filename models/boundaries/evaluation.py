"""The splitting of unpunctuated speech, on test debates with their marks and capitals removed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from pathlib import Path

from models.datasets import debates
from models.datasets.debates import Line
from models.evaluation.tables import table, with_intervals
from models.runtime.serving import Device
from transcripts.boundaries import BoundaryModel
from transcripts.splitting import sentence_ends
from transcripts.text import unpunctuated

_USUAL_WORDS = 14

type Counts = tuple[int, int, int]


def report(_: Device, weights: Path) -> Iterator[str]:
    """No pauses are known here. The end of a transcript's last sentence is not counted."""
    model = BoundaryModel(weights)

    def counts(turns: Sequence[Sequence[Line]], fixed: bool) -> Counts:
        right, found, at = set[int](), set[int](), 0
        for turn in turns:
            sentences = [unpunctuated(line.text).split() for line in turn]
            words = [word for sentence in sentences for word in sentence]
            ends = (
                range(_USUAL_WORDS, len(words), _USUAL_WORDS)
                if fixed or not words
                else sentence_ends(words, [0.0] * len(words), False, model.predict)
            )
            right |= {at + end for end in accumulate(map(len, sentences))}
            found |= {at + end for end in (*ends, len(words))}
            at += len(words)
        return len(right & found) - 1, len(found) - 1, len(right) - 1

    def measure(some: Sequence[Counts]) -> dict[str, float]:
        hits, found, right = map(sum, zip(*some, strict=True))
        return {"F1": 2 * hits / (found + right), "Precision": hits / found, "Recall": hits / right}

    tested = [t.spoken for t in debates.distinct(debates.all_held_out())]
    ways = {
        "Speakers known": [
            [[*turn] for _, turn in groupby(t, lambda s: s.speaker)] for t in tested
        ],
        "Words alone": [[lines] for lines in tested],
    }
    rows = {
        name: [
            *with_intervals([counts(turns, False) for turns in split], measure, 3).values(),
            f"{measure([counts(turns, True) for turns in split])['F1']:.3f}",
        ]
        for name, split in ways.items()
    }
    yield table(["Sentence ends", "F1", "Precision", "Recall", "F1, every 14 words"], rows)
