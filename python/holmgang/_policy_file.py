"""A policy's `.npz` file."""

import json
import os
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from holmgang._policy_layers import GRU, Layer

FORMAT = "holmgang policy"
NEWEST_VERSION = 2
LINEAR_ARRAYS = ("weights", "biases")
GRU_ARRAYS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
MOST_BYTES = 1 << 28

HEADER_TYPES = {
    "game": str,
    "encoding_version": int,
    "options": dict,
    "parts": list,
    "activation": str,
    "sampled": bool,
    "masked": bool,
    "notes": dict,
}


def check_replaceable(target: Path) -> None:
    """Raises ValueError unless `write_policy` would take this name."""
    if target.suffix != ".npz":
        raise ValueError(f"{target}: a policy's file must end in .npz")
    if target.exists() and target.stat().st_size > 0 and not _holds_a_policy(target):
        raise ValueError(f"{target}: exists and is not a policy; choose another name, or remove it first")


def write_policy(target: Path, settings: Mapping[str, object], layers: Sequence[Layer]) -> None:
    check_replaceable(target)
    target = Path(os.path.realpath(target))  # A link is written through, not replaced.
    # A perceptron keeps the version that every release reads.
    version = 2 if any(isinstance(layer, GRU) for layer in layers) else 1
    header = {"format": FORMAT, "version": version, **settings}
    arrays: dict[str, Any] = {"header": np.array(json.dumps(header, default=_as_plain))}
    for depth, layer in enumerate(layers):
        if isinstance(layer, GRU):
            arrays |= {f"{name}_{depth}": getattr(layer, name) for name in GRU_ARRAYS}
        else:
            arrays |= {f"{name}_{depth}": array for name, array in zip(LINEAR_ARRAYS, layer, strict=True)}
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            np.savez_compressed(file, **arrays)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def read_policy(file: BinaryIO) -> dict[str, Any]:
    """The arguments for `Policy`."""
    arrays = _read_arrays(file)
    settings = _read_header(arrays.pop("header", None))
    layers: list[Any] = []
    while arrays:
        recurrent = f"weight_ih_{len(layers)}" in arrays
        names = [f"{name}_{len(layers)}" for name in (GRU_ARRAYS if recurrent else LINEAR_ARRAYS)]
        if not arrays.keys() >= set(names):
            raise ValueError(f"expected the arrays {', '.join(names)}, but found {', '.join(arrays)}")
        own = [arrays.pop(name) for name in names]
        layers.append(GRU(*own) if recurrent else own)
    return {"layers": layers, **settings}


def _holds_a_policy(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            read_policy(file)
    except (OSError, ValueError, RecursionError):
        return False
    return True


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
    if header.get("version") not in range(1, NEWEST_VERSION + 1):
        raise ValueError(
            f"it is of version {header.get('version')}, and this Holmgang reads up to {NEWEST_VERSION}"
        )
    for key, kind in HEADER_TYPES.items():
        if key in header and not isinstance(header[key], kind):
            raise ValueError(f"in its header, {key} must be of type {kind.__name__}, not {header[key]!r}")
    if missing := [key for key in ("game", "encoding_version", "parts") if key not in header]:
        raise ValueError(f"its header lacks {' and '.join(missing)}")
    return {key: header[key] for key in HEADER_TYPES if key in header}
