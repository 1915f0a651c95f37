"""A trained network that needs only NumPy, and its file."""

import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate, pairwise
from operator import index
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

FORMAT = "holmgang policy"
VERSION = 1
MOST_BYTES = 1 << 28

Reals = NDArray[np.float64]
ACTIVATIONS: dict[str, Callable[[Reals], Reals]] = {"tanh": np.tanh, "relu": lambda x: np.maximum(x, 0)}


class Policy:
    """A multilayer perceptron from a game's encoded observations to its choices.

    `layers` are (weights[outputs, inputs], biases[outputs]), as in `torch.nn.Linear`. The last gives the
    logits of each part's choices in turn, and `parts` says how many each has. `options` and
    `encoding_version` are the `encoder_options` and `encoding_version` of the environment that trained it.

    A row's choices follow from that row alone: not from the batch, the number of threads, or earlier calls.
    So a policy plays the same match in an environment and as an agent, even if it is `sampled`.
    """

    def __init__(
        self,
        game: str,
        layers: Iterable[tuple[ArrayLike, ArrayLike]],
        parts: Iterable[int],
        options: Mapping[str, object] | None = None,
        activation: str = "tanh",
        sampled: bool = False,
        masked: bool = True,
        notes: Mapping[str, object] | None = None,
        *,
        encoding_version: int,
    ) -> None:
        self.game = game
        self.encoding_version = index(encoding_version)
        self.layers = tuple((_frozen(weights), _frozen(biases)) for weights, biases in layers)
        self.parts = tuple(map(index, parts))
        self.options = dict(options or {})
        self.activation = activation
        self.sampled = sampled
        """Whether it draws its choices by their probabilities. Otherwise it takes the likeliest."""
        self.masked = masked
        """Whether it heeds masks. A policy that was trained without them should not."""
        self.notes = dict(notes or {})
        """Anything that JSON can hold, such as how it was trained."""
        self._check()
        self._exact_weights = [_rounded(weights.astype(np.float64)).T for weights, _ in self.layers]
        self._spans = list(pairwise(accumulate(self.parts, initial=0)))
        self._input_keys = _mixed(np.arange(1, self.inputs + 1, dtype=np.uint64)) | np.uint64(1)
        self._choice_keys = _mixed(~np.arange(sum(self.parts), dtype=np.uint64))

    @property
    def inputs(self) -> int:
        """The size of an observation."""
        return int(self.layers[0][0].shape[1])

    def __call__(self, observations: ArrayLike, masks: ArrayLike | None = None) -> NDArray[np.int64]:
        """The choices for one observation or any batch of them, with one for each part on the last axis."""
        rows = np.asarray(observations, np.float32)
        scores = self.logits(rows)
        if self.sampled:
            scores += self._gumbel_noise(rows.reshape(-1, self.inputs)).reshape(scores.shape)
        if self.masked and masks is not None:
            offered = np.asarray(masks)
            if offered.shape != scores.shape:
                raise ValueError(f"the masks must have the shape {scores.shape}, not {offered.shape}")
            scores[offered == 0] = -np.inf
        choices = np.empty((*scores.shape[:-1], len(self.parts)), np.int64)
        for part, (start, end) in enumerate(self._spans):
            choices[..., part] = scores[..., start:end].argmax(-1)
        return choices

    def logits(self, observations: ArrayLike) -> Reals:
        """Those of the float32 network, to about six digits."""
        rows = np.asarray(observations, np.float32).astype(np.float64)
        if rows.shape[-1:] != (self.inputs,):
            raise ValueError(f"an observation must have {self.inputs} numbers, but the shape is {rows.shape}")
        if not np.isfinite(rows).all():
            raise ValueError("an observation must be finite")
        for depth, (weights, (_, biases)) in enumerate(zip(self._exact_weights, self.layers, strict=True)):
            rows = _rounded(ACTIVATIONS[self.activation](rows) if depth else rows) @ weights + biases
        return rows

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
        """Writes a `.npz` file, which is an agent as it is. An older one stays whole if this fails."""
        target = Path(path)
        if target.suffix != ".npz":
            raise ValueError(f"{target}: a policy's file must end in .npz")
        header = {"format": FORMAT, "version": VERSION} | {key: getattr(self, key) for key in _HEADER_TYPES}
        arrays: dict[str, Any] = {"header": np.array(json.dumps(header, default=_as_plain))}
        for depth, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights_{depth}": weights, f"biases_{depth}": biases}
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            with draft.open("wb") as file:
                np.savez_compressed(file, **arrays)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Policy":
        """Runs no code from the file. Raises ValueError, naming it, if it is not a sound policy."""
        with open(path, "rb") as file:
            try:
                arrays = _read_arrays(file)
                settings = _read_header(arrays.pop("header", None))
                names = [(f"weights_{depth}", f"biases_{depth}") for depth in range(len(arrays) // 2)]
                if set(arrays) != {name for pair in names for name in pair}:
                    raise ValueError(
                        f"expected weights_0, biases_0 and so on, but it has {', '.join(arrays)}"
                    )
                return cls(
                    layers=[(arrays[weights], arrays[biases]) for weights, biases in names], **settings
                )
            except (ValueError, TypeError, RecursionError) as error:
                raise ValueError(f"{os.fspath(path)}: {error}") from None

    def __repr__(self) -> str:
        widths = [self.inputs, *(len(biases) for _, biases in self.layers)]
        return f"<Policy for {self.game}: {'-'.join(map(str, widths))}>"

    def _check(self) -> None:
        if self.activation not in ACTIVATIONS:
            raise ValueError(f"the activation must be {' or '.join(ACTIVATIONS)}, not {self.activation!r}")
        if not self.layers or not self.parts or min(self.parts) < 1:
            raise ValueError("a policy needs a layer, and parts with at least one choice each")
        width = None
        for depth, (weights, biases) in enumerate(self.layers):
            if weights.ndim != 2 or weights.size == 0 or biases.shape != weights.shape[:1]:
                raise ValueError(
                    f"layer {depth}: expected weights[outputs, inputs] and biases[outputs],"
                    f" but the shapes are {weights.shape} and {biases.shape}"
                )
            if width not in (None, weights.shape[1]):
                raise ValueError(f"layer {depth} takes {weights.shape[1]} numbers, but is given {width}")
            if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
                raise ValueError(f"layer {depth} has numbers that are not finite")
            width = len(biases)
        if width != sum(self.parts):
            raise ValueError(
                f"the last layer gives {width} logits, but the parts have {sum(self.parts)} choices"
            )

    def _gumbel_noise(self, rows: NDArray[np.float32]) -> Reals:
        """Added to logits, it makes their maximum a sample. Each row's hash is its seed."""
        bits = np.ascontiguousarray(rows).view(np.uint32).astype(np.uint64)
        seeds = _mixed((bits * self._input_keys).sum(-1, keepdims=True))
        uniform = ((_mixed(seeds + self._choice_keys) >> np.uint64(12)) + 0.5) / 2.0**52
        noise: Reals = -np.log(-np.log(uniform))
        return noise


_HEADER_TYPES = {
    "game": str,
    "encoding_version": int,
    "options": dict,
    "parts": list,
    "activation": str,
    "sampled": bool,
    "masked": bool,
    "notes": dict,
}


def _frozen(numbers: ArrayLike) -> NDArray[np.float32]:
    copy = np.asarray(numbers).astype(np.float32, order="C", casting="same_kind")
    copy.flags.writeable = False
    return copy


def _rounded(rows: Reals) -> Reals:
    """Keeps so few bits of each row that a dot product is exact, in whatever order BLAS adds it up."""
    bits = (53 - rows.shape[-1].bit_length()) // 2
    _, exponents = np.frexp(np.abs(rows).max(-1, keepdims=True))
    units = np.ldexp(1.0, exponents - bits)
    rounded: Reals = np.rint(rows / units) * units
    return rounded


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finaliser of SplitMix64."""
    numbers = (numbers ^ (numbers >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ (numbers >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return numbers ^ (numbers >> np.uint64(31))


def _as_plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"JSON cannot hold {value!r}")


def _read_arrays(file: Any) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise ValueError(f"it unpacks to more than {MOST_BYTES >> 20} MiB")
            return {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, MemoryError, OSError, RuntimeError) as error:
        raise ValueError(f"it is damaged, or no .npz file ({error})") from None


def _read_header(text: Any) -> dict[str, Any]:
    header = json.loads(text.item()) if text is not None and text.dtype.kind == "U" else None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError("it holds no policy; holmgang.Policy(...).save writes one")
    if header.get("version") != VERSION:
        raise ValueError(
            f"it is of version {header.get('version')}, and this Holmgang reads version {VERSION}"
        )
    for key, kind in _HEADER_TYPES.items():
        if key in header and not isinstance(header[key], kind):
            raise ValueError(f"in its header, {key} must be of type {kind.__name__}, not {header[key]!r}")
    if missing := [key for key in ("game", "encoding_version", "parts") if key not in header]:
        raise ValueError(f"its header lacks {' and '.join(missing)}")
    return {key: header[key] for key in _HEADER_TYPES if key in header}
