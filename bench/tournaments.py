#!/usr/bin/env python3
"""How tournaments scale with jobs, and whether their memory stays flat: bench/tournaments.py [PROGRAM]

Times whole `holmgang tournament` commands, with their maps and their database. It needs two idle cores.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LEAST_SPEED_UP = 1.8
MOST_GROWTH = 1.1
FIELDS = {"paintbol": ["random", "basic", "heuristic"], "steal-tower": ["markov", "casual", "greedy"]}
PAIRINGS = 3


def run(program: str, game: str, matches: int, jobs: int) -> tuple[float, float]:
    """Wall seconds and peak megabytes, for about this many matches in all."""
    per_pair = -(-matches // PAIRINGS)
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "tournament", game, *FIELDS[game], f"--matches={per_pair}", f"--jobs={jobs}"]
        began = time.perf_counter()
        process = subprocess.Popen(
            [*command, "--seed=1", f"--db={folder}/r.db"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} failed")
    return seconds, usage.ru_maxrss / 1024


def scales(program: str, game: str, matches: int, repeats: int) -> bool:
    runs = [[run(program, game, matches, jobs)[0] for jobs in (1, 2)] for _ in range(repeats)]
    one, two = (statistics.median(times) for times in zip(*runs, strict=True))
    print(f"{game}, {matches} matches: {one:.1f} s with 1 job, {two:.1f} s with 2: {one / two:.2f}x")
    return bool(one / two >= LEAST_SPEED_UP)


def stays_flat(program: str) -> bool:
    few, many = (run(program, "steal-tower", matches, 2)[1] for matches in (3000, 12_000))
    print(f"steal-tower, peak memory: {few:.1f} MB for 3,000 matches, {many:.1f} MB for 12,000")
    return many <= few * MOST_GROWTH


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(Path(__file__).parents[1] / "build/test/holmgang"))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    met = [
        scales(options.program, "steal-tower", 600, options.repeats),
        scales(options.program, "paintbol", 120, options.repeats),
        stays_flat(options.program),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
