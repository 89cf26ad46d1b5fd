"""Networks that read one sentence at a time."""

from torch import Tensor, nn
from torch.nn import functional

from debate_monitor.models.networks.encoder import WIDTH, Encoder, Packed


class Embedder(Encoder):
    """A sentence's embedding, of unit length."""

    def forward(self, packed: Packed) -> Tensor:
        return functional.normalize(self.mean_vector(packed), dim=-1)


class WorthinessNetwork(Encoder):
    """Three logits: checkable and important; picked by an outlet; said by a moderator."""

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.heads = nn.Linear(WIDTH, 3)

    def forward(self, packed: Packed) -> Tensor:
        return self.heads(self.dropout(self.mean_vector(packed)))
