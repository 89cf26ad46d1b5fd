"""What `eval` prints: our figures beside a trivial baseline and the published ones."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

import numpy as np

from debate_monitor.models.archive.index import FEATURES, Index
from debate_monitor.models.datasets import debates, links, politihop
from debate_monitor.models.datasets.debates import Transcript
from debate_monitor.models.evaluation import retrieval
from debate_monitor.models.evaluation.metrics import average_precision, politihop_measures
from debate_monitor.models.matching.gate import Gate
from debate_monitor.models.matching.inference import inference
from debate_monitor.models.matching.search import shipped_ranker
from debate_monitor.models.packing import Case
from debate_monitor.models.progress import track
from debate_monitor.models.runtime import WEIGHTS, Device, fitted
from debate_monitor.models.sentence_model import SentenceModel, embedder
from debate_monitor.models.verifier import EVIDENCE_SENTENCES, Confidence, Reader
from debate_monitor.models.worthiness import Worthiness

_BEST_OF_THE_LAB = {"2018": "0.181", "2019": "0.182"}
# Ostrowski et al. (2021): Transformer-XH on BERT-base, trained on LIAR-PLUS and then PolitiHop.
_PAPER = {
    "Label F1": "57.3",
    "Accuracy": "80.5",
    "Evidence F1": "47.2",
    "Evidence precision": "54.5",
    "FEVER, last chain": "24.5",
}


def worthiness(device: Device) -> str:
    score = Worthiness(device)

    def mean_precision(transcripts: list[Transcript], rank: Callable[[list[str]], object]) -> str:
        precisions = (
            average_precision(
                [line.worthy for line in t.lines], np.asarray(rank([line.text for line in t.lines]))
            )
            for t in transcripts
        )
        return f"{fmean(precisions):.3f}"

    rows = {
        f"CheckThat! {year}": [
            mean_precision(transcripts, score),
            mean_precision(transcripts, lambda texts: list(map(len, texts))),
            _BEST_OF_THE_LAB.get(year, ""),
        ]
        for year, transcripts in debates.held_out().items()
    }
    return _table(["Check-worthiness, MAP", "Ours", "Longest first", "The lab's best run"], rows)


def verifier(device: Device) -> str:
    read, confidence = Reader(device), Confidence.load()
    claims = politihop.claims("test")
    readings = [
        read(Case(claim.text, claim.speaker, claim.sentences))
        for claim in track(claims, "Reading PolitiHop", len(claims))
    ]
    ours = politihop_measures(claims, [r.label for r in readings], [r.evidence for r in readings])
    last_six = [range(len(claim.sentences))[-EVIDENCE_SENTENCES:] for claim in claims]
    baseline = politihop_measures(claims, ["false"] * len(claims), last_six)
    rows = {n: [f"{ours[n]:.1f}", f"{baseline[n]:.1f}", _PAPER.get(n, "")] for n in ours}
    shown = [
        reading.label == claim.label
        for claim, reading in zip(claims, readings, strict=True)
        if confidence.is_enough(reading)
    ]
    return (
        _table(["PolitiHop test set", "Ours", "Always false, last six", "The paper"], rows)
        + f"\n\nConfident enough to show: {len(shown)} of {len(claims)}. Right: {sum(shown)}."
    )


def matcher(device: Device) -> str:
    embed = embedder(device)
    index = Index(retrieval.public_archive(), embed)
    rankers = np.array([shipped_ranker(), *np.eye(len(FEATURES))[:2]], np.float32)
    searches = {}
    for name, hindsight in (("Whole archive", True), ("Earlier articles only", False)):
        scores = [
            [retrieval.precision_at_depth(ranked, right) for ranked in rankers @ features]
            for features, right in retrieval.searches("Dev", index, embed, hindsight)
        ]
        searches[name] = [str(len(scores)), *(f"{score:.3f}" for score in np.mean(scores, axis=0))]

    baselines = ["BM25 on claims", "BM25 on articles"]
    decided = _assisting_decisions(embed, device)
    answers = ["same", "related", "nothing"]
    counts = {label: [str(given.count(a)) for a in answers] for label, given in decided.items()}
    return "\n\n".join(
        [
            _table(["CheckThat! 2B dev, MAP@5", "Sentences", "Ours", *baselines], searches),
            _table(["Assisting set, pairs", *answers], counts),
        ]
    )


def _assisting_decisions(embed: SentenceModel, device: Device) -> dict[str, list[str]]:
    """One threshold is fitted on this set, so each event is judged with that of the others."""
    labelled = links.assisting()
    pairs = list(zip(labelled, retrieval.gate_pairs(labelled, embed), strict=True))
    numbers, infer = fitted(WEIGHTS / "matcher.toml"), inference(device)
    decided: dict[str, list[str]] = {"helps": [], "unrelated": []}
    for event in sorted({item.spoken.transcript for item in labelled}):
        helpful = [p for i, p in pairs if i.label == "helps" and i.spoken.transcript != event]
        threshold = retrieval.related_threshold(Gate(infer, numbers), helpful)
        gate = Gate(infer, numbers | {"thresholds": numbers["thresholds"] | {"related": threshold}})
        for item, pair in pairs:
            if item.spoken.transcript == event:
                match = gate.judge(pair, item.spoken.day)
                decided[item.label].append(match.relation if match else "nothing")
    return decided


def _table(header: Sequence[str], rows: Mapping[str, Sequence[str]]) -> str:
    """In Markdown, padded to read as plain text too."""
    lines = [header, *([name, *cells] for name, cells in rows.items())]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


REPORTS = {"worthiness": worthiness, "matcher": matcher, "verifier": verifier}
