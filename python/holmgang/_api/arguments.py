"""Turns Python's arguments into the plain values that the engine reads."""

import json
import operator
import os
import re
import secrets
import sys
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from holmgang._native import MAX_SEED, InputError, game_titles, task

Path: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = Mapping[str, object]
Agent: TypeAlias = Path | Settings | None
"""As on the command line. Otherwise it is a seat that the caller drives, perhaps with seat options."""
Limits: TypeAlias = bool | Mapping[str, float]
"""Clocks or a sandbox: on or off, or on with other limits."""

MAP_PREFIX = "map."


def names_a_task(game_or_task: str) -> bool:
    """Or is meant to, so that an error should speak of tasks."""
    return game_or_task not in game_titles() and bool(re.search(r"/|-v\d+$", game_or_task))


def game_and_task(game_or_task: str) -> tuple[str, str | None]:
    return (task(game_or_task)["game"], game_or_task) if names_a_task(game_or_task) else (game_or_task, None)


def path_text(path: Path) -> str:
    text = os.fsdecode(path)
    if not text or "\0" in text:
        raise InputError(f"{text!r} names nothing")
    return text


def path_bytes(path: Path) -> bytes:
    return os.fsencode(path_text(path))


def chosen_seed(seed: int | None) -> int:
    if seed is None:
        least = 1 << 40  # Agents could guess a small one.
        return least + secrets.randbelow(MAX_SEED - least)
    if not 0 <= operator.index(seed) <= MAX_SEED:
        raise InputError(f"the seed must be from 0 to {MAX_SEED}, not {seed}")
    return operator.index(seed)


def setting_list(settings: Settings, origin: str) -> list[dict[str, str]]:
    def text(value: Any) -> str:
        plain = value.tolist() if hasattr(value, "tolist") else value
        return plain if isinstance(plain, str) else json.dumps(plain)

    return [{"key": key, "value": text(value), "origin": origin} for key, value in settings.items()]


def agent_text(agent: Path) -> str:
    """A path object always means a file or folder, even one named like a built-in agent."""
    return path_text(agent) if isinstance(agent, str) else os.path.join(".", path_text(agent))


def agent_spec(agent: Agent) -> dict[str, object]:
    if agent is None or isinstance(agent, Mapping):
        return {"settings": setting_list(agent or {}, "seat options")}
    return {"agent": agent_text(agent)}


def match_request(
    game: str,
    teams: Sequence[Agent],
    seed: int | None,
    settings: Settings | None,
    seats: Mapping[int, Agent] | None,
) -> dict[str, object]:
    """The start of a MatchSpec."""
    if isinstance(teams, str):
        raise TypeError("teams must be a list, with an agent for each")
    settings = settings or {}
    rules = {key: value for key, value in settings.items() if not key.startswith(MAP_PREFIX)}
    of_map = {key.removeprefix(MAP_PREFIX): value for key, value in settings.items() if key not in rules}
    return {
        "plan": {
            "game": game,
            "teams": [agent_spec(agent) for agent in teams],
            "seed": chosen_seed(seed),
            "rules": setting_list(rules, "settings"),
            "seats": [{"seat": seat, "agent": agent_spec(agent)} for seat, agent in (seats or {}).items()],
        },
        "map_settings": setting_list(of_map, "settings"),
    }


def hosting(clocks: Limits, sandbox: Limits) -> dict[str, object]:
    """That part of a MatchSpec. Python agents run under this interpreter."""

    def limits(choice: Limits) -> Mapping[str, float] | None:
        if isinstance(choice, Mapping):
            return dict(choice)
        return {} if choice else None

    return {"clocks": limits(clocks), "sandbox": limits(sandbox), "python": sys.executable}


def refuse_map_settings(settings: Settings | None) -> None:
    for key in settings or {}:
        if key.startswith(MAP_PREFIX):
            raise InputError(f"settings: {key!r} is for a generator, but the map is made already")
