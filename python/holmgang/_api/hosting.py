import contextlib
import os
import tempfile
from collections.abc import Mapping, Sequence

from holmgang import _native
from holmgang._api.arguments import (
    Limits,
    Path,
    Settings,
    game_and_task,
    hosting,
    match_request,
    path_text,
    refuse_map_settings,
)
from holmgang._api.maps import Map
from holmgang._api.tables import Record


def play(
    game: str,
    teams: Sequence[Path],
    *,
    seed: int | None = None,
    map: Map | Path | None = None,
    settings: Settings | None = None,
    seats: Mapping[int, Path] | None = None,
    replay: Path | None = None,
    logs: Path | None = None,
    clocks: Limits = True,
    sandbox: Limits = False,
) -> Record:
    """Plays one match to its end, as `holmgang match` does, and returns what `--json` prints.

    `game` may be a task. The seed then picks a test map, and its opponents play any teams that are left out.
    `teams` has an agent for each, written as on the command line; `seats` replaces single players.
    `map` is a Map, a file or a generator's name. `settings` holds rules, and map parameters as `map.KEY`.
    `clocks` and `sandbox` are on or off, or on with other limits, such as `{"turn_time": 1}`.

    Python agents run under this interpreter. Other threads run meanwhile, and Ctrl-C ends the match.
    """
    if any(not isinstance(agent, str | os.PathLike) for agent in [*teams, *(seats or {}).values()]):
        raise TypeError("an agent is text or a path, such as 'basic' or 'my_bot.py'")
    game, task = game_and_task(game)
    request = match_request(game, teams, seed, settings, seats)
    request["hosting"] = hosting(clocks, sandbox)
    with contextlib.ExitStack() as cleanup:
        if isinstance(map, Map):
            refuse_map_settings(settings)
            file = os.path.join(cleanup.enter_context(tempfile.TemporaryDirectory()), "map.hmap")
            map.save(file)
            map = file
        for key, path in (("map", map), ("replay", replay), ("logs", logs)):
            if path is not None:
                request[key] = path_text(path)
        return _native.play(request, task)
