"""A small convolutional network that finds the ends of sentences in unpunctuated speech."""

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 112
DILATIONS = (1, 2, 1, 3, 1)


class BoundaryNetwork(nn.Module):
    """For each word of each row, the log odds that a sentence ends with it."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(vectors, freeze=False)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in DILATIONS)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, 2 * WIDTH) for _ in DILATIONS)
        self.dropout = nn.Dropout(0.1)
        self.end = nn.Linear(WIDTH, 2)

    def forward(self, words: Tensor) -> Tensor:
        """The second output, for a comma, only helps training."""
        hidden = self.words(words)
        for norm, layer, reach in zip(self.norms, self.layers, DILATIONS, strict=True):
            own = self.dropout(norm(hidden))
            padded = functional.pad(own, (0, 0, reach, reach))
            around = torch.cat([padded[:, : -2 * reach], own, padded[:, 2 * reach :]], dim=-1)
            hidden = hidden + functional.glu(layer(around))
        return self.end(hidden)
