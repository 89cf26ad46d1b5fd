"""Our weights in plain eager PyTorch, padded to the longest text. It needs nothing else."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

LAYERS, HEADS, HOP_HEADS = 6, 12, 4


class Eager:
    def __init__(self, state: Mapping[str, Tensor], device: str, dtype: torch.dtype) -> None:
        merged = dict(state)
        for name in (name.removesuffix("up") for name in state if name.endswith(".up")):
            merged[name + "weight"] = (
                state[name + "weight"] + state[name + "up"] @ state[name + "down"]
            )
        self._weights = {name: tensor.to(device, dtype) for name, tensor in merged.items()}
        self._device, self._dtype = device, dtype

    @torch.inference_mode()
    def score(self, inputs: Mapping[str, Any]) -> Tensor:
        hidden, filled = self._embedded(inputs)
        for layer in range(LAYERS):
            hidden = self._layer(layer, hidden, filled)
        mean = (hidden * filled[..., None]).sum(1) / filled.sum(1, keepdim=True)
        return self._linear("heads", mean).cpu()

    @torch.inference_mode()
    def verify(self, inputs: Mapping[str, Any]) -> Tensor:
        hidden, filled = self._embedded(inputs)
        cues, members = (self._given(inputs[name]).to(self._dtype) for name in ("cues", "members"))
        together, cued = members.T @ members > 0, self._linear("cues", cues)
        for layer in range(LAYERS):
            hidden = self._layer(layer, hidden, filled)
            if (hop := f"hops.{layer - LAYERS // 2}") + ".graph.weight" in self._weights:
                nodes = hidden[:, 0] + cued
                query, key, value = self._linear(f"{hop}.graph", nodes)[None].chunk(3, -1)
                heard = _attended(query, key, value, together, HOP_HEADS)[0]
                hidden[:, 0] = nodes + self._linear(f"{hop}.project", torch.cat([nodes, heard], -1))
        importance = self._linear("importance", hidden[:, 0]).T.masked_fill(members == 0, -1e4)
        return (importance.softmax(-1) @ self._linear("verdict", hidden[:, 0]).softmax(-1)).cpu()

    def _given(self, array: Any) -> Tensor:
        return torch.from_numpy(array).to(self._device)

    def _embedded(self, inputs: Mapping[str, Any]) -> tuple[Tensor, Tensor]:
        tables = {"tokens": "word", "positions": "position", "segments": "token_type"}
        parts = [
            self._weights[f"embeddings.{table}_embeddings.weight"][
                self._given(inputs[name][inputs["grid"]])
            ]
            for name, table in tables.items()
        ]
        return self._norm("embeddings", parts[0] + parts[1] + parts[2]), self._given(
            inputs["filled"] > 0
        )

    def _layer(self, number: int, hidden: Tensor, filled: Tensor) -> Tensor:
        at = f"encoder.layer.{number}"
        query, key, value = (
            self._linear(f"{at}.attention.self.{name}", hidden)
            for name in ("query", "key", "value")
        )
        mixed = _attended(query, key, value, filled[:, None, None], HEADS)
        hidden = self._added(f"{at}.attention.output", mixed, hidden)
        wide = functional.gelu(self._linear(f"{at}.intermediate.dense", hidden))
        return self._added(f"{at}.output", wide, hidden)

    def _added(self, name: str, rows: Tensor, residual: Tensor) -> Tensor:
        return self._norm(name, self._linear(f"{name}.dense", rows) + residual)

    def _linear(self, name: str, rows: Tensor) -> Tensor:
        weights = self._weights
        return functional.linear(rows, weights[f"{name}.weight"], weights.get(f"{name}.bias"))

    def _norm(self, name: str, rows: Tensor) -> Tensor:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(rows, scale.shape, scale, shift, 1e-12)


def _attended(query: Tensor, key: Tensor, value: Tensor, allowed: Tensor, heads: int) -> Tensor:
    query, key, value = (x.unflatten(-1, (heads, -1)).transpose(1, 2) for x in (query, key, value))
    mixed = functional.scaled_dot_product_attention(query, key, value, allowed)
    return mixed.transpose(1, 2).flatten(2)
