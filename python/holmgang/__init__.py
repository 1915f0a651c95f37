"""Holmgang: a platform for game AI.

To write an agent, import a game, such as `holmgang.paintbol`; that needs only the standard library.
To play matches and read maps and replays, use the names here; they need the installed package.
"""

# Every agent's process imports this file, so it imports nothing, not even `typing`.
TYPE_CHECKING = False

__all__ = ["InputError", "Map", "Match", "Replay", "play"]

if TYPE_CHECKING:
    from holmgang._api import InputError, Map, Match, Replay, play
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'holmgang' has no attribute {name!r}")
        from importlib import import_module, util

        if util.find_spec("holmgang._native") is None:
            raise ImportError(
                f"holmgang.{name} needs the compiled package, and this copy of holmgang is only the SDK for"
                " agents. In a checkout of Holmgang, run: pip install ."
            )
        return getattr(import_module("holmgang._api"), name)

    def __dir__():
        return [*__all__, *globals()]


del TYPE_CHECKING
