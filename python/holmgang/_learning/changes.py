"""What a trainer changes from one episode to the next."""

import difflib
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from holmgang._api import InputError
from holmgang._api.arguments import MAP_PREFIX, Settings
from holmgang._learning.seating import Player

EpisodeHook: TypeAlias = Callable[[int, dict[str, Any] | None], Mapping[str, Any] | None]
"""From a match's index, and the result of the episode that has ended there, to options as for `reset`."""

CHANGEABLE = ("teams", "seats", "settings")


class Changes(NamedTuple):
    """None keeps what there is."""

    teams: Sequence[Player] | None = None
    seats: Mapping[int, Player] | None = None
    settings: Settings | None = None


def changes_in(options: Mapping[str, Any] | None, fixed: Collection[str]) -> Changes | None:
    """Any further key is taken for a setting, which the engine will judge. `fixed` are those to refuse."""
    if options is not None and not isinstance(options, Mapping):
        raise TypeError(f"the options of an episode must be a dict or None, not {type(options).__name__}")
    if not options:
        return None
    for key in options:
        if key in fixed and key not in CHANGEABLE:
            raise InputError(f"{key} cannot change with an episode; give it when you make the environment")
    by_name = {key: value for key, value in options.items() if key not in CHANGEABLE}
    return Changes(options.get("teams"), options.get("seats"), {**(options.get("settings") or {}), **by_name})


def meant_for_us(options: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """Wrappers and PettingZoo's tests put keys of their own among the options of `reset`.

    So a key is dropped unless it is among `names`, is nearly so, or names a map's parameter.
    """
    return {
        key: value
        for key, value in options.items()
        if isinstance(key, str)
        and (key.startswith(MAP_PREFIX) or difflib.get_close_matches(key, names, 1, cutoff=0.8))
    }
