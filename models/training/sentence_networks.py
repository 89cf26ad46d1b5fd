"""Networks that read one sentence at a time."""

from torch import Tensor, nn
from torch.nn import functional

from models.matcher.network import Deberta
from models.runtime.hub import NLI
from models.runtime.packing import WORTH_HEADS
from models.training.encoder import WIDTH, Encoder, Packed, load_frozen


class Embedder(Encoder):
    """A sentence's embedding, of unit length."""

    def forward(self, packed: Packed) -> Tensor:
        return functional.normalize(self.mean_vector(packed), dim=-1)


class WorthinessNetwork(Encoder):
    """A logit for each of `WORTH_HEADS`."""

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.heads = nn.Linear(WIDTH, len(WORTH_HEADS))

    def forward(self, packed: Packed) -> Tensor:
        return self.heads(self.dropout(self.mean_vector(packed)))


class WorthinessTeacher(nn.Module):
    """The same logits from twice as many layers, which read capitals too."""

    def __init__(self) -> None:
        super().__init__()
        self.deberta = Deberta()
        load_frozen(self, NLI)
        self.dropout = nn.Dropout(0.1)
        self.heads = nn.Linear(WIDTH, len(WORTH_HEADS))

    def forward(self, tokens: Tensor) -> Tensor:
        filled = (tokens != 0)[..., None]
        return self.heads(self.dropout((self.deberta(tokens) * filled).sum(1) / filled.sum(1)))
