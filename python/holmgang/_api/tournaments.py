import os
import tempfile
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from holmgang._api.arguments import Limits, Path, Settings, agent_text, game_and_task, path_text, setting_list
from holmgang._api.maps import Map
from holmgang._api.program import flags, run_command
from holmgang._api.tables import Record
from holmgang._native import InputError
from holmgang._policy import Policy

Entrant: TypeAlias = Path | Policy


def tournament(
    game: str,
    agents: Sequence[Entrant] | Mapping[str, Entrant],
    *,
    matches: int = 100,
    format: str | None = None,
    rounds: int | None = None,
    role: str | None = None,
    seed: int | None = None,
    map: Map | Path | None = None,
    settings: Settings | None = None,
    db: Path | None = None,
    jobs: int | None = None,
    skip_broken: bool = False,
    clocks: Limits = True,
    sandbox: Limits = True,
    share: Sequence[Path] = (),
    ray: str | None = None,
    ship: Sequence[Path] = (),
) -> Record:
    """Plays and rates, as `holmgang tournament` does, and returns what `--json` prints.

    `game` may be a task, for its rules and test maps. An agent is a `Policy`, or is written as on the command
    line. A dict gives each a name. The options are the command's flags, or else as for `play`.

    With `db`, a later call plays only the matches that are missing, and may add agents. Without it nothing is
    kept. The command's warnings come as RuntimeWarning. Other threads run meanwhile, and Ctrl-C ends the run.
    """
    game, task = game_and_task(game)
    with tempfile.TemporaryDirectory(prefix="holmgang-") as folder:
        if isinstance(map, Map):
            map.save(file := os.path.join(folder, "map.hmap"))
            map = file
        options = {
            "task": task,
            "matches": str(matches),
            "format": format,
            "rounds": rounds,
            "role": role,
            "seed": seed,
            "map": None if map is None else path_text(map),
            "set": [f"{one['key']}={one['value']}" for one in setting_list(settings or {}, "")],
            "db": os.path.join(folder, "results.db") if db is None else path_text(db),
            "jobs": jobs,
            "skip_broken": bool(skip_broken),
            "share": _paths(share),
            "ray": ray,
            "ship": _paths(ship),
        }
        limits = [*_limit_flags("clocks", clocks), *_limit_flags("sandbox", sandbox)]
        result = run_command("tournament", [game, *_entered(agents, folder)], [*flags(options), *limits])
    return {**result, "database": None} if db is None else result


def ratings(
    results: Path,
    *,
    anchor: str | None = None,
    columns: Mapping[str, str] | str | None = None,
    retired: bool = False,
) -> Record:
    """Rates a tournament's database, or a CSV or PGN file, and returns what `holmgang ratings --json` prints.

    `columns` gives a CSV file's heading for each role, as in `{"a": "Home", "b": "Away", "result": "FT"}`.
    """
    if isinstance(columns, Mapping):
        columns = ",".join(f"{role}={heading}" for role, heading in columns.items())
    options = flags({"anchor": anchor, "columns": columns, "retired": bool(retired)})
    return run_command("ratings", [path_text(results)], options)


def _entered(agents: Sequence[Entrant] | Mapping[str, Entrant], folder: str) -> list[str]:
    """As on the command line. Each policy is saved in a folder of its own, so that it comes alone."""
    if isinstance(agents, str):
        raise TypeError("agents must be a list, or a dict with a name for each")
    named = agents.items() if isinstance(agents, Mapping) else [(None, agent) for agent in agents]
    words = []
    policies = 0
    for name, agent in named:
        if name is not None and (not isinstance(name, str) or any(mark in name for mark in "=:")):
            raise InputError(f"an agent's name is text without '=' or ':', not {name!r}")
        if isinstance(agent, Policy):
            policies += 1
            if name is None:
                name = "policy" if policies == 1 else f"policy-{policies}"
            os.mkdir(own := os.path.join(folder, str(policies)))
            agent.save(text := os.path.join(own, "policy.npz"))
        elif isinstance(agent, str | os.PathLike):
            text = agent_text(agent)
        else:
            raise TypeError(f"an agent is a Policy, text or a path, not {type(agent).__name__}")
        words.append(text if name is None else f"{name}={text}")
    return words


def _limit_flags(kind: str, limits: Limits) -> list[str]:
    return flags(limits if isinstance(limits, Mapping) else {f"no_{kind}": not limits})


def _paths(paths: Sequence[Path]) -> list[str]:
    return [path_text(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
