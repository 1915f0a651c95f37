"""Between Python's values and the protocol's. A value that cannot be sent raises where the agent gave it."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from holmgang.geometry import Point, Vec2, Vec3

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def _coordinates(point: Any) -> list[float]:
    """Empty if it is no point."""
    place = getattr(point, "position", point)
    try:
        if isinstance(place, dict):
            return [float(place[axis]) for axis in ("xyz" if "y" in place else "xz")]
        return [] if isinstance(place, str | bytes | set) else [float(number) for number in place]
    except (TypeError, ValueError, KeyError):
        return []


def as_vec2(point: Point) -> Vec2:
    numbers = _coordinates(point)
    if len(numbers) not in (2, 3):
        raise TypeError(f"expected a point such as (x, z) or (x, y, z), but got {point!r}")
    return Vec2(numbers[0], numbers[-1])


def as_vec3(point: Point) -> Vec3:
    numbers = _coordinates(point)
    if len(numbers) != 3:
        raise TypeError(f"expected a point with a height, (x, y, z), but got {point!r}")
    return Vec3(*numbers)


def _plain(value: Any, key: str) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{key} is {value}, but it must be a finite number")
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, type):
        raise TypeError(f"{value.__name__} is a class; write {value.__name__}(...)")
    if hasattr(value, "_write"):
        value = dict([value._tag], **value._write()) if hasattr(value, "_tag") else value._write()
    elif isinstance(value, Vec2 | Vec3):
        value = value._asdict()
    elif hasattr(value, "tolist"):  # The scalars and arrays of NumPy, PyTorch and JAX.
        return _plain(value.tolist(), key)
    if isinstance(value, Mapping):
        return {name: _plain(part, name) for name, part in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return [_plain(part, key) for part in value]
    raise TypeError(f"{key} is {value!r}, and a {type(value).__name__} cannot be sent to the engine")


def encode(value: object) -> bytes:
    return _to_json(_plain(value, "the value")).encode()


def read_one_of(data: Any, *kinds: Any) -> Any:
    for kind in kinds:
        key, name = kind._tag
        if data[key] == name:
            return kind._read(data)
    raise ValueError(f"this SDK is older than the engine, and cannot read {data}")
