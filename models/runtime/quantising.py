"""Turns a graph's large matrix products into 8-bit ones.

Each row gets a scale of its own. ONNX Runtime's quantiser takes one for the whole input, which
is coarser, and makes a token's result depend on the others.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_SMALLEST_SIDE = 384
_CONSTANTS = {
    "int8.last_axis": np.array([-1]),
    "int8.least": np.array(1e-6, np.float32),
    "int8.step": np.array(1 / 127, np.float32),
    "int8.zero": np.array(128, np.uint8),
}


def quantise(graph: onnx.GraphProto) -> None:
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    nodes: list[onnx.NodeProto] = []
    scaled = set[str]()
    for node in graph.node:
        weight = tensors.get(node.input[1]) if node.op_type in ("Gemm", "MatMul") else None
        if weight is None or len(weight.dims) != 2 or min(weight.dims) < _SMALLEST_SIDE:
            nodes.append(node)
            continue
        matrix, name = numpy_helper.to_array(weight), node.output[0]
        if any(setting.name == "transB" and setting.i for setting in node.attribute):
            matrix = matrix.T
        steps = np.maximum(np.abs(matrix).max(axis=0), 1e-9) / 127
        _add(tensors, {f"{name}.weights": (matrix / steps).round().astype(np.int8)})
        _add(tensors, {f"{name}.steps": steps.astype(np.float32)})
        if node.input[0] not in scaled:
            scaled.add(node.input[0])
            nodes += _scaling(node.input[0])
        nodes += _product(node.input[0], [*node.input[2:]], name)
    _add(tensors, _CONSTANTS)
    used = {name for node in nodes for name in node.input}
    for field, kept in (
        ("node", nodes),
        ("initializer", [tensors[n] for n in tensors if n in used]),
    ):
        graph.ClearField(field)
        getattr(graph, field).extend(kept)


def _add(tensors: dict[str, onnx.TensorProto], arrays: dict[str, Any]) -> None:
    tensors |= {name: numpy_helper.from_array(array, name) for name, array in arrays.items()}


def _scaling(rows: str) -> Iterator[onnx.NodeProto]:
    yield helper.make_node("Abs", [rows], [f"{rows}.sizes"])
    yield helper.make_node("ReduceMax", [f"{rows}.sizes", "int8.last_axis"], [f"{rows}.largest"])
    yield helper.make_node("Max", [f"{rows}.largest", "int8.least"], [f"{rows}.scale"])
    yield helper.make_node("Div", [rows, f"{rows}.scale"], [f"{rows}.unit"])
    yield helper.make_node(
        "QuantizeLinear", [f"{rows}.unit", "int8.step", "int8.zero"], [f"{rows}.int8"]
    )


def _product(rows: str, bias: list[str], output: str) -> Iterator[onnx.NodeProto]:
    inputs = [f"{rows}.int8", f"{output}.weights", "int8.step", f"{output}.steps", "int8.zero"]
    unbiased = f"{output}.unbiased" if bias else output
    yield helper.make_node(
        "MatMulIntegerToFloat", inputs, [f"{output}.unscaled"], domain="com.microsoft"
    )
    yield helper.make_node("Mul", [f"{output}.unscaled", f"{rows}.scale"], [unbiased])
    if bias:
        yield helper.make_node("Add", [unbiased, *bias], [output])
