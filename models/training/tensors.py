"""Moves packed text and trained weights in and out of PyTorch."""

from typing import Any

import torch
from torch import Tensor, nn

from models.runtime.packing import Inputs
from models.training.encoder import Packed


def arguments(inputs: Inputs, device: torch.device | str = "cpu") -> tuple[Any, ...]:
    """The positional arguments with which a network reads `inputs`."""
    tensors = {name: torch.from_numpy(array).to(device) for name, array in inputs.items()}
    return Packed(*(tensors.pop(name) for name in Packed._fields)), *tensors.values()


def trained(network: nn.Module) -> dict[str, Tensor]:
    """The parameters that training changes."""
    return {name: value for name, value in network.named_parameters() if value.requires_grad}
