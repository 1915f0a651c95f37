#!/usr/bin/env python3
"""How fast ten trivial Python agents play PaintBol: bench/python_agents.py [PROGRAM]

Times whole `holmgang match` commands, so making the map and starting the interpreters count too.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET = 150
AGENT = """
from holmgang.paintbol import Agent

class Wanderer(Agent):
    def act(self, me):
        if me.playing and not me.moving:
            me.move_to((me.random.uniform(0, me.map_size.x), me.random.uniform(0, me.map_size.z)))
"""


def cpu_seconds() -> float:
    """Of ended children: the engine and its agents."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def real_time_factor(program: str, agent: Path, seed: int) -> float:
    command = [program, "match", "paintbol", str(agent), str(agent), "--seed", str(seed), "--json"]
    began, cpu_before = time.perf_counter(), cpu_seconds()
    result = json.loads(subprocess.check_output(command))
    wall, cpu = time.perf_counter() - began, cpu_seconds() - cpu_before
    if any(any(player["faults"].values()) for team in result["teams"] for player in team["players"]):
        sys.exit("an agent had faults, so the time means nothing")
    played = float(result["game_seconds"])
    print(f"seed {seed}: {played:.0f} game s in {wall:.2f} s, with {cpu:.2f} s of CPU: {played / wall:.0f}x")
    return played / wall


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(Path(__file__).parents[1] / "build/test/holmgang"))
    parser.add_argument("--matches", type=int, default=5)
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, cores)
    with tempfile.TemporaryDirectory() as folder:
        agent = Path(folder) / "wanderer.py"
        agent.write_text(AGENT)
        factors = [real_time_factor(arguments.program, agent, seed + 1) for seed in range(arguments.matches)]
    median = statistics.median(factors)
    print(f"median: {median:.0f}x real time on {len(cores)} cores; the target is {TARGET}x on 2")
    return 0 if median >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
