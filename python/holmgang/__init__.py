"""Holmgang: a platform for game AI.

To write an agent, import a game, such as `holmgang.paintbol`; that needs only the standard library.
To play matches, read maps and replays, and make learning environments, use the names here; they need the
installed package.
"""

# Every agent's process imports this file, so it loads nothing, not even `typing`.
import sys

TYPE_CHECKING = False

__all__ = [
    "InputError",
    "Map",
    "Match",
    "Policy",
    "Replay",
    "env",
    "parallel_env",
    "play",
    "sb3_env",
    "sb3_policy",
    "vector_env",
]

if TYPE_CHECKING:
    from holmgang._api import InputError, Map, Match, Replay, play
    from holmgang._learning import env, parallel_env, sb3_env, sb3_policy, vector_env
    from holmgang._policy import Policy

    __version__: str
else:

    def __getattr__(name):
        from importlib import import_module, util

        if name == "__version__" and util.find_spec("holmgang._native"):
            return import_module("holmgang._native").VERSION
        if name not in __all__:
            raise AttributeError(f"module 'holmgang' has no attribute {name!r}")
        if name == "Policy":
            return import_module("holmgang._policy").Policy
        if util.find_spec("holmgang._native") is None:
            raise ImportError(
                f"holmgang.{name} needs the compiled package, and this copy of holmgang is only the SDK for"
                " agents. In a checkout of Holmgang, run: pip install ."
            )
        learning = name in ("env", "parallel_env", "sb3_env", "sb3_policy", "vector_env")
        return getattr(import_module("holmgang._learning" if learning else "holmgang._api"), name)

    def __dir__():
        return [*__all__, *globals()]

    class _AfterGymnasium:
        """Registers the environments once Gymnasium is imported, for it finds no plug-ins by itself."""

        def find_spec(self, name, path=None, target=None):
            if name != "gymnasium":
                return None
            from holmgang._gymnasium_ids import registering_spec

            return registering_spec(finder for finder in sys.meta_path if type(finder).__module__ != __name__)

    if sys.modules.get("gymnasium") is None:
        sys.meta_path.insert(0, _AfterGymnasium())
    else:
        from holmgang._gymnasium_ids import register as _register

        _register(sys.modules["gymnasium"])


del TYPE_CHECKING
