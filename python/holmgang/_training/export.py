"""Turns the trained actor into a `Policy`, whose layers are plain matrices."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from holmgang._learning.vector import VectorEnv
from holmgang._policy import Policy
from holmgang._policy_layers import GRU
from holmgang._training.inputs import TRACE_GAIN, TRACE_SHUTTING, Inputs
from holmgang._training.network import Network

Layer = tuple[NDArray[Any], NDArray[Any]]
SHUT = -40.0
"""The bias of an update gate that keeps nothing."""


def policy_of(network: Network, env: VectorEnv, notes: Mapping[str, object]) -> Policy:
    actor, inputs = network.actor, network.inputs
    width = actor.second_plain.out_features - actor.slot_width
    hidden = width + inputs.count * actor.slot_width

    def joined(units: list[Tensor]) -> Tensor:
        return torch.cat([one.flatten() for one in units])

    def parted(units: Tensor) -> list[Tensor]:
        return [units[:width], units[width:hidden].view(inputs.count, actor.slot_width)]

    first = _affine(
        lambda row: joined(network.first(row[inputs.plain], row[inputs.slots])), len(env.observation_names)
    )
    second = _affine(
        lambda units: joined(actor.second(parted(units), units[hidden:].view(inputs.traced.shape))),
        hidden + inputs.traced.size,
    )
    last = _affine(lambda units: actor.last(parted(units)) + network.prior, hidden)
    return Policy(
        env.game,
        [_with_traces(first, inputs) if inputs.traced.size else first, second, last],
        inputs.parts,
        env.encoder_options,
        encoding_version=env.encoding_version,
        activation="relu",
        sampled=True,
        masked=inputs.masked,
        notes=notes,
    )


def _affine(function: Callable[[Tensor], Tensor], size: int) -> Layer:
    origin = torch.zeros(size)
    weights = torch.autograd.functional.jacobian(function, origin, vectorize=True)
    return weights.numpy(force=True), function(origin).numpy(force=True)


def _with_traces(layer: Layer, inputs: Inputs) -> GRU:
    """A GRU whose first units are the layer's, and forget at once. The others are the traces."""
    weights, biases = layer
    plain, size = len(biases), len(biases) + inputs.traced.size
    gates, gate_biases = np.zeros((3, size, weights.shape[1]), np.float32), np.zeros((3, size), np.float32)
    _, update, new = range(3)
    gates[new, :plain], gate_biases[new, :plain] = weights, biases
    gate_biases[update, :plain], gate_biases[update, plain:] = SHUT, inputs.trace_bias
    traced = inputs.traced.ravel()
    gates[new, range(plain, size), traced] = TRACE_GAIN
    gates[update, range(plain, size), traced] = -TRACE_SHUTTING
    return GRU(
        gates.reshape(3 * size, -1), np.zeros((3 * size, size)), gate_biases.ravel(), np.zeros(3 * size)
    )
