"""Between Python's values and the protocol's. A value that cannot be sent raises where the agent gave it."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Union, get_args, get_origin

from holmgang.geometry import Point, Vec2, Vec3

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Record:
    """A struct with a field list. Its annotations say how it is read and written."""

    __slots__ = ()
    _tag: ClassVar[dict[str, str]] = {}
    """What marks it among the alternatives of a variant, such as `{"do": "stop"}`."""
    _keys: ClassVar[dict[str, str]] = {}
    """The protocol's keys, by attribute, where the two differ."""

    def __init_subclass__(cls, tag: dict[str, str] | None = None, keys: dict[str, str] | None = None) -> None:
        cls._tag, cls._keys = tag or cls._tag, keys or cls._keys
        # Without one, `dataclass` works out a signature, which would slow every agent's start.
        cls.__doc__ = cls.__doc__ or f"The engine's {cls.__name__}."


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


@cache
def _conversion(kind: Any) -> Callable[[Any], object] | None:
    """Points may be given in several forms. None if the type holds none."""
    if kind in (Vec2, Vec3):
        return as_vec2 if kind is Vec2 else as_vec3
    members = get_args(kind)
    if not (inner := _conversion(members[0]) if members else None):
        return None
    if NoneType in members:
        return lambda value: None if value is None else inner(value)
    return lambda values: [inner(value) for value in values]


@cache
def _fields(kind: Any) -> list[tuple[str, str, Any]]:
    """The attribute, the key and the type of each."""
    return [(f.name, kind._keys.get(f.name, f.name), f.type) for f in fields(kind)]


def _plain(value: Any, key: str) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{key} is {value}, but it must be a finite number")
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, type):
        raise TypeError(f"{value.__name__} is a class; write {value.__name__}(...)")
    if isinstance(value, Record):
        record_class: Any = type(value)
        plain: dict[str, object] = {**value._tag}
        for attribute, name, kind in _fields(record_class):
            part, convert = getattr(value, attribute), _conversion(kind)
            plain[name] = _plain(convert(part) if convert else part, name)
        return plain
    if isinstance(value, Vec2 | Vec3):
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


def _variant_reader(members: tuple[Any, ...]) -> Callable[[Any], Any]:
    alternatives = [(*tag, kind) for kind in members for tag in kind._tag.items()]

    def read(data: Any) -> Any:
        for key, name, kind in alternatives:
            if data.get(key) == name:
                return reader(kind)(data)
        raise ValueError(f"this SDK is older than the engine, and cannot read {data}")

    return read


def _reading(kind: Any, source: str, scope: dict[str, Any]) -> str:
    """An expression that makes a `kind` from the JSON in `source`. What it calls is added to `scope`."""
    origin, members = get_origin(kind), get_args(kind)
    if origin is list:
        item = _reading(members[0], "data", scope)
        return source if item == "data" else f"[{item} for data in {source}]"
    if NoneType in members:
        present = _reading(Union[tuple(m for m in members if m is not NoneType)], source, scope)  # noqa: UP007
        return source if present == source else f"(None if {source} is None else {present})"
    if origin in (Union, UnionType):
        scope[name := f"_{len(scope)}"] = _variant_reader(members)
        return f"{name}({source})"
    if kind in (Vec2, Vec3):  # Its own constructor would cost a call of a Python function.
        parts = [f"float({source}[{axis!r}])" for axis in kind._fields]
        return f"tuple.__new__({kind.__name__}, ({', '.join(parts)}))"
    if Record in getattr(kind, "__mro__", ()):
        parts = [_reading(part, f"{source}[{key!r}]", scope) for _, key, part in _fields(kind)]
        scope[name := f"_{len(scope)}"] = kind
        return f"{name}({', '.join(parts)})"
    return f"float({source})" if kind is float else source


@cache
def reader(kind: Any) -> Callable[[Any], Any]:
    """Makes a `kind` from its JSON. It runs every turn, so it is compiled, like a dataclass's methods."""
    scope: dict[str, Any] = {"Vec2": Vec2, "Vec3": Vec3}
    read: Callable[[Any], Any] = eval(f"lambda data: {_reading(kind, 'data', scope)}", scope)
    return read
