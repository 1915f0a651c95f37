"""Gives an agent what was written after its name, as in `my_bot.py:caution=2`."""

import os
from enum import Enum
from numbers import Integral, Real
from types import NoneType, UnionType

from holmgang._sdk.hints import Any, NoReturn, TypeVar
from holmgang._sdk.link import connect, fail
from holmgang._sdk.values import encode

T = TypeVar("T")

_NO_DEFAULT = object()
_TRUE = ("true", "on", "yes", "1")
_FALSE = ("false", "off", "no", "0")


def _reject(key: str, reason: str) -> NoReturn:
    """The engine ends its run as for any bad argument, and does not count a crash."""
    connect().send(encode({"type": "reject", "parameter": key, "reason": reason}))
    fail(reason)


def _defaults(agent_class: type) -> dict[str, object]:
    """Its public attributes, without methods and properties."""
    found = {name: getattr(agent_class, name) for name in dir(agent_class) if not name.startswith("_")}
    return {name: v for name, v in found.items() if not callable(v) and not hasattr(v, "__get__")}


def _dataclass_arguments(agent_class: Any) -> dict[str, object]:
    """With their defaults. Empty unless it is a dataclass."""
    if not hasattr(agent_class, "__dataclass_fields__"):
        return {}
    from dataclasses import MISSING, fields  # Late, for a quick start.

    return {f.name: _NO_DEFAULT if f.default is MISSING else f.default for f in fields(agent_class) if f.init}


def _unknown(agent_class: type, key: str, known: list[str]) -> str:
    import difflib  # Only on this path, for a quick start.

    text = f"{agent_class.__name__} has no parameter '{key}'"
    if nearest := difflib.get_close_matches(key, [*known, *connect().start["options"]], n=1):
        return f"{text}; did you mean '{nearest[0]}'?"
    if known:
        return f"{text}; it has {', '.join(known)}"
    return f"{text}; a parameter is an attribute of the class, such as `{key} = 1`"


def _declared_types(agent_class: type, key: str) -> set[object]:
    if not any(key in getattr(base, "__annotations__", ()) for base in agent_class.__mro__):
        return set()
    from typing import ClassVar, Union, get_args, get_origin, get_type_hints  # Late, for a quick start.

    try:
        hint = get_type_hints(agent_class).get(key)
    except (NameError, TypeError):  # Annotations that only a type checker can read.
        return set()
    if get_origin(hint) is ClassVar:
        hint = get_args(hint)[0]
    return set(get_args(hint)) if get_origin(hint) in (Union, UnionType) else {get_origin(hint) or hint}


def _kind(default: object, declared: set[object]) -> type:
    """An annotation decides where the default cannot: in `rate: float = 1` and `tag: str | None = None`."""
    if type(default) is int and float in declared:
        return float
    if default is None or default is _NO_DEFAULT:
        kinds = [kind for kind in declared if isinstance(kind, type) and kind is not NoneType]
        return kinds[0] if len(kinds) == 1 else object
    return type(default)


def _number(kind: type, key: str, value: Any, text: str) -> object:
    if type(value) not in (int, float):
        _reject(key, f"the parameter '{key}' must be a number, but got {text!r}")
    if not issubclass(kind, Integral):
        return float(value)
    if value != int(value):
        _reject(key, f"the parameter '{key}' must be a whole number, as its default is, but got {text!r}")
    return int(text) if text.lstrip("+-").isdigit() else int(value)  # The text is exact past 64 bits.


def _converted(kind: type, key: str, value: Any, text: str) -> object:
    """The engine has typed `value` by the look of `text` alone. `kind` says what was meant."""
    if issubclass(kind, Enum):
        for member in kind:
            if text in (member.name, str(member.value)):
                return member
        _reject(key, f"the parameter '{key}' must be one of {', '.join(kind.__members__)}, but got {text!r}")
    if issubclass(kind, str):
        return text
    if issubclass(kind, os.PathLike):
        return kind(text)  # type: ignore[call-arg]
    if kind is bool:
        if text.lower() not in (*_TRUE, *_FALSE):
            _reject(key, f"the parameter '{key}' must be true or false, but got {text!r}")
        return text.lower() in _TRUE
    if issubclass(kind, Real):
        return _number(kind, key, value, text)
    if kind in (list, tuple, dict):
        if not isinstance(value, dict if kind is dict else list):
            shape = "object" if kind is dict else "list"
            _reject(key, f"the parameter '{key}' must be a JSON {shape}, but got {text!r}")
        return kind(value)
    return value


def create(agent_class: type[T], parameters: dict[str, Any], texts: dict[str, str]) -> T:
    """They are set on the class, so `__init__` sees them. A dataclass takes its fields as arguments."""
    arguments = _dataclass_arguments(agent_class)
    defaults = _defaults(agent_class) | arguments
    values: dict[str, object] = {}
    for key, value in parameters.items():
        if key not in defaults:
            _reject(key, _unknown(agent_class, key, list(defaults)))
        declared = _declared_types(agent_class, key)
        if value is None and (defaults[key] is None or NoneType in declared):
            values[key] = None
        else:
            values[key] = _converted(_kind(defaults[key], declared), key, value, texts[key])
        if key not in arguments:
            setattr(agent_class, key, values.pop(key))
    return agent_class(**values)
