"""Between Python's values and the protocol's. A value that cannot be sent raises where the agent gave it."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import isfinite
from types import NoneType, UnionType

from holmgang._sdk.hints import Any
from holmgang._sdk.records import Record
from holmgang.geometry import Point, Vec2, Vec3

_SENT_AS_THEY_ARE = frozenset((str, int, bool, NoneType))
_READ_AS_THEY_ARE = (str, int, bool, Any)
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def _coordinates(point: Any) -> list[float]:
    """Empty if it is no point."""
    place = getattr(point, "position", point)
    try:
        if isinstance(place, tuple):
            return list(map(float, place))
        if isinstance(place, dict):
            return [float(place[axis]) for axis in ("xyz" if "y" in place else "xz")]
        return [] if isinstance(place, str | bytes | set) else [float(number) for number in place]
    except (TypeError, ValueError, KeyError):
        return []


def as_vec2(point: Point) -> Vec2:
    numbers = _coordinates(point)
    if len(numbers) not in (2, 3):
        raise TypeError(f"expected a point such as (x, z) or (x, y, z), but got {point!r}")
    return tuple.__new__(Vec2, (numbers[0], numbers[-1]))


def as_vec3(point: Point) -> Vec3:
    numbers = _coordinates(point)
    if len(numbers) != 3:
        raise TypeError(f"expected a point with a height, (x, y, z), but got {point!r}")
    return tuple.__new__(Vec3, numbers)


@cache
def _conversion(kind: Any) -> Callable[[Any], object] | None:
    """Points may be given in several forms. None if the type holds none."""
    if kind in (Vec2, Vec3):
        return as_vec2 if kind is Vec2 else as_vec3
    members = getattr(kind, "__args__", ())
    if not (inner := _conversion(members[0]) if members else None):
        return None
    if NoneType in members:
        return lambda value: None if value is None else inner(value)
    return lambda values: [inner(value) for value in values]


@cache
def _written_fields(kind: Any) -> list[tuple[str, str, Callable[[Any], object] | None]]:
    """The attribute, the key and the conversion of each."""
    return [(name, kind._keys.get(name, name), _conversion(part)) for name, part in kind._types.items()]


def _plain(value: Any, key: str) -> object:
    if isinstance(value, Record):
        plain: dict[str, object] = {**value._tag}
        declared: Any = value._declared
        for attribute, name, convert in _written_fields(declared):
            part = getattr(value, attribute)
            if convert:
                part = convert(part)
            is_plain = type(part) in _SENT_AS_THEY_ARE or (type(part) is float and isfinite(part))
            plain[name] = part if is_plain else _plain(part, name)
        return plain
    if isinstance(value, float) and not isfinite(value):
        raise ValueError(f"{key} is {value}, but it must be a finite number")
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, type):
        raise TypeError(f"{value.__name__} is a class; write {value.__name__}(...)")
    if isinstance(value, (Vec2, Vec3)):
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


def _variant_reader(members: list[Any]) -> Callable[[Any], Any]:
    alternatives = [(*tag, kind) for kind in members for tag in kind._tag.items()]

    def read(data: Any) -> Any:
        for key, name, kind in alternatives:
            if data.get(key) == name:
                return reader(kind)(data)
        raise ValueError(f"this SDK is older than the engine, and cannot read {data}")

    return read


def _made(kind: type[Record], attributes: dict[str, object]) -> Record:
    record = object.__new__(kind)
    object.__setattr__(record, "__dict__", attributes)
    return record


def _reading(kind: Any, source: str, scope: dict[str, Any]) -> str:
    """An expression that makes a `kind` from the JSON in `source`. What it calls is added to `scope`."""
    if kind is float:
        return f"float({source})"
    if kind in (Vec2, Vec3):  # Its own constructor would cost a call of a Python function.
        parts = [f"float({source}[{axis!r}])" for axis in kind._fields]
        return f"tuple.__new__({kind.__name__}, ({', '.join(parts)}))"
    if Record in getattr(kind, "__mro__", ()):
        parts = [
            f"{name!r}: " + _reading(part, f"{source}[{kind._keys.get(name, name)!r}]", scope)
            for name, part in kind._types.items()
        ]
        scope[name := f"_{len(scope)}"] = kind
        return f"_made({name}, {{{', '.join(parts)}}})"
    if getattr(kind, "__origin__", None) is list:
        if (item := kind.__args__[0]) in _READ_AS_THEY_ARE:
            return source
        scope[name := f"_{len(scope)}"] = item  # Most lists stay empty, and their items need no reader.
        return f"({source} and [*map(reader({name}), {source})])"
    if not isinstance(kind, UnionType):
        return source
    members = [member for member in kind.__args__ if member is not NoneType]
    if len(members) == 1:
        present = _reading(members[0], source, scope)
    else:
        scope[name := f"_{len(scope)}"] = _variant_reader(members)
        present = f"{name}({source})"
    is_optional = NoneType in kind.__args__ and present != source
    return f"(None if {source} is None else {present})" if is_optional else present


@cache
def reader(kind: Any) -> Callable[[Any], Any]:
    """Makes a `kind` from its JSON. It runs every turn, so it is compiled, like a dataclass's methods."""
    scope: dict[str, Any] = {"Vec2": Vec2, "Vec3": Vec3, "_made": _made, "reader": reader}
    read: Callable[[Any], Any] = eval(f"lambda data: {_reading(kind, 'data', scope)}", scope)
    return read
