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
        options = {
            "task": task,
            "matches": str(matches),
            "format": format,
            "rounds": rounds,
            "role": role,
            "seed": seed,
            "jobs": jobs,
            "skip_broken": bool(skip_broken),
            "share": _paths(share),
            "ray": ray,
            "ship": _paths(ship),
        }
        common = _run_flags(folder, map, settings, db, clocks, sandbox)
        result = run_command("tournament", [game, *_entered(agents, folder)], [*flags(options), *common])
    return {**result, "database": None} if db is None else result


def evaluate(
    game: str,
    agent: Entrant,
    *,
    name: str | None = None,
    matches: int | None = None,
    partners: Sequence[Entrant] | Mapping[str, Entrant] = (),
    output: Path | None = None,
    logs: bool = False,
    role: str | None = None,
    seed: int | None = None,
    map: Map | Path | None = None,
    settings: Settings | None = None,
    db: Path | None = None,
    jobs: int | None = None,
    clocks: Limits = True,
    sandbox: Limits = True,
    share: Sequence[Path] = (),
    ray: str | None = None,
    ship: Sequence[Path] = (),
) -> Record:
    """Plays an agent's report card, as `holmgang evaluate` does, and returns what `--json` prints.

    `partners` are those of `--with`, and `output` is the page to write. The rest is as for `tournament`.
    """
    game, task = game_and_task(game)
    with tempfile.TemporaryDirectory(prefix="holmgang-") as folder:
        own = _entered([agent] if name is None else {name: agent}, folder)
        options = {
            "task": task,
            "matches": None if matches is None else str(matches),
            "with": _entered(partners, folder, "partner"),
            "output": None if output is None else path_text(output),
            "logs": bool(logs),
            "role": role,
            "seed": seed,
            "jobs": jobs,
            "share": _paths(share),
            "ray": ray,
            "ship": _paths(ship),
        }
        common = _run_flags(folder, map, settings, db, clocks, sandbox)
        result = run_command("evaluate", [game, *own], [*flags(options), *common])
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


def _run_flags(
    folder: str,
    map: Map | Path | None,
    settings: Settings | None,
    db: Path | None,
    clocks: Limits,
    sandbox: Limits,
) -> list[str]:
    """What the caller keeps in no file goes into `folder`."""
    if isinstance(map, Map):
        map.save(file := os.path.join(folder, "map.hmap"))
        map = file
    options = {
        "map": None if map is None else path_text(map),
        "set": [f"{one['key']}={one['value']}" for one in setting_list(settings or {}, "")],
        "db": os.path.join(folder, "results.db") if db is None else path_text(db),
    }
    return [*flags(options), *_limit_flags("clocks", clocks), *_limit_flags("sandbox", sandbox)]


def _entered(
    agents: Sequence[Entrant] | Mapping[str, Entrant], folder: str, stem: str = "policy"
) -> list[str]:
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
                name = stem if policies == 1 else f"{stem}-{policies}"
            os.mkdir(own := os.path.join(folder, f"{stem}-{policies}"))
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
