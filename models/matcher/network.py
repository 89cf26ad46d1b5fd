"""The matcher's two networks: one embeds a sentence, and one reads it beside a checked claim."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.runtime.hub import NLI
from models.training.deberta import Deberta
from models.training.encoder import WIDTH, Encoder, Packed, load_frozen


class EmbeddingNetwork(Encoder):
    """A sentence's embedding, of unit length."""

    def forward(self, packed: Packed) -> Tensor:
        return functional.normalize(self.mean_vector(packed), dim=-1)


class EntailmentNetwork(nn.Module):
    """Two logits for each row of tokens: related, and the same claim."""

    def __init__(self) -> None:
        super().__init__()
        self.deberta = Deberta()
        self.pooler = nn.ModuleDict({"dense": nn.Linear(WIDTH, WIDTH)})
        self.classifier = nn.Linear(WIDTH, 3)
        load_frozen(self, NLI)
        self.heads = nn.Linear(WIDTH, 2)
        contradiction, entailment, neither = self.classifier.weight
        same = entailment - (contradiction + neither) / 2
        self.heads.weight.data = torch.stack([torch.zeros(WIDTH), same / 2])

    def pooled(self, tokens: Tensor) -> Tensor:
        return functional.gelu(self.pooler["dense"](self.deberta(tokens)[:, 0]))

    def forward(self, tokens: Tensor) -> Tensor:
        return self.heads(self.pooled(tokens))
