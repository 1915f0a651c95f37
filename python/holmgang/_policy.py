"""A trained network that needs only NumPy."""

import os
from collections.abc import Iterable, Mapping
from itertools import pairwise
from operator import index
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holmgang._policy_choices import Chooser
from holmgang._policy_file import HEADER_TYPES, read_policy, write_policy
from holmgang._policy_layers import ACTIVATIONS, GRU, Floats, Layer, Linear, Reals, Recurrent, frozen


class Policy:
    """A network from a game's encoded observations to its choices.

    A layer is a `GRU`, or (weights[outputs, inputs], biases[outputs]) as in `torch.nn.Linear`. The activation
    follows each but a `GRU` and the last. The last gives the logits of each part's choices in turn, and
    `parts` says how many each has. `options` and `encoding_version` are the `encoder_options` and
    `encoding_version` of the environment that trained it.

    A row's choices follow from that row and its memory alone: not from the batch, threads, or earlier calls.
    So a policy plays the same match in an environment and as an agent, even if it is `sampled`.
    """

    def __init__(
        self,
        game: str,
        layers: Iterable[tuple[ArrayLike, ArrayLike] | GRU],
        parts: Iterable[int],
        options: Mapping[str, object] | None = None,
        *,
        encoding_version: int,
        activation: str = "tanh",
        sampled: bool = False,
        masked: bool = True,
        notes: Mapping[str, object] | None = None,
    ) -> None:
        self.game = game
        self.encoding_version = index(encoding_version)
        self.layers = tuple(map(_frozen_layer, layers))
        self.parts = tuple(map(index, parts))
        self.options = dict(options or {})
        self.activation = activation
        self.sampled = sampled
        """Whether it draws its choices by their probabilities. Otherwise it takes the likeliest."""
        self.masked = masked
        """Whether it heeds masks. A policy that was trained without them should not."""
        self.notes = dict(notes or {})
        """Anything that JSON can hold, such as how it was trained."""
        self._network = [_prepared(layer, depth) for depth, layer in enumerate(self.layers)]
        self._check()
        self._chooser = Chooser(self.inputs, self.parts)

    @property
    def inputs(self) -> int:
        """The size of an observation."""
        return self._network[0].inputs

    @property
    def memory_size(self) -> int:
        """The numbers that a seat keeps from step to step: the sizes of its `GRU` layers, added up."""
        return sum(layer.outputs for layer in self._network if isinstance(layer, Recurrent))

    def __call__(self, observations: ArrayLike, masks: ArrayLike | None = None) -> NDArray[np.int64]:
        """The choices for one observation or any batch of them, with one for each part on the last axis."""
        return self.step(observations, masks, None)[0]

    def step(
        self, observations: ArrayLike, masks: ArrayLike | None, memory: ArrayLike | None
    ) -> tuple[NDArray[np.int64], Floats]:
        """The choices and the next memory. Memory is [..., memory_size], and starts an episode as zeros."""
        rows = np.asarray(observations, np.float32)
        scores, remembered = self._forward(rows, memory)
        if self.sampled:
            scores += self._chooser.noise(rows)
        return self._chooser.best(scores, masks if self.masked else None), remembered

    def logits(self, observations: ArrayLike, memory: ArrayLike | None = None) -> Reals:
        """Those of the float32 network, to about six digits."""
        return self._forward(np.asarray(observations, np.float32), memory)[0]

    def _forward(self, observations: Floats, memory: ArrayLike | None) -> tuple[Reals, Floats]:
        rows = observations.astype(np.float64)
        if rows.shape[-1:] != (self.inputs,):
            raise ValueError(f"an observation must have {self.inputs} numbers, but the shape is {rows.shape}")
        if not np.isfinite(rows).all():
            raise ValueError("an observation must be finite")
        remembered, used = self._copy_of(memory, rows.shape[:-1]), 0
        for layer in self._network:
            if isinstance(layer, Recurrent):
                own = remembered[..., used : used + layer.outputs]
                own[...] = layer(rows, own)
                rows, used = own.astype(np.float64), used + layer.outputs
            else:
                rows = (
                    layer(rows) if layer is self._network[-1] else ACTIVATIONS[self.activation](layer(rows))
                )
        return rows, remembered

    def _copy_of(self, memory: ArrayLike | None, batch: tuple[int, ...]) -> Floats:
        shape = (*batch, self.memory_size)
        if memory is None:
            if self.memory_size:
                raise ValueError(
                    "a recurrent policy needs its memory: call step(observations, masks, memory)"
                )
            return np.empty(shape, np.float32)
        copy = np.array(memory, np.float32)
        if copy.shape != shape:
            raise ValueError(f"the memory must have the shape {shape}, not {copy.shape}")
        if not np.isfinite(copy).all():
            raise ValueError("the memory must be finite")
        return copy

    def _options_among(self, offered: Mapping[str, object]) -> dict[str, object]:
        """A switch that it leaves out is off, so that one which an encoder gains later changes nothing."""
        return {key: False for key, value in offered.items() if isinstance(value, bool)} | self.options

    def _misfit(self, encoding_version: int) -> str | None:
        """Why it cannot play this version of its game's encoding, to follow its name in a sentence."""
        if encoding_version == self.encoding_version:
            return None
        cure = "train it anew" if self.encoding_version < encoding_version else "use a newer Holmgang"
        return (
            f"was trained on version {self.encoding_version} of the encoding of {self.game}, but this"
            f" Holmgang has version {encoding_version}, whose numbers mean other things; {cure}"
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a `.npz` file, which is an agent as it is. It replaces only a policy, and never in part."""
        write_policy(Path(path), {key: getattr(self, key) for key in HEADER_TYPES}, self.layers)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Policy":
        """Runs no code from the file. Raises ValueError, naming it, if it is not a sound policy."""
        with open(path, "rb") as file:
            try:
                return cls(**read_policy(file))
            except (ValueError, TypeError, RecursionError) as error:
                raise ValueError(f"{os.fspath(path)}: {error}") from None

    def __repr__(self) -> str:
        widths = (f"{'GRU' * isinstance(layer, Recurrent)}{layer.outputs}" for layer in self._network)
        return f"<Policy for {self.game}: {self.inputs}-{'-'.join(widths)}>"

    def _check(self) -> None:
        if self.activation not in ACTIVATIONS:
            raise ValueError(f"the activation must be {' or '.join(ACTIVATIONS)}, not {self.activation!r}")
        if not self.layers or not self.parts or min(self.parts) < 1:
            raise ValueError("a policy needs a layer, and parts with at least one choice each")
        for depth, (before, layer) in enumerate(pairwise(self._network), 1):
            if layer.inputs != before.outputs:
                raise ValueError(f"layer {depth} takes {layer.inputs} numbers, but is given {before.outputs}")
        if (width := self._network[-1].outputs) != sum(self.parts):
            raise ValueError(
                f"the last layer gives {width} logits, but the parts have {sum(self.parts)} choices"
            )


def _frozen_layer(layer: tuple[ArrayLike, ArrayLike] | GRU) -> Layer:
    if isinstance(layer, GRU):
        return layer
    weights, biases = layer
    return frozen(weights), frozen(biases)


def _prepared(layer: Layer, depth: int) -> Linear | Recurrent:
    try:
        return Recurrent(layer) if isinstance(layer, GRU) else Linear(*layer)
    except ValueError as error:
        raise ValueError(f"layer {depth}: {error}") from None
