"""Gives Gymnasium an id for each game and task."""

import re


def id_of(game: str, title: str) -> str:
    """The game's name in CamelCase, with the capitals of its title if that starts with the name."""
    name = "".join(word.capitalize() for word in re.findall(r"[^\W_]+", game))
    spelt = re.sub(r"[\W_]", "", title)[: len(name)]
    if spelt.lower() == name.lower():
        name = "".join(map(min, name, spelt))  # A capital comes before its small letter.
    return f"holmgang/{name}-v0"


def register() -> None:
    """Does nothing without Gymnasium, or without the compiled package."""
    try:
        import gymnasium

        from holmgang._native import game_titles, task_names
    except ImportError:
        return
    ids = {id_of(game, title): game for game, title in game_titles().items()}
    # Gymnasium would raise for a file that is misnamed; `holmgang conform` reports that.
    ids |= {task: task for task in task_names() if re.fullmatch(r"[\w-]+/[a-z0-9-]+-v[1-9]\d*", task)}
    for name, game in ids.items():
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                # The class itself, whose metadata lets Gymnasium add the modes human and rgb_array_list.
                entry_point="holmgang._learning.single_agent:Env",
                vector_entry_point="holmgang._learning:_make_vec",
                kwargs={"game": game},
            )
