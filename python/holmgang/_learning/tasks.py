"""Turns the name of a task into the game and the options of an environment."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from holmgang import _native
from holmgang._api.arguments import MAP_PREFIX, names_a_task


class Recipe(NamedTuple):
    game: str
    task: str | None
    options: dict[str, Any]


def recipe_for(name: str, options: Mapping[str, Any], *, one_learner: bool = False) -> Recipe:
    """`name` is a game's, or a task's, over whose options the given ones are laid.

    With `one_learner`, the task's first opponent fills the learning team too.
    """
    if not names_a_task(name):
        return Recipe(name, None, dict(options))
    task = _native.task(name)
    opponents = task["opponents"]
    own: dict[str, Any] = {"teams": [opponents[0] if one_learner and opponents else None, *opponents]}
    settings = task["rules"] | task["encoder"]
    given = dict(options)
    if given.get("map") is None:
        settings |= {MAP_PREFIX + key: value for key, value in task["map"].items()}
    if (pool := given.get("map_pool", "train")) in _native.TASK_POOLS:
        given["map_pool"] = f"task {pool}"
        own["num_maps"] = _native.TASK_POOLS[pool]
    given["settings"] = settings | dict(given.get("settings") or {})
    return Recipe(task["game"], task["name"], own | given)
