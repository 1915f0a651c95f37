"""Holmgang: a platform for game AI.

To write an agent, import a game, such as `holmgang.paintbol`; that needs only the standard library.
To play matches, read maps and replays, and make learning environments, use the names here; they need the
installed package.
"""

# Every agent's process imports this file, and there it loads nothing, not even `typing`.
import os

TYPE_CHECKING = False

__all__ = [
    "GRU",
    "InputError",
    "Map",
    "Match",
    "Policy",
    "Replay",
    "env",
    "evaluate",
    "parallel_env",
    "play",
    "ratings",
    "sb3_env",
    "sb3_policy",
    "tournament",
    "vector_env",
]

if TYPE_CHECKING:
    from holmgang._api import InputError, Map, Match, Replay, evaluate, play, ratings, tournament
    from holmgang._learning import env, parallel_env, sb3_env, sb3_policy, vector_env
    from holmgang._policy import Policy
    from holmgang._policy_layers import GRU

    __version__: str
else:

    def __getattr__(name):
        from importlib import import_module, util

        if name == "__version__" and util.find_spec("holmgang._native"):
            return import_module("holmgang._native").VERSION
        if name not in __all__:
            raise AttributeError(f"module 'holmgang' has no attribute {name!r}")
        if name in ("GRU", "Policy"):
            return getattr(import_module("holmgang._policy"), name)
        if util.find_spec("holmgang._native") is None:
            raise ImportError(
                f"holmgang.{name} needs the compiled package, and this copy of holmgang is only the SDK for"
                " agents. In a checkout of Holmgang, run: pip install ."
            )
        learning = name in ("env", "parallel_env", "sb3_env", "sb3_policy", "vector_env")
        return getattr(import_module("holmgang._learning" if learning else "holmgang._api"), name)

    def __dir__():
        return [*__all__, *globals()]

    if _hosts_sdk := os.environ.get("HOLMGANG_AGENT_SDK"):
        # An agent's SDK is that of the program which hosts it, whatever is installed.
        __path__.insert(0, _hosts_sdk)
    elif os.path.isdir(os.path.join(__path__[0], "_learning")):  # The SDK for agents has no environments.
        from pkgutil import extend_path as _extend_path

        __path__ = _extend_path(__path__, __name__)  # A game's wheel may lie in another site-packages.
        if _hosts_sdk is None:  # It is empty for an agent that starts a Python of its own.
            from holmgang._gymnasium_ids import register as _register

            _register()


del TYPE_CHECKING
