"""For tests that build or install Holmgang."""

import json
import os
import subprocess
from pathlib import Path

from conftest import PROGRAM, ROOT

BUILD = PROGRAM.parent
PYTHON_BOT = ROOT / "games/paintbol/starters/python/bot.py"
SHORT_MATCH = ("--seed", "7", "--set", "map.size=120", "--set", "time_limit=10", "--set", "team_size=2")
SHORT_SETTINGS = {"map.size": 120, "time_limit": 10, "team_size": 2}


def run(*words, status=0, cwd=None, **variables):
    """Runs a command without the variables that would point it at the checkout."""
    hidden = ("PYTHONPATH", "VIRTUAL_ENV", "HOLMGANG_PYTHON", "holmgang_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment.update({name: str(value) for name, value in variables.items()})
    done = subprocess.run(
        [*map(str, words)], cwd=cwd, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def run_json(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def faults_in(result):
    players = [player for team in result["teams"] for player in team["players"]]
    return [player for player in players if any(player["faults"].values())]


def check_installation(environment: Path, folder: Path):
    """The command and the API of a virtual environment play as the build does, also in the sandbox."""
    bot = folder / "bot.py"
    bot.write_text(PYTHON_BOT.read_text())
    options = {"cwd": folder, "XDG_CACHE_HOME": folder / "cache"}

    def hash_of(program, *words):
        result = run_json(program, "match", "paintbol", *words, *SHORT_MATCH, **options)
        assert faults_in(result) == []
        return result["hash"]

    agents = ["bot.py", "cmd:holmgang agent paintbol basic"]
    expected = hash_of(PROGRAM, "bot.py", "basic")
    assert hash_of(environment / "bin/holmgang", *agents) == expected
    assert hash_of(environment / "bin/holmgang", *agents, "--sandbox") == expected
    script = f"""import holmgang
result = holmgang.play("paintbol", ["bot.py", "basic"], seed=7, settings={SHORT_SETTINGS}, sandbox=True)
print(result["hash"], holmgang.Map.generate("island", size=100).water.shape)"""
    assert run(environment / "bin/python", "-c", script, **options).stdout == f"{expected} (100, 100)\n"
