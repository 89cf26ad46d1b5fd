"""all-MiniLM-L6-v2 over packed tokens, frozen, with low-rank adapters in its top layers.

Attributes are named as in the hub's checkpoint. That is how a frozen tensor is found again when
it is left out of an exported graph.
"""

from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from models.runtime.hub import MINILM, Base

WIDTH = 384
LAYERS = 6
HEADS = 12
ADAPTED_LAYERS = 3
RANK = 32
MASKED = -1e4


class Packed(NamedTuple):
    """The arrays that `packing.pack` makes."""

    tokens: Tensor
    segments: Tensor
    positions: Tensor
    grid: Tensor
    cells: Tensor
    filled: Tensor


class AdaptedLinear(nn.Linear):
    """A frozen linear layer plus a trained low-rank correction (Hu et al., 2021)."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, rows: Tensor) -> Tensor:
        if self.training:
            return super().forward(rows) + rows @ self.down.T @ self.up.T
        # ONNX Runtime folds this sum into one matrix, so the adapter costs nothing to serve.
        return functional.linear(rows, self.weight + self.up @ self.down, self.bias)


class Output(nn.Module):
    def __init__(self, dense: nn.Linear, eps: float = 1e-12) -> None:
        super().__init__()
        self.dense = dense
        self.LayerNorm = nn.LayerNorm(WIDTH, eps=eps)

    def forward(self, rows: Tensor, residual: Tensor) -> Tensor:
        return self.LayerNorm(self.dense(rows) + residual)


class Attention(nn.Module):
    def __init__(self, linear: type[nn.Linear]) -> None:
        super().__init__()
        self.self = nn.ModuleDict(
            {name: linear(WIDTH, WIDTH) for name in ("query", "key", "value")}
        )
        self.output = Output(linear(WIDTH, WIDTH))

    def forward(self, hidden: Tensor, packed: Packed, first_only: bool) -> Tensor:
        def spread(name: str) -> Tensor:
            return functional.embedding(packed.grid, self.self[name](hidden))

        asking = hidden.index_select(0, packed.grid[:, 0]) if first_only else hidden
        query = self.self["query"](asking)[:, None] if first_only else spread("query")
        rows = _multi_head(query, spread("key"), spread("value"), packed.filled).reshape(-1, WIDTH)
        return self.output(rows if first_only else rows.index_select(0, packed.cells), asking)


class Layer(nn.Module):
    def __init__(self, linear: type[nn.Linear]) -> None:
        super().__init__()
        self.attention = Attention(linear)
        self.intermediate = nn.ModuleDict({"dense": linear(WIDTH, 4 * WIDTH)})
        self.output = Output(linear(4 * WIDTH, WIDTH))

    def forward(self, hidden: Tensor, packed: Packed, first_only: bool = False) -> Tensor:
        """With `first_only`, compute just the first token of each text."""
        hidden = self.attention(hidden, packed, first_only)
        return self.output(functional.gelu(self.intermediate["dense"](hidden)), hidden)


class Embeddings(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.word_embeddings = nn.Embedding(30_522, WIDTH)
        self.position_embeddings = nn.Embedding(512, WIDTH)
        self.token_type_embeddings = nn.Embedding(2, WIDTH)
        self.LayerNorm = nn.LayerNorm(WIDTH, eps=1e-12)

    def forward(self, packed: Packed) -> Tensor:
        return self.LayerNorm(
            self.word_embeddings(packed.tokens)
            + self.position_embeddings(packed.positions)
            + self.token_type_embeddings(packed.segments)
        )


class Encoder(nn.Module):
    """The pretrained layers. A subclass adds its own parts, and only those and adapters train."""

    def __init__(self) -> None:
        super().__init__()
        kinds = [nn.Linear] * (LAYERS - ADAPTED_LAYERS) + [AdaptedLinear] * ADAPTED_LAYERS
        self.embeddings = Embeddings()
        layers = nn.ModuleList(Layer(kind) for kind in kinds)
        self.encoder = nn.ModuleDict({"layer": layers})
        self.layers = list(layers)
        load_frozen(self, MINILM)

    def mean_vector(self, packed: Packed) -> Tensor:
        hidden = self.embeddings(packed)
        for layer in self.layers:
            hidden = layer(hidden, packed)
        shares = packed.filled / packed.filled.sum(1, keepdim=True)
        return (shares[:, None] @ functional.embedding(packed.grid, hidden)).squeeze(1)


def _multi_head(query: Tensor, key: Tensor, value: Tensor, filled: Tensor) -> Tensor:
    """Exported as ONNX Runtime's fused operator, which takes the length of each text."""
    if torch.onnx.is_in_onnx_export():
        inputs = [query, key, value, None, filled.sum(1).to(torch.int32)]
        operator = "com.microsoft::MultiHeadAttention"
        return torch.onnx.ops.symbolic(
            operator, inputs, {"num_heads": HEADS}, dtype=query.dtype, shape=query.shape, version=1
        )
    query, key, value = (x.unflatten(-1, (HEADS, -1)).transpose(1, 2) for x in (query, key, value))
    bias = ((1 - filled) * MASKED)[:, None, None]
    return attend(query, key, value, bias).transpose(1, 2).flatten(2)


def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
    scores = (query * query.shape[-1] ** -0.5) @ key.transpose(-1, -2)
    return (scores + bias).softmax(-1) @ value


def load_frozen(network: nn.Module, base: Base) -> None:
    """Fill every parameter but the adapters from the hub's checkpoint, and freeze it."""
    pretrained = load_file(base.weights())
    for name, parameter in network.named_parameters():
        if not name.endswith((".up", ".down")):
            parameter.requires_grad_(False).copy_(pretrained[name])
