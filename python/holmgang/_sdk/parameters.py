"""Gives an agent what was written after its name, as in `my_bot.py:caution=2`."""

import dataclasses
import json
import os
from typing import Any, NoReturn, TypeVar

from holmgang._sdk.link import connect, fail
from holmgang._sdk.values import encode

T = TypeVar("T")


def _reject(key: str, reason: str) -> NoReturn:
    """The engine ends its run as for any bad argument, and does not count a crash."""
    connect().send(encode({"type": "reject", "parameter": key, "reason": reason}))
    fail(reason)


def _defaults(agent_class: type) -> dict[str, object]:
    """Its public attributes, without methods and properties."""
    found = {name: getattr(agent_class, name) for name in dir(agent_class) if not name.startswith("_")}
    return {name: v for name, v in found.items() if not callable(v) and not hasattr(v, "__get__")}


def _unknown(agent_class: type, key: str, known: list[str]) -> str:
    import difflib  # Only on this path, for a quick start.

    text = f"{agent_class.__name__} has no parameter '{key}'"
    if nearest := difflib.get_close_matches(key, [*known, *connect().start["options"]], n=1):
        return f"{text}; did you mean '{nearest[0]}'?"
    if known:
        return f"{text}; it has {', '.join(known)}"
    return f"{text}; a parameter is an attribute of the class, such as `{key} = 1`"


def _like(default: object, key: str, value: Any) -> object:
    """The engine has typed `value` by its look alone. The default says what was meant."""
    if isinstance(default, str):
        return value if isinstance(value, str) else json.dumps(value)
    if isinstance(default, bool):
        word = str(value).lower()
        if word not in ("true", "false", "1", "0"):
            _reject(key, f"the parameter '{key}' must be true or false, but got {value!r}")
        return word in ("true", "1")
    if isinstance(default, int | float):
        if type(value) not in (int, float):
            _reject(key, f"the parameter '{key}' must be a number, but got {value!r}")
        return float(value) if isinstance(default, float) else value
    if isinstance(default, os.PathLike):
        return type(default)(str(value))  # type: ignore[call-arg]
    return value


def create(agent_class: type[T], parameters: dict[str, Any]) -> T:
    """They are set on the class, so `__init__` sees them. A dataclass takes its fields as arguments."""
    fields = dataclasses.fields(agent_class) if dataclasses.is_dataclass(agent_class) else ()
    arguments = {field.name: field.default for field in fields if field.init}
    defaults = _defaults(agent_class) | arguments
    values = {}
    for key, value in parameters.items():
        if key not in defaults:
            _reject(key, _unknown(agent_class, key, list(defaults)))
        values[key] = _like(defaults[key], key, value)
        if key not in arguments:
            setattr(agent_class, key, values.pop(key))
    return agent_class(**values)
