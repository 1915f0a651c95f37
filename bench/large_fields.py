#!/usr/bin/env python3
"""How `ratings` and `report` grow from 200 agents to 2,000, with ten times the matches.

    bench/large_fields.py PROGRAM [BASELINE]

Gives the CPU time and peak memory of whole commands. Opponents are drawn by lot. The last program makes the
databases, from a real tournament of two whose rows are then copied.
"""

import argparse
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from large_results import fill, tournament

SMALL, LARGE = 200, 2000


def make_database(program: str, folder: Path, agents: int, matches: int) -> None:
    for words in (["map", "generate", "field", "--seed=1", "-o", "f.hmap"], tournament(2, "--matches=2")):
        subprocess.run([program, *words], cwd=folder, check=True, capture_output=True)
    with closing(sqlite3.connect(folder / "r.db")) as database, database:
        own = {"id": "?1", "name": "printf('student-%04d', ?1)"}
        values = ", ".join(own.get(row[1], row[1]) for row in database.execute("PRAGMA table_info(agents)"))
        copy = f"INSERT INTO agents SELECT {values} FROM agents WHERE id = 1"
        database.executemany(copy, ((number,) for number in range(3, agents + 1)))
    lot = random.Random(1)
    pairs = (lot.sample(range(1, agents + 1), 2) for _ in range(matches // 2))
    fill(folder / "r.db", ((a, b) for a, b in pairs), lot)


def cost_of(command: list[str], folder: Path) -> tuple[float, float]:
    """CPU seconds, and peak megabytes, which are never below those of this script."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def least_cost_of(command: list[str], folder: Path) -> tuple[float, float]:
    """Of five runs, or of as many as start within three seconds."""
    costs: list[tuple[float, float]] = []
    while len(costs) < 5 and sum(seconds for seconds, _ in costs) < 3:
        costs.append(cost_of(command, folder))
    return min(costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=os.path.abspath, metavar="PROGRAM")
    parser.add_argument("--matches", type=int, default=20_000, help=f"among {SMALL} agents")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        for folder, agents in ((small, SMALL), (large, LARGE)):
            make_database(arguments.programs[-1], Path(folder), agents, arguments.matches * agents // SMALL)
        for words in (["ratings", "r.db"], ["report", "r.db", "-o", "r.html"]):
            for program in arguments.programs:
                seconds, megabytes = least_cost_of([program, *words], Path(small))
                more_seconds, more_megabytes = least_cost_of([program, *words], Path(large))
                print(
                    f"{words[0]:8}{seconds:.3f} s to {more_seconds:.2f} s,"
                    f" {more_seconds / seconds:.1f} times; {megabytes:.0f} MB to {more_megabytes:.0f} MB:",
                    program,
                    flush=True,
                )


if __name__ == "__main__":
    main()
