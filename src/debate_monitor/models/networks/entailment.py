"""The pretrained DeBERTa-v3 inference model that the match gate consults, with its weights as is.

It reads one unpadded pair of at most 128 tokens. At that length DeBERTa's position buckets are
plain distances, and every projection of them is a constant that ONNX Runtime folds.
Attributes are named as in the hub's checkpoint.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from debate_monitor.models.hub import NLI
from debate_monitor.models.networks.encoder import WIDTH, Output, load_frozen

LAYERS = 12
HEADS = 6
ZERO_DISTANCE = 256
EPS = 1e-7


class DisentangledAttention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query_proj = nn.Linear(WIDTH, WIDTH)
        self.key_proj = nn.Linear(WIDTH, WIDTH)
        self.value_proj = nn.Linear(WIDTH, WIDTH)

    def forward(self, hidden: Tensor, distances: Tensor, used: Tensor, cells: Tensor) -> Tensor:
        def heads(rows: Tensor) -> Tensor:
            return rows.unflatten(-1, (HEADS, -1)).transpose(0, 1)

        query, key = heads(self.query_proj(hidden)), heads(self.key_proj(hidden))
        distance_key = heads(self.key_proj(distances).index_select(0, used))
        distance_query = heads(self.query_proj(distances).index_select(0, used))
        scores = (
            query @ key.mT
            + (query @ distance_key.mT).gather(2, cells)
            + (distance_query @ key.mT).gather(1, cells)
        )
        weights = (scores * (3 * WIDTH / HEADS) ** -0.5).softmax(-1)
        return (weights @ heads(self.value_proj(hidden))).transpose(0, 1).flatten(1)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention = nn.ModuleDict(
            {"self": DisentangledAttention(), "output": Output(nn.Linear(WIDTH, WIDTH), EPS)}
        )
        self.intermediate = nn.ModuleDict({"dense": nn.Linear(WIDTH, 4 * WIDTH)})
        self.output = Output(nn.Linear(4 * WIDTH, WIDTH), EPS)

    def forward(self, hidden: Tensor, *relative: Tensor) -> Tensor:
        hidden = self.attention["output"](self.attention["self"](hidden, *relative), hidden)
        return self.output(functional.gelu(self.intermediate["dense"](hidden)), hidden)


class Embeddings(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.word_embeddings = nn.Embedding(128_100, WIDTH)
        self.LayerNorm = nn.LayerNorm(WIDTH, eps=EPS)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.LayerNorm(self.word_embeddings(tokens))


class Stack(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layer = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.rel_embeddings = nn.Embedding(2 * ZERO_DISTANCE, WIDTH)
        self.LayerNorm = nn.LayerNorm(WIDTH, eps=EPS)

    def forward(self, hidden: Tensor) -> Tensor:
        length = hidden.shape[0]
        places = torch.arange(length)
        used = torch.arange(2 * length - 1) + (ZERO_DISTANCE + 1 - length)
        cells = (places[:, None] - places + (length - 1)).expand(HEADS, -1, -1)
        distances = self.LayerNorm(self.rel_embeddings.weight)
        for layer in self.layer:
            hidden = layer(hidden, distances, used, cells)
        return hidden


class EntailmentNetwork(nn.Module):
    """The logits of contradiction, entailment and neither."""

    def __init__(self) -> None:
        super().__init__()
        self.deberta = nn.ModuleDict({"embeddings": Embeddings(), "encoder": Stack()})
        self.pooler = nn.ModuleDict({"dense": nn.Linear(WIDTH, WIDTH)})
        self.classifier = nn.Linear(WIDTH, 3)
        load_frozen(self, NLI)

    def forward(self, tokens: Tensor) -> Tensor:
        hidden = self.deberta["encoder"](self.deberta["embeddings"](tokens))
        return self.classifier(functional.gelu(self.pooler["dense"](hidden[:1])))[0]
