"""Transformer-XH (Zhao et al., 2020), as Ostrowski et al. (2021) apply it to political claims."""

import torch
from torch import Tensor, nn

from models.training.encoder import MASKED, WIDTH, Encoder, Packed, attend, run_layer
from models.verifier.case import CUES
from records.factchecks import LABELS

HOP_WIDTH = 128
HOP_HEADS = 4


class Hop(nn.Module):
    """Graph attention over an article's first tokens, joined to each and projected back."""

    def __init__(self) -> None:
        super().__init__()
        self.graph = nn.Linear(WIDTH, 3 * HOP_WIDTH)
        self.project = nn.Linear(WIDTH + HOP_WIDTH, WIDTH)
        # A hop that starts as the identity leaves the pretrained layers above it working.
        nn.init.zeros_(self.project.weight)
        nn.init.zeros_(self.project.bias)

    def forward(self, nodes: Tensor, bias: Tensor) -> Tensor:
        parts = self.graph(nodes).unflatten(-1, (3, HOP_HEADS, -1)).permute(1, 2, 0, 3)
        heard = attend(parts[0], parts[1], parts[2], bias).transpose(0, 1).flatten(1)
        return nodes + self.project(torch.cat([nodes, heard], dim=-1))


class TransformerXH(Encoder):
    """Each node is one sentence of an article, encoded together with the claim."""

    def __init__(self, hops: int = 3) -> None:
        super().__init__()
        self.hops = nn.ModuleList(Hop() for _ in range(hops))
        self.cues = nn.Linear(len(CUES), WIDTH, bias=False)
        self.dropout = nn.Dropout(0.1)
        self.importance = nn.Linear(WIDTH, 1)
        self.verdict = nn.Linear(WIDTH, len(LABELS))

    def forward(self, packed: Packed, cues: Tensor, members: Tensor) -> tuple[Tensor, Tensor]:
        """Each node's importance, as a logit, and each article's distribution over `LABELS`.

        `members[a, n]` is 1 if node `n` is in article `a`. No node hears another article.
        """
        other_article = (1 - members.T @ members) * MASKED
        first, cued = packed.grid[:, 0], self.cues(cues)
        *earlier_hops, last_hop = [None] * (len(self.layers) - len(self.hops)) + [*self.hops]
        hidden = self.embed(packed)
        for layer, hop in zip(self.layers[:-1], earlier_hops, strict=True):
            hidden = run_layer(layer, hidden, packed)
            if hop:
                nodes = hop(hidden.index_select(0, first) + cued, other_article)
                hidden = hidden.index_put((first,), nodes)
        nodes = run_layer(self.layers[-1], hidden, packed, first_only=True) + cued
        nodes = self.dropout(last_hop(nodes, other_article) if last_hop else nodes)
        importance = self.importance(nodes).squeeze(-1)
        weights = (importance + (1 - members) * MASKED).softmax(-1)
        return importance, weights @ self.verdict(nodes).softmax(-1)
