"""The network as an ONNX graph in 8 bits, which reads one pair at a time.

The input of each matrix product is quantized on a scale taken from all its rows. With one pair in
a run, no other pair can move that scale.
"""

from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper

from .network import Layer, Network

# Without VNNI, two products of a weight and an 8-bit input are summed in 16 bits. Weights up to
# this size cannot overflow that sum.
_LARGEST_WEIGHT = 63
_RUNTIME = "com.microsoft"  # the domain of onnxruntime's fused operators


def quantize(
    values: np.ndarray, axis: int | None, largest: int = 127
) -> tuple[np.ndarray, np.ndarray]:
    """Return int8 codes and float scales whose product is near `values`. `axis` shares a scale."""
    scales = np.maximum(np.abs(values).max(axis, keepdims=True), 1e-12) / largest
    return np.rint(values / scales).astype(np.int8), scales.astype(np.float32)


def _array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().numpy()


class _Graph:
    """Collects nodes. Each method returns the name of its result."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def _name(self, value: str | list[int] | np.ndarray) -> str:
        if isinstance(value, str):
            return value
        array = np.array(value, np.int64) if isinstance(value, list) else value
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def add(self, operator: str, *inputs: str | list[int] | np.ndarray, **attributes: Any) -> str:
        name = f"n{len(self.nodes)}"
        names = [self._name(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [name], **attributes))
        return name

    def split(self, rows: str, parts: int) -> list[str]:
        names = [f"n{len(self.nodes)}.{part}" for part in range(parts)]
        self.nodes.append(helper.make_node("Split", [rows], names))
        return names

    def products(self, rows: str, others: str, scale: float) -> str:
        """scale * rows @ others.T, for each head."""
        return self.add("FusedMatMul", rows, others, transB=1, alpha=scale, domain=_RUNTIME)

    def exact_linear(self, states: str, linear: torch.nn.Linear) -> str:
        return self.add("Gemm", states, _array(linear.weight), _array(linear.bias), transB=1)

    def linear(self, states: str, *linears: torch.nn.Linear) -> str:
        """Apply linear layers to the same input in 8 bits, with their outputs side by side."""
        weights = np.vstack([_array(linear.weight) for linear in linears]).T
        bias = np.concatenate([_array(linear.bias) for linear in linears])
        codes, scales = quantize(weights, 0, _LARGEST_WEIGHT)
        return self.add(
            "DynamicQuantizeMatMul", states, codes, scales[0], "", bias, domain=_RUNTIME
        )

    def add_and_norm(self, states: str, change: str, norm: torch.nn.LayerNorm) -> str:
        weights = _array(norm.weight), _array(norm.bias)
        total = self.add("Add", states, change)
        return self.add("LayerNormalization", total, *weights, epsilon=norm.eps)


class _Distances:
    """What every layer needs to know about the relative positions in this pair."""

    def __init__(self, graph: _Graph, max_tokens: int, heads: int) -> None:
        add = graph.add
        tokens = add("Shape", "marks")
        self.start = add("Sub", [max_tokens], tokens)
        self.end = add("Add", [max_tokens - 1], tokens)
        one = np.array(1)
        places = add("Range", np.array(0), add("Squeeze", tokens), one)
        differences = add("Sub", add("Unsqueeze", places, [1]), places)
        columns = add("Add", differences, add("Sub", tokens, one))
        # (heads, tokens, tokens): the column of the distance i - j, at [i, j] and at [j, i].
        self.by_query = add("Expand", columns, [heads, 1, 1])
        self.by_key = add("Transpose", self.by_query, perm=[0, 2, 1])


def _position_scores(
    graph: _Graph, states: str, projected: torch.Tensor, distances: _Distances, columns: str
) -> str:
    """Return (heads, tokens, tokens) products of states with the vectors of their distances.

    projected: (heads, distances, head width), computed once for every distance.
    """
    codes, scale = quantize(_array(projected), axis=None)
    used = graph.add("Slice", codes, distances.start, distances.end, [1])
    products = graph.products(states, graph.add("Cast", used, to=TensorProto.FLOAT), scale.item())
    return graph.add("GatherElements", products, columns, axis=2)


def _layer(
    graph: _Graph, states: str, layer: Layer, network: Network, distances: _Distances, is_last: bool
) -> str:
    """Add `Layer.forward` for (tokens, width) states."""
    add = graph.add
    projected = graph.linear(states, layer.query, layer.key, layer.value)
    by_head = add("Transpose", add("Reshape", projected, [0, -1, layer.head_width]), perm=[1, 0, 2])
    query, key, value = graph.split(by_head, 3)
    position_keys = layer.heads(layer.key(network.positions)) * layer.scale
    position_queries = layer.heads(layer.query(network.positions)) * layer.scale
    to_position = _position_scores(graph, query, position_keys, distances, distances.by_query)
    from_position = _position_scores(graph, key, position_queries, distances, distances.by_key)
    content = graph.products(query, key, layer.scale)
    scores = add("Sum", content, to_position, add("Transpose", from_position, perm=[0, 2, 1]))
    attended = add("Transpose", add("MatMul", add("Softmax", scores), value), perm=[1, 0, 2])
    attended = add("Reshape", attended, [0, -1])
    if is_last:
        states, attended = (add("Slice", rows, [0], [1]) for rows in (states, attended))
    states = graph.add_and_norm(states, graph.linear(attended, layer.mix), layer.attention_norm)
    expanded = add("Gelu", graph.linear(states, layer.expand), domain=_RUNTIME)
    return graph.add_and_norm(states, graph.linear(expanded, layer.contract), layer.output_norm)


def export_graph(network: Network) -> bytes:
    """Return a graph from (tokens, width) `pieces` and (tokens,) `marks` to (1, outputs) logits."""
    graph, width, first = _Graph(), network.pooler.in_features, network.layers[0]
    distances = _Distances(graph, network.max_tokens, first.query.out_features // first.head_width)
    states = "pieces"
    for depth, layer in enumerate(network.layers):
        if depth == network.marked_layer:
            states = graph.add("Add", states, graph.add("Gather", _array(network.marks), "marks"))
        states = _layer(graph, states, layer, network, distances, layer is network.layers[-1])
    pooled = graph.add("Gelu", graph.exact_linear(states, network.pooler), domain=_RUNTIME)
    logits = graph.exact_linear(pooled, network.output)
    describe = helper.make_tensor_value_info
    inputs = [
        describe("pieces", TensorProto.FLOAT, ["tokens", width]),
        describe("marks", TensorProto.INT64, ["tokens"]),
    ]
    outputs = [describe(logits, TensorProto.FLOAT, [1, network.output.out_features])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "judge", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
    return model.SerializeToString()
