"""Gives Gymnasium the environments' ids, whether it is imported before `holmgang` or after."""

from collections.abc import Iterable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import Any

GAMES = {"PaintBol": "paintbol", "StealTower": "steal-tower", "Tanks": "tanks"}


def register(gymnasium: ModuleType) -> None:
    if find_spec("holmgang._learning") is None:  # The SDK for agents has no environments.
        return
    for title, game in GAMES.items():
        if (name := f"holmgang/{title}-v0") not in gymnasium.registry:
            gymnasium.register(
                name,
                # The class itself, whose metadata lets Gymnasium add the modes human and rgb_array_list.
                entry_point="holmgang._learning.single_agent:Env",
                vector_entry_point="holmgang._learning:_make_vec",
                kwargs={"game": game},
            )


class RegisteringLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        register(module)


def registering_spec(finders: Iterable[Any]) -> ModuleSpec | None:
    """Gymnasium as the other finders find it, with `register` added to its loading."""
    for finder in finders:
        spec: ModuleSpec | None = finder.find_spec("gymnasium", None)
        if spec is not None:
            if type(spec.loader) is SourceFileLoader:
                spec.loader = RegisteringLoader(spec.loader.name, spec.loader.path)
            return spec
    return None
