"""Plays short matches against mock agents that speak the bare protocol."""

import json
import os
import subprocess
import sys
import textwrap
import time
import uuid
from pathlib import Path

PROGRAM = os.path.abspath(
    os.environ.get("HOLMGANG_PROGRAM") or Path(__file__).parents[2] / "build/test/holmgang"
)

PRELUDE = """
import json, os, signal, subprocess, sys, time
def say(**message): print(json.dumps(message), flush=True)
def raw(data): sys.stdout.buffer.write(data); sys.stdout.flush()
def log(*words): print(*words, file=sys.stderr, flush=True)
def hear(): return json.loads(sys.stdin.readline())
def act(turn, *actions, **more): say(type="act", turn=turn["turn"], actions=actions, **more)
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
def turns():
    global start
    start = hear()
    say(type="ready", sensors="cheap")
    while (message := hear())["type"] == "turn": yield message
"""
POLITE = "for turn in turns(): act(turn)"
NO_FAULTS = {"timeouts": 0, "invalid_actions": 0, "crashed": False}


class Arena:
    """Matches last 20 turns. Every process that they start carries `mark` in its environment."""

    def __init__(self, folder):
        self.folder = folder
        self.mark = uuid.uuid4().hex
        self.environment = {
            **os.environ,
            "XDG_CACHE_HOME": str(folder / "cache"),
            "HOLMGANG_PYTHON": sys.executable,
            # The one variable that is passed into the sandbox.
            "PATH": f"{os.environ['PATH']}:/{self.mark}",
        }

    def mock(self, code, name="mock"):
        (self.folder / f"{name}.py").write_text(PRELUDE + textwrap.dedent(code))
        return f"cmd:python3 {name}.py"

    def start(self, *words, **options):
        return subprocess.Popen([PROGRAM, *words], cwd=self.folder, env=self.environment, **options)

    def run(self, *words):
        """The finished process, with `out`, `err` and the engine's `peak_megabytes`."""
        with open(self.folder / "out", "w+") as out, open(self.folder / "err", "w+") as err:
            engine = self.start(*words, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
            engine.peak_megabytes = 0
            while engine.poll() is None:
                engine.peak_megabytes = max(engine.peak_megabytes, peak_megabytes(engine.pid))
                time.sleep(0.01)
        engine.out = (self.folder / "out").read_text()
        engine.err = (self.folder / "err").read_text()
        assert self.survivors() == []
        return engine

    def match_words(self, *agents_and_flags):
        rules = ["--set=team_size=1", "--set=time_limit=10", "--set=map.size=80"]
        return ["match", "paintbol", "--seed=1", *rules, *agents_and_flags]

    def play(self, *agents_and_flags):
        """The players of a match that must finish."""
        self.engine = self.run(*self.match_words(*agents_and_flags), "--json")
        assert self.engine.returncode == 0, self.engine.err
        self.result = json.loads(self.engine.out)
        assert self.result["end"] != "unfinished"
        return [player for team in self.result["teams"] for player in team["players"]]

    def suspect(self, code, *flags):
        """Plays the mock in seat 1 against a polite one, which must stay free of faults."""
        polite, suspect = self.play(self.mock(POLITE, "polite"), self.mock(code), *flags)
        assert polite["faults"] == NO_FAULTS
        assert self.engine.peak_megabytes < 100
        return suspect

    def refused(self, *agents_and_flags):
        engine = self.run(*self.match_words(*agents_and_flags))
        assert (engine.returncode, engine.out) == (2, ""), engine.err
        return engine.err

    def records(self, replay, kind):
        assert self.run("replay", "export", replay, "-o", "export.jsonl").returncode == 0
        records = map(json.loads, (self.folder / "export.jsonl").read_text().splitlines())
        return [record for record in records if record["type"] == kind]

    def survivors(self):
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if self.mark.encode() in (process / "environ").read_bytes():
                    found.append(int(process.name))
            except OSError:
                pass
        return found


def peak_megabytes(process):
    try:
        status = Path(f"/proc/{process}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024
    except (OSError, IndexError):
        return 0


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
