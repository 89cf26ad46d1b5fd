"""Trains the tagger and the fact-or-opinion classifier behind the INL label."""

import logging
import random
import re
import warnings
import zipfile
from pathlib import Path

import numpy as np
import spacy
from safetensors.numpy import save_file
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import fix_random_seed

from models.datasets import debates, sources
from models.inl.factuality import tag_shares
from models.inl.tagger import Tagger
from records.errors import Unavailable
from transcripts.text import words

log = logging.getLogger(__name__)

TEACHER = "en_core_web_sm"
EPOCHS = 4
_TAGGER = {
    "@architectures": "spacy.Tagger.v2",
    "tok2vec": {
        "@architectures": "spacy.HashEmbedCNN.v2",
        "width": 64,
        "depth": 2,
        "embed_size": 3000,
        "window_size": 1,
        "maxout_pieces": 3,
        "subword_features": True,
        "pretrained_vectors": None,
    },
}


def train_tagger(weights: Path) -> None:
    """Teach a small tagger, which reads lower case, the tags that spaCy's model gives."""
    try:
        teacher = spacy.load(TEACHER, enable=["tok2vec", "tagger"])
    except OSError as error:
        raise Unavailable(
            f"The tagger learns from {TEACHER}. Install it: python -m spacy download {TEACHER}"
        ) from error
    fix_random_seed(0)
    shuffler = random.Random(0)
    student = spacy.blank("en")
    student.add_pipe("tagger", config={"model": _TAGGER})

    def example(taught: Doc) -> Example:
        unpunctuated = shuffler.random() < 0.2
        tokens = [token for token in taught if not (unpunctuated and token.is_punct)] or [*taught]
        lower = [token.lower_ for token in tokens]
        answer = Doc(student.vocab, lower, tags=[token.tag_ for token in tokens])
        return Example(Doc(student.vocab, lower), answer)

    transcripts = debates.outlets().training + debates.claimbuster().training[-8:]
    texts = [line.text for transcript in transcripts for line in transcript.lines]
    texts = sorted({*texts, *_facts()[:3000], *_opinions()[:2000]} - {""})
    shuffler.shuffle(texts)
    examples = [example(taught) for taught in teacher.pipe(texts)]
    held_out, examples = examples[:1000], examples[1000:]
    optimiser = student.initialize(lambda: examples)
    for epoch in range(EPOCHS):
        optimiser.learn_rate = 0.004 / 2**epoch
        shuffler.shuffle(examples)
        for batch in spacy.util.minibatch(examples, 64):
            student.update(batch, sgd=optimiser, drop=0.05)
        log.info("Tagger agrees with its teacher on %.3f", student.evaluate(held_out)["tag_acc"])
    student.to_disk(weights / "tagger")
    # Of the strings that training saw, only the tags themselves are needed.
    tags = StringStore(student.pipe_labels["tagger"])
    tags.to_disk(weights / "tagger" / "vocab" / "strings.json")


def train_factuality(weights: Path) -> None:
    """The paper's MLP: Wikipedia sentences are facts, and Opinosis sentences are opinions."""
    facts, opinions = _facts(), _opinions()
    each = min(len(facts), len(opinions))
    texts = [" ".join(words(text)) for text in facts[:each] + opinions[:each]]
    shares = tag_shares(Tagger(weights).tag(texts))
    seen, unseen, answers, unseen_answers = train_test_split(
        shares, np.repeat([1, 0], each), test_size=0.1, random_state=0
    )
    network = MLPClassifier((500, 5), solver="lbfgs", alpha=1.0, max_iter=200, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(seen, answers)
    log.info(
        "Fact or opinion: %.3f right on unseen sentences", network.score(unseen, unseen_answers)
    )
    tensors = {f"weight.{at}": weight for at, weight in enumerate(network.coefs_)}
    tensors |= {f"bias.{at}": bias for at, bias in enumerate(network.intercepts_)}
    contiguous = {name: np.ascontiguousarray(t, np.float32) for name, t in tensors.items()}
    save_file(contiguous, weights / "factuality.safetensors")


def _facts() -> list[str]:
    table = sources.file("google-research-datasets/wiki-split", "*").read_text(encoding="utf-8")
    return _tidy([row.split("\t")[0] for row in table.split("\n")])


def _opinions() -> list[str]:
    with zipfile.ZipFile(sources.file("kavgan/opinosis-summarization", "*")) as bundle:
        topics = sorted(name for name in bundle.namelist() if name.endswith(".txt.data"))
        return _tidy(
            [row for name in topics for row in bundle.read(name).decode("cp1252").split("\n")]
        )


def _tidy(rows: list[str]) -> list[str]:
    """Undo each set's own tokenisation, and shuffle."""
    spaced = (" ".join(row.replace("''", " ").split()) for row in rows)
    texts = sorted({re.sub(r" (?=[,.;:!?)]|'s\b|n't\b)", "", row) for row in spaced} - {""})
    random.Random(0).shuffle(texts)
    return texts
