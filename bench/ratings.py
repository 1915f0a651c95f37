#!/usr/bin/env python3
"""How fast a million results between 200 agents are rated: bench/ratings.py [PROGRAM]

Times the whole `holmgang ratings` command on a CSV file of shuffled pairs.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

AGENTS = 200
RESULTS = 1_000_000
TARGET_SECONDS = 10


def write_results(path: Path) -> None:
    lot = random.Random(1)
    odds = [10 ** (lot.gauss(0, 200) / 400) for _ in range(AGENTS)]
    rows = []
    for pair in range(RESULTS // 2):
        first, second = lot.sample(range(AGENTS), 2)
        for a, b in (first, second), (second, first):
            won = lot.random() < odds[a] / (odds[a] + odds[b])
            rows.append(f"students/agent-{a},students/agent-{b},{int(won)},{pair}\n")
    lot.shuffle(rows)
    path.write_text("a,b,result,pair\n" + "".join(rows))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(Path(__file__).parents[1] / "build/test/holmgang"))
    program = parser.parse_args().program
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.csv"
        write_results(path)
        began = time.perf_counter()
        ratings = json.loads(subprocess.check_output([program, "ratings", path, "--json"]))["ratings"]
        seconds = time.perf_counter() - began
    results = sum(rating["matches"] for rating in ratings) // 2
    print(
        f"{len(ratings)} agents and {results:,} results in {seconds:.2f} s; the target is {TARGET_SECONDS} s"
    )
    return 0 if seconds < TARGET_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
