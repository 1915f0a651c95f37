"""The base of the generated classes: frozen dataclasses that cost little until they are used as such.

Importing `dataclasses` and applying it to a game's classes takes longer than starting Python, in every seat
of every match. Reading a record and giving an order need neither, so a class is handed to `dataclass` only
when something else is first asked of it.
"""

import _thread
from collections.abc import Callable

from holmgang._sdk.hints import TYPE_CHECKING, Any, ClassVar, dataclass_transform


class _FieldArguments(dict[str, Any]):
    """For `dataclasses.field`."""


if TYPE_CHECKING:
    from dataclasses import field as field
else:
    field = _FieldArguments


_completing = _thread.RLock()


def _as_dataclass(cls: "type[Record]") -> type:
    import dataclasses

    with _completing:
        if "__dataclass_fields__" not in vars(cls):
            for name in cls._types:
                if isinstance(arguments := vars(cls).get(name), _FieldArguments):
                    setattr(cls, name, dataclasses.field(**arguments))
            dataclasses.dataclass(cls, frozen=True)
    return cls


class _FromDataclass:
    """Stands in the base for a member, until `dataclass` has put the real one in the subclass."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: "type[Record]") -> Any:
        members = {} if owner is Record else vars(_as_dataclass(owner._declared))
        if self._name not in members:
            raise AttributeError(self._name)
        bind: Callable[[object, type], Any] | None = getattr(members[self._name], "__get__", None)
        return bind(instance, owner) if bind else members[self._name]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record:
    """A struct with a field list. Its annotations say how it is read and written."""

    if TYPE_CHECKING:  # Or `get_type_hints` would list them with the fields.
        _tag: ClassVar[dict[str, str]]
        """What marks it among the alternatives of a variant, such as `{"do": "stop"}`."""
        _keys: ClassVar[dict[str, str]]
        """The protocol's keys, by attribute, where the two differ."""
        _types: ClassVar[dict[str, Any]]
        """By attribute."""
        _defaults: ClassVar[dict[str, object]]
        """Those that need no factory."""
        _most_positional: ClassVar[int]
        _declared: ClassVar["type[Record]"]
        """The direct subclass of Record that it is, or derives from."""

    def __init_subclass__(cls, tag: dict[str, str] | None = None, keys: dict[str, str] | None = None) -> None:
        if Record not in cls.__bases__:
            return
        cls._tag, cls._keys, cls._types, cls._declared = tag or {}, keys or {}, cls.__annotations__, cls
        cls._defaults, cls._most_positional = {}, len(cls._types)
        for name in vars(cls).keys() & cls._types:
            if not isinstance(default := getattr(cls, name), _FieldArguments):
                cls._defaults[name] = default
            elif "kw_only" in default:
                cls._most_positional = 0
        # Without one, `dataclass` would ask for the signature, which asks for `dataclass`.
        cls.__doc__ = cls.__doc__ or f"The engine's {cls.__name__}."

    if not TYPE_CHECKING:

        def __init__(self, /, *values, **named):
            given = dict(zip(self._types, values), **named)  # noqa: B905
            attributes = self._defaults | given
            if (
                len(values) <= self._most_positional
                and len(given) == len(values) + len(named)
                and attributes.keys() == self._types.keys()
            ):
                vars(self).update(attributes)
            else:  # It takes a factory, or it is a mistake, which Python explains best.
                _as_dataclass(self._declared).__init__(self, *values, **named)

        # As in any frozen dataclass, a subclass may add attributes. The real methods pass those on to these.

        def __setattr__(self, name, value):
            is_frozen = type(self) is self._declared or name in self._types
            (_as_dataclass(self._declared) if is_frozen else object).__setattr__(self, name, value)

        def __delattr__(self, name):
            is_frozen = type(self) is self._declared or name in self._types
            (_as_dataclass(self._declared) if is_frozen else object).__delattr__(self, name)

        __dataclass_fields__ = _FromDataclass()
        __dataclass_params__ = _FromDataclass()
        __eq__ = _FromDataclass()
        __hash__ = _FromDataclass()
        __match_args__ = _FromDataclass()
        __replace__ = _FromDataclass()
        __repr__ = _FromDataclass()
        # `dataclass` adds none, but `inspect` asks for it before it reads __init__.
        __signature__ = _FromDataclass()
