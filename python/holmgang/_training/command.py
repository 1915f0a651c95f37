"""The Python side of `holmgang train`, which hands over a request as JSON."""

import json
import shlex
import sys
import warnings
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from holmgang import _native
from holmgang._api import InputError, tournament
from holmgang._api.arguments import setting_list
from holmgang._extras import require
from holmgang._policy import Policy
from holmgang._policy_file import check_replaceable
from holmgang._training.recipe import Recipe

RATING_SEED = 1
"""The same for every training, so that all are rated on the same matches."""
FAILURE, BAD_INPUT = 1, 2


def main() -> None:
    request = json.loads(sys.argv[1])
    try:
        require("train", "training", "gymnasium", "stable_baselines3", "matplotlib")
        report = _train(request)
    except KeyboardInterrupt:
        _fail("stopped. The same command goes on from the last checkpoint", FAILURE)
    except (InputError, ModuleNotFoundError) as error:
        _fail(error, BAD_INPUT)
    except OSError as error:
        _fail(error, FAILURE)
    else:
        print(json.dumps(report) if request["json"] else _as_text(report))


def _fail(cause: object, status: int) -> None:
    print(f"holmgang: {cause}", file=sys.stderr)
    sys.exit(status)


def _train(request: Mapping[str, Any]) -> dict[str, Any]:
    # These need the extra.
    from holmgang._training.checkpoints import Checkpoints
    from holmgang._training.run import Run

    output, settings = Path(request["output"]), request["settings"]
    if request["task"]:
        task = _native.task(request["task"])
    else:
        teams = _native.fewest_teams(request["game"], setting_list(settings, "--set"))
        task = {"name": request["game"], "opponents": [request["opponent"]] * (teams - 1), "training": {}}
    recipe = Recipe.of(task["training"], {"settings": settings}, *request["recipe"])
    try:
        check_replaceable(output)
    except ValueError as error:
        raise InputError(str(error)) from None

    # A finished training can be made longer, so its steps are no part of its terms.
    terms = {"task": task["name"], "seed": request["seed"], **asdict(recipe), "steps": None}
    with Checkpoints(output.with_suffix(".training"), terms) as checkpoints:
        run = Run(task, recipe, request["seed"], request["jobs"], checkpoints)
        start = f"{task['name']}, seed {request['seed']}" + (
            f", from step {run.steps:,}" if run.steps else ""
        )
        print(f"{start}. Checkpoints go to {run.folder}", file=sys.stderr)
        run.finish(output)

    rules = {key: value for key, value in settings.items() if key not in Policy.load(output).options}
    opponents = dict.fromkeys([*task["opponents"][:1], *recipe.opponents]) if request["test_matches"] else {}
    return {
        "game": request["game"],
        "task": request["task"],
        "seed": request["seed"],
        "steps": run.steps,
        "cpu_seconds": round(run.cpu_seconds, 1),
        "file": str(output),
        "folder": str(run.folder),
        "curve": run.curve,
        "results": [_rate(request, run.role, rules, opponent) for opponent in opponents],
    }


def _rate(
    request: Mapping[str, Any], role: str | None, rules: Mapping[str, Any], opponent: str
) -> dict[str, Any]:
    print(f"rating it against {opponent}", file=sys.stderr)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # They are about Elo ratings, which are not shown.
        (pair,) = tournament(
            request["task"] or request["game"],
            {"trained": Policy.load(request["output"]), "opponent": opponent},
            matches=request["test_matches"],
            role=role,
            seed=RATING_SEED,
            settings=rules,
            jobs=request["jobs"],
            sandbox=False,
        )["pairs"]
    keys = ("wins", "draws", "losses", "win_rate", "low", "high")
    return {"opponent": opponent, **{key: pair[key] for key in keys}}


def _as_text(report: Mapping[str, Any]) -> str:
    lines = [f"Trained for {report['steps']:,} agent-steps, in {report['cpu_seconds'] / 60:.1f} CPU minutes"]
    if results := report["results"]:
        width = max(len("Opponent"), *(len(one["opponent"]) for one in results))
        maps = "the task's test maps" if report["task"] else "maps that it did not train on"
        lines += ["", f"On {maps} (a draw is no win):"]
        lines.append(f"  {'Opponent':{width}}  Wins  Draws  Losses  Win rate  95% interval")
        lines += [
            f"  {one['opponent']:{width}}  {one['wins']:4}  {one['draws']:5}  {one['losses']:6}"
            f"  {one['win_rate']:8.1%}  {one['low']:.1%} to {one['high']:.1%}"
            for one in results
        ]
    agent = shlex.quote(report["file"])
    lines += ["", f"Wrote {agent}, which is an agent. The learning curve is {report['folder']}/curve.png"]
    return "\n".join(lines)
