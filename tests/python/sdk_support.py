"""Short matches on a small map, for tests whose agents check the SDK from the inside."""

import json
import shutil
import textwrap
from dataclasses import dataclass
from typing import Any

import pytest
from conftest import Holmgang

NO_FAULTS = {"timeouts": 0, "invalid_actions": 0, "crashed": False}
SMALL_MAP = ["--map", "field", "--set", "map.size=40", "--set", "map.density=0"]
DUEL = [*SMALL_MAP, "--set", "team_size=1", "--set", "time_limit=2", "--seed", "1"]

needs_node = pytest.mark.skipif(shutil.which("node") is None, reason="there is no node")
needs_java = pytest.mark.skipif(shutil.which("javac") is None, reason="there is no JDK")
languages = pytest.mark.parametrize("language", ["python", pytest.param("js", marks=needs_node)])


@dataclass
class Played:
    """How it went for seat 0."""

    result: Any
    log: str
    replay: list[Any]

    @property
    def faults(self) -> Any:
        return self.result["teams"][0]["players"][0]["faults"]

    @property
    def lines(self) -> list[str]:
        """Of the log of an agent that must have had no fault, not even in `finish`."""
        assert self.faults == NO_FAULTS, self.log
        assert "Traceback" not in self.log, self.log
        return self.log.splitlines()

    @property
    def last_words(self) -> str:
        """Of an agent that must have crashed."""
        assert self.faults["crashed"], self.log
        return self.log.splitlines()[-1]

    def records(self, kind: str) -> list[Any]:
        return [record for record in self.replay if record["type"] == kind and record.get("seat", 0) == 0]


def write_bot(holmgang: Holmgang, body: str, module: str = "paintbol", name: str = "bot.py") -> None:
    """`body` is that of the class Bot, and starts on line 5."""
    head = f"from holmgang.agent import *\nfrom holmgang.geometry import *\nfrom holmgang.{module} import *\n"
    members = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    holmgang.write(name, f"{head}class Bot(Agent):\n{members}\n")


def play(
    holmgang: Holmgang, *flags: object, agent: str = "bot.py", against: str = "", game: str = "paintbol"
) -> Played:
    # These would hide what the SDK does about buffers.
    holmgang.environment.pop("PYTHONUNBUFFERED", None)
    holmgang.environment.pop("PYTHONBREAKPOINT", None)
    opponent = against or {"paintbol": "random", "steal-tower": "markov", "tanks": "idle"}[game]
    usual = DUEL if game == "paintbol" else ["--seed", "1"]
    result = holmgang.json(
        "match", game, agent, opponent, *usual, *flags, "--logs", "logs", "--replay", "match.hreplay"
    )
    holmgang("replay", "export", "match.hreplay", "-o", "match.jsonl")
    log = holmgang.folder / "logs/seat-0.log"
    replay = [json.loads(line) for line in (holmgang.folder / "match.jsonl").read_text().splitlines()]
    return Played(result, log.read_text(errors="replace") if log.exists() else "", replay)


def wins_and_faults(holmgang: Holmgang, agent: object, opponent: str, seed: int) -> tuple[bool, list[Any]]:
    """A whole match of PaintBol."""
    result = holmgang.json("match", "paintbol", agent, opponent, "--seed", seed)
    return result["winner"] == 0, [player["faults"] for player in result["teams"][0]["players"]]
