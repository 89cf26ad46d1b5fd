"""Trains the model that splits unpunctuated speech, on the training debates without their marks."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import torch
from safetensors.torch import load_file
from sklearn.metrics import average_precision_score
from torch import Tensor
from torch.nn import functional

from evidence.article import reasoning
from models.boundaries.network import WIDTH, BoundaryNetwork
from models.datasets import debates
from models.datasets.debates import Transcript
from models.matcher.data import links
from models.runtime.hub import MINILM
from models.training.loop import SEED, fit
from transcripts.boundaries import UNKNOWN, numbered, spelling

EPOCHS = 6
_WORDS, _ENDINGS = 7000, 120
_ROWS, _ROW_WORDS = 24, 96
_HIDDEN_SHARE = 0.03


def train(output: Path, checkpoint: Path, device: str) -> BoundaryNetwork:
    """Also writes the list of the words that the network knows."""
    torch.manual_seed(SEED)
    training = debates.outlets().training + debates.claimbuster().training + debates.claimrank()
    words, marks = _stream(_said(debates.distinct(training)))
    listed = _vocabulary(words)
    spoken, (printed, printed_marks) = len(words), _stream(_printed())
    words, marks = words + printed, torch.cat([marks, printed_marks])
    (output / "boundaries.txt").write_text("\n".join(listed), encoding="utf-8")
    known = {word: number for number, word in enumerate(listed)}
    numbers = torch.from_numpy(numbered(words, known)).to(device)
    network, marks = BoundaryNetwork(_vectors(listed)).to(device), marks.to(device)

    def loss(starts: list[int]) -> Tensor:
        places = torch.tensor(starts)[:, None] + torch.arange(_ROW_WORDS)
        hidden = torch.rand(places.shape, device=device) < _HIDDEN_SHARE
        logits = network(numbers[places].masked_fill(hidden, known[UNKNOWN]))
        return functional.binary_cross_entropy_with_logits(logits, marks[places])

    def validate() -> float:
        unseen, answers = _stream(_said(debates.outlets().validation))
        logits = network(torch.from_numpy(numbered(unseen, known))[None].to(device))
        return float(average_precision_score(answers[:, 0], logits[0, :, 0].cpu()))

    batches = list(_batches(spoken, len(words), random.Random(SEED)))
    fit(network, batches, loss, validate, rate=lambda _: 3e-3, rounds=EPOCHS, checkpoint=checkpoint)
    return network.cpu()


def _said(transcripts: list[Transcript]) -> list[str]:
    return [line.text for transcript in transcripts for line in transcript.spoken]


def _printed() -> list[str]:
    """Articles from before the first test debate, which they therefore cannot quote."""
    texts = [c.text for c in links.articles().values() if c.published < debates.FIRST_TEST_DAY]
    return [sentence for text in texts for sentence in reasoning(text)]


def _stream(sentences: list[str]) -> tuple[list[str], Tensor]:
    """Every word, and whether a sentence or a clause ends with it."""
    words, marks = [], []
    for sentence in sentences:
        said = [word for word in sentence.replace("--", " ").split() if spelling(word)]
        words += said
        marks += [(at == len(said), word.endswith(",")) for at, word in enumerate(said, 1)]
    return words, torch.tensor(marks, dtype=torch.float32)


def _vocabulary(words: list[str]) -> list[str]:
    counts = Counter(map(spelling, words)).most_common()
    endings = Counter("-" + word[-2:] for word, _ in counts[_WORDS:]).most_common(_ENDINGS)
    return [UNKNOWN, *(word for word, _ in counts[:_WORDS] + endings)]


def _vectors(listed: list[str]) -> Tensor:
    """To start from: the main components of MiniLM's vector for each word's last piece."""
    pieces = MINILM.tokenizer(16).encode_batch(listed, add_special_tokens=False)
    table = load_file(MINILM.weights())["embeddings.word_embeddings.weight"]
    vectors = table[[piece.ids[-1] for piece in pieces]]
    main = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).U[:, :WIDTH]
    return (main / main.std() / 3).contiguous()


def _batches(spoken: int, words: int, shuffler: random.Random) -> Iterator[list[int]]:
    """Each epoch has all the speech. The articles are read once, and less of them each time."""
    printed = list(range(spoken, words - _ROW_WORDS, _ROW_WORDS))
    shuffler.shuffle(printed)
    for epoch in range(EPOCHS):
        first, last = (
            int(len(printed) * (1 - at / (EPOCHS - 1)) ** 2) for at in (epoch + 1, epoch)
        )
        starts = [*range(shuffler.randrange(_ROW_WORDS), spoken, _ROW_WORDS), *printed[first:last]]
        shuffler.shuffle(starts)
        yield from (starts[at : at + _ROWS] for at in range(0, len(starts), _ROWS))
