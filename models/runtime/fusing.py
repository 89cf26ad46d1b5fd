"""Joins a graph's small operators. On a GPU each costs about the same, however little it does.

ONNX Runtime does this itself only where a layer's input is a rectangle of texts, and ours is not.
"""

from collections import defaultdict
from typing import Any

import numpy as np
import onnx
from onnx import NodeProto, helper, numpy_helper


def fuse(graph: onnx.GraphProto) -> None:
    editor = _Editor(graph)
    for node in list(editor.nodes):
        if node.op_type == "LayerNormalization":
            _fuse_norm(editor, node)
        elif node.op_type == "Gelu":
            _fuse_gelu(editor, node)
        elif node.op_type == "MultiHeadAttention":
            _fuse_attention(editor, node)
    editor.save()


class _Editor:
    """Nodes are replaced in place, and `save` drops whatever is no longer read."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        self._graph, self.nodes = graph, list(graph.node)
        self._makers = {name: node for node in self.nodes for name in node.output}
        self._tensors = {tensor.name: tensor for tensor in graph.initializer}
        self._replacements = defaultdict[str, list[NodeProto]](list)

    def maker(self, name: str, operator: str) -> NodeProto | None:
        node = self._makers.get(name)
        return node if node and node.op_type == operator else None

    def linear(self, name: str) -> tuple[str, np.ndarray, np.ndarray] | None:
        """The rows, matrix and bias, if a linear layer makes `name`."""
        node = self.maker(name, "Gemm")
        if not node or len(node.input) != 3 or not self._tensors.keys() >= {*node.input[1:]}:
            return None
        matrix, bias = (numpy_helper.to_array(self._tensors[name]) for name in node.input[1:])
        return node.input[0], matrix.T if _setting(node, "transB") else matrix, bias

    def constant(self, name: str, array: np.ndarray) -> str:
        self._tensors[name] = numpy_helper.from_array(array, name)
        return name

    def add(self, replaced: NodeProto, operator: str, inputs: list[str], **settings: Any) -> str:
        """One more step of what replaces a node. The last gives that node's output."""
        steps = self._replacements[replaced.output[0]]
        name = f"{replaced.output[0]}.{len(steps)}"
        domain = "" if onnx.defs.has(operator) and operator != "Attention" else "com.microsoft"
        steps.append(helper.make_node(operator, inputs, [name], name, domain=domain, **settings))
        return name

    def save(self) -> None:
        for output, steps in self._replacements.items():
            steps[-1].output[0] = output
        kept, read = [], {output.name for output in self._graph.output}
        for old in reversed(self.nodes):
            for node in reversed(self._replacements.get(old.output[0], [old])):
                if read.intersection(node.output):
                    kept.append(node)
                    read.update(node.input)
        tensors = [tensor for name, tensor in self._tensors.items() if name in read]
        for field, items in (("node", kept[::-1]), ("initializer", tensors)):
            self._graph.ClearField(field)
            getattr(self._graph, field).extend(items)


def _setting(node: NodeProto, name: str) -> float:
    return next((helper.get_attribute_value(a) for a in node.attribute if a.name == name), 0)


def _unbiased(editor: _Editor, node: NodeProto, name: str) -> list[str] | None:
    """The product and the bias of the linear layer that makes `name`, for `node` to add."""
    if not (linear := editor.linear(name)):
        return None
    rows, matrix, bias = linear
    product = editor.add(node, "MatMul", [rows, editor.constant(f"{name}.matrix", matrix)])
    return [product, editor.constant(f"{name}.bias", bias)]


def _fuse_norm(editor: _Editor, norm: NodeProto) -> None:
    if (added := editor.maker(norm.input[0], "Add")) and (
        parts := _unbiased(editor, norm, added.input[0])
    ):
        inputs = [parts[0], added.input[1], *norm.input[1:], parts[1]]
        editor.add(norm, "SkipLayerNormalization", inputs, epsilon=_setting(norm, "epsilon"))


def _fuse_gelu(editor: _Editor, gelu: NodeProto) -> None:
    if parts := _unbiased(editor, gelu, gelu.input[0]):
        editor.add(gelu, "BiasGelu", parts)


def _fuse_attention(editor: _Editor, attention: NodeProto) -> None:
    """Spreads the tokens over the grid once, and makes queries, keys and values in one product."""
    spreads = [node for name in attention.input[:3] if (node := editor.maker(name, "Gather"))]
    linears = [linear for node in spreads if (linear := editor.linear(node.input[0]))]
    sources = {(linear[0], node.input[1]) for linear, node in zip(linears, spreads, strict=False)}
    if len(linears) < 3 or len(sources) > 1:
        return
    _, matrices, biases = zip(*linears, strict=True)
    inputs = [
        editor.add(attention, "Gather", list(sources.pop())),
        editor.constant(f"{attention.output[0]}.matrix", np.hstack(matrices)),
        editor.constant(f"{attention.output[0]}.bias", np.hstack(biases)),
        attention.input[4],
    ]
    editor.add(attention, "Attention", inputs, num_heads=_setting(attention, "num_heads"))
