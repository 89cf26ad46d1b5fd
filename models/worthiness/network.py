"""The check-worthiness network that is served, and the larger one that it learns from."""

from torch import Tensor, nn

from models.runtime.hub import NLI
from models.training.deberta import Deberta
from models.training.encoder import WIDTH, Encoder, Packed, load_frozen

# To ClaimBuster's labellers: important and checkable, or any statement of fact. Checked by one
# outlet, or by any of nine. Said by a moderator.
WORTH_HEADS = ("checkable", "factual", "picked", "covered", "moderator")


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
