"""A policy's layers. The engine does the same arithmetic, in src/hosting/policy."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
Reals = NDArray[np.float64]
ACTIVATIONS: dict[str, Callable[[Reals], Reals]] = {"tanh": np.tanh, "relu": lambda x: np.maximum(x, 0)}
_LN2 = 0.6931471805599453


class GRU:
    """A recurrent layer of a `Policy`, with the arrays and arithmetic of `torch.nn.GRUCell`.

    The rows of each array are those of the reset gate, the update gate and the new gate in turn.
    """

    def __init__(
        self, weight_ih: ArrayLike, weight_hh: ArrayLike, bias_ih: ArrayLike, bias_hh: ArrayLike
    ) -> None:
        self.weight_ih, self.weight_hh = frozen(weight_ih), frozen(weight_hh)
        self.bias_ih, self.bias_hh = frozen(bias_ih), frozen(bias_hh)


Layer = tuple[Floats, Floats] | GRU


class Linear:
    """A product whose sums are exact, in whatever order BLAS adds them up."""

    def __init__(self, weights: Floats, biases: Floats) -> None:
        if weights.ndim != 2 or weights.size == 0 or biases.shape != weights.shape[:1]:
            raise ValueError(
                "expected weights[outputs, inputs] and biases[outputs],"
                f" but the shapes are {weights.shape} and {biases.shape}"
            )
        if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
            raise ValueError("it has numbers that are not finite")
        self.outputs: int = weights.shape[0]
        self.inputs: int = weights.shape[1]
        self._weights, self._biases = _rounded(weights.astype(np.float64)).T, biases

    def __call__(self, rows: Reals) -> Reals:
        return _rounded(rows) @ self._weights + self._biases


class Recurrent:
    def __init__(self, gru: GRU) -> None:
        self._from_input = Linear(gru.weight_ih, gru.bias_ih)
        self._from_memory = Linear(gru.weight_hh, gru.bias_hh)
        self.inputs, self.outputs = self._from_input.inputs, self._from_memory.inputs
        if not self._from_input.outputs == self._from_memory.outputs == 3 * self.outputs:
            raise ValueError(
                "expected weight_ih[3 * size, inputs] and weight_hh[3 * size, size],"
                f" but the shapes are {gru.weight_ih.shape} and {gru.weight_hh.shape}"
            )

    def __call__(self, rows: Reals, memory: Floats) -> Floats:
        """The next memory, which is also the layer's output."""
        size, old = self.outputs, memory.astype(np.float64)
        seen, kept = self._from_input(rows), self._from_memory(old)
        gates = 0.5 + 0.5 * _tanh(0.5 * (seen[..., : 2 * size] + kept[..., : 2 * size]))
        new = _tanh(seen[..., 2 * size :] + gates[..., :size] * kept[..., 2 * size :])
        return (new + gates[..., size:] * (old - new)).astype(np.float32)


def frozen(numbers: ArrayLike) -> Floats:
    copy = np.asarray(numbers).astype(np.float32, order="C", casting="same_kind")
    copy.flags.writeable = False
    return copy


def _rounded(rows: Reals) -> Reals:
    """Keeps so few bits of each row that a dot product is exact."""
    bits = (53 - rows.shape[-1].bit_length()) // 2
    _, exponents = np.frexp(np.abs(rows).max(-1, keepdims=True))
    units = np.ldexp(1.0, exponents - bits)
    rounded: Reals = np.rint(rows / units) * units
    return rounded


def _tanh(x: Reals) -> Reals:
    """The engine's, bit for bit, since memory could let the least difference grow."""
    exponent = -2 * np.minimum(np.abs(x), 20)
    doublings = np.rint(exponent * (1 / _LN2))
    rest = exponent - doublings * _LN2
    series = np.ones_like(rest)
    for term in range(12, 0, -1):
        series = 1 + series * (rest * (1 / term))
    power = np.ldexp(series, doublings.astype(np.int32))
    result: Reals = np.copysign((1 - power) / (1 + power), x)
    return result
