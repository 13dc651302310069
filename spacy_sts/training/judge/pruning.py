"""Removing the feed-forward units that matter least, as the Optimal Brain Surgeon does.

The units that stay are refitted by least squares to make up for the others (Hassibi and Stork
1993; Kurtic, Frantar and Alistarh 2023).
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from .network import Layer, Network

_STEP = 32  # units are removed in groups, which also keeps the matrices' sizes even
_RIDGE = 1e-3


class _Usage(NamedTuple):
    """How a layer's `contract` is used, summed over tokens."""

    moments: Tensor  # (units + 1, units + 1), of its inputs and a constant 1
    sensitivity: Tensor  # (width,), the squared gradients at its outputs


def _measure(network: Network, batches: Iterable[tuple[Tensor, Tensor]]) -> dict[Layer, _Usage]:
    """Return the usage of every layer but the last, which updates one token and so costs little."""
    usages, hooks = {}, []
    for layer in network.layers[:-1]:
        width, units = layer.contract.weight.shape
        usages[layer] = usage = _Usage(torch.zeros(units + 1, units + 1), torch.zeros(width))

        def record(_: Any, inputs: tuple[Tensor], outputs: Tensor, usage: _Usage = usage) -> None:
            rows = nn.functional.pad(inputs[0].detach().flatten(0, 1), (0, 1), value=1)
            usage.moments.addmm_(rows.T, rows)

            def record_gradient(gradient: Tensor) -> None:
                usage.sensitivity.add_(gradient.square().sum((0, 1)))

            outputs.register_hook(record_gradient)

        hooks.append(layer.contract.register_forward_hook(record))
    generator = torch.Generator().manual_seed(0)
    for ids, marks in batches:
        logits = network(ids, marks)
        # A gradient in a random direction weighs all outputs alike.
        torch.autograd.grad(logits, network.marks, torch.randn(logits.shape, generator=generator))
    for hook in hooks:
        hook.remove()
    return usages


class _Surgery:
    """One layer, from which units are being removed."""

    def __init__(self, layer: Layer, usage: _Usage) -> None:
        self.layer, self.sensitivity = layer, usage.sensitivity.double()
        moments, contract = usage.moments.double(), layer.contract
        ridge = _RIDGE * moments.diag()[:-1].mean() * torch.eye(len(moments))
        self.inverse = torch.linalg.inv(moments + ridge)
        self.weights = torch.column_stack([contract.weight, contract.bias]).detach().double()
        self.units = torch.arange(contract.in_features)
        self._choose()

    def _choose(self) -> None:
        """Find the next units to remove, and what that costs."""
        costs = (self.sensitivity @ self.weights.square() / self.inverse.diag())[:-1]
        self.order = costs.argsort()
        self.cost = costs[self.order[:_STEP]].sum() if len(costs) > _STEP else torch.inf

    def remove(self) -> None:
        gone, kept = self.order[:_STEP], self.order[_STEP:].sort().values
        columns = torch.cat([kept, torch.tensor([len(self.units)])])  # the bias is the last
        shift = torch.linalg.solve(self.inverse[gone][:, gone], self.inverse[gone][:, columns])
        self.weights = self.weights[:, columns] - self.weights[:, gone] @ shift
        self.inverse = self.inverse[columns][:, columns] - self.inverse[columns][:, gone] @ shift
        self.units = self.units[kept]
        self._choose()

    def finish(self) -> None:
        expand, contract = self.layer.expand, self.layer.contract
        expand.weight = nn.Parameter(expand.weight.detach()[self.units])
        expand.bias = nn.Parameter(expand.bias.detach()[self.units])
        contract.weight = nn.Parameter(self.weights[:, :-1].float().contiguous())
        contract.bias = nn.Parameter(self.weights[:, -1].float())
        expand.out_features = contract.in_features = len(self.units)


def prune(network: Network, batches: Iterable[tuple[Tensor, Tensor]], share: float) -> None:
    """Remove this share of the units, wherever that changes the outputs least.

    network: with its marks at the lowest layer. batches: the ids and marks of typical pairs.
    """
    surgeries = [_Surgery(*item) for item in _measure(network, batches).items()]
    units = sum(len(surgery.units) for surgery in surgeries)
    for _ in range(int(share * units / _STEP)):
        min(surgeries, key=lambda surgery: surgery.cost).remove()
    for surgery in surgeries:
        surgery.finish()
