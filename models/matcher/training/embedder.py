"""Teaches the sentence embedder that an article's title and opening are about its claim."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from sklearn.cluster import MiniBatchKMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from torch import Tensor
from torch.nn import functional

from models.matcher.data import links
from models.matcher.network import EmbeddingNetwork
from models.runtime import packing
from models.runtime.hub import MINILM
from models.terms import terms
from models.training.loop import SEED, fit
from models.training.tensors import arguments
from records.factchecks import FactCheck
from transcripts.text import split_sentences, words

EPOCHS = 2
BATCH = 64
SHARPNESS = 20
_TOPICS = 60
_OPENING_CHARACTERS = 1500
_TOKENS = 56
_UNPUNCTUATED_SHARE = 0.2

type Example = tuple[str, str]


def train(checkpoint: Path, device: str) -> EmbeddingNetwork:
    torch.manual_seed(SEED)
    network = EmbeddingNetwork().to(device)
    tokenizer = MINILM.tokenizer(_TOKENS)

    def likeness(batch: list[Example]) -> Tensor:
        said, claims = (
            network(*arguments(packing.pack(tokenizer.encode_batch(list(texts))), device))
            for texts in zip(*batch, strict=True)
        )
        return SHARPNESS * said.float() @ claims.float().T

    def loss(batch: list[Example]) -> Tensor:
        return functional.cross_entropy(likeness(batch), torch.arange(len(batch), device=device))

    def validate() -> float:
        """The mean reciprocal rank of each linked claim, among those of the training links."""
        claims = {check.url: check.claim for check in links.articles().values()}
        linked = {claims[min(urls)]: spoken.text for spoken, urls in links.linked("Train").items()}
        scores = likeness([(text, claim) for claim, text in linked.items()])
        return float((1 / (scores >= scores.diag()[:, None]).sum(1)).mean())

    batches = list(_batches(random.Random(SEED)))
    fit(network, batches, loss, validate, rate=lambda _: 6e-4, rounds=EPOCHS, checkpoint=checkpoint)
    return network.cpu()


def _rewordings(check: FactCheck) -> list[str]:
    """The title, and the opening sentences that share some of the claim's terms but not most."""
    wanted = set(terms(check.claim))
    opening = split_sentences(check.text[:_OPENING_CHARACTERS].replace("\n", " "))[:-1]
    shares = {text: len(wanted & set(terms(text))) / (len(wanted) or 1) for text in opening}
    return [check.title, *(text for text, share in shares.items() if 0.2 <= share <= 0.8)]


def _batches(shuffler: random.Random) -> Iterator[list[Example]]:
    """A batch is on one topic, so that its other claims are hard to tell from the right one."""
    checks = links.unlinked_articles()
    rows = TfidfVectorizer(analyzer=terms, min_df=5).fit_transform(c.claim for c in checks)
    topics = MiniBatchKMeans(_TOPICS, random_state=SEED).fit_predict(rows)
    rewordings = [shuffler.sample(texts, len(texts)) for texts in map(_rewordings, checks)]
    for epoch in range(EPOCHS):
        examples = []
        for at in np.argsort([topic + shuffler.random() for topic in topics]):
            text = rewordings[at][epoch % len(rewordings[at])]
            bare = shuffler.random() < _UNPUNCTUATED_SHARE
            examples.append((" ".join(words(text)) if bare else text, checks[at].claim))
        batches = [examples[at : at + BATCH] for at in range(0, len(examples), BATCH)]
        yield from shuffler.sample(batches, len(batches))
