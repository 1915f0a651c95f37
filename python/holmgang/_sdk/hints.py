"""What the SDK takes from `typing`. Type checkers get the real names, and a running agent gets stand-ins.

Importing `typing` and what it needs takes about as long as starting Python, in every seat of every match.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any as Any
    from typing import ClassVar as ClassVar
    from typing import Generic as Generic
    from typing import Literal as Literal
    from typing import NoReturn as NoReturn
    from typing import Protocol as Protocol
    from typing import TypeAlias as TypeAlias
    from typing import TypeVar as TypeVar
    from typing import cast as cast

    from typing_extensions import dataclass_transform as dataclass_transform
else:
    from types import GenericAlias

    Any = NoReturn = Protocol = TypeAlias = object

    class Generic:
        __class_getitem__ = classmethod(GenericAlias)

    ClassVar = Generic

    class Literal:
        def __class_getitem__(cls, texts):
            return str

    def TypeVar(name, bound=object):
        return bound

    def cast(kind, value):
        return value

    def dataclass_transform(**_):
        return lambda cls: cls


def export_literals(module: dict[str, Any], literals: dict[str, list[str]]) -> None:
    """For the end of a module, with its globals. Whoever asks it for one of these gets the real Literal."""
    for name in literals:
        if module.get(name) is str:
            del module[name]

    def real_literal(name: str) -> object:
        if name not in literals:
            raise AttributeError(f"module {module['__name__']!r} has no attribute {name!r}")
        import typing

        return module.setdefault(name, typing.Literal[tuple(literals[name])])

    names = [*module, *literals]
    module.setdefault("__all__", [name for name in names if not name.startswith("_")])
    module.update(__getattr__=real_literal, __dir__=lambda: {*module, *literals})
