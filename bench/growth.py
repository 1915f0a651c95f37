#!/usr/bin/env python3
"""How PaintBol's costs grow with ten times the map's area, and with ten times the players on it."""

import argparse
import json
import os
import statistics
import subprocess
from typing import NamedTuple

SMALL_SIDE, LARGE_SIDE = 300, 949


class Costs(NamedTuple):
    map_seconds: float
    megabytes: float
    microseconds: float


def costs_of(program: str, seed: int, side: int, team_size: int) -> Costs:
    """Of one match of heuristic against basic on a new island, with its navmesh."""
    settings = ["--set", f"map.size={side}", "--set", f"team_size={team_size}"]
    command = [program, "bench", "paintbol", "--json", "--matches", "1", "--seed", str(seed), *settings]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        [case] = json.load(process.stdout)["cases"]
        peak_kilobytes = os.wait4(process.pid, 0)[2].ru_maxrss
    return Costs(case["map_seconds"], peak_kilobytes / 1000, 1e6 / case["agent_steps_per_second"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    runs: dict[tuple[int, int], list[Costs]] = {
        (SMALL_SIDE, 5): [],
        (LARGE_SIDE, 5): [],
        (LARGE_SIDE, 50): [],
    }
    for seed in range(1, arguments.seeds + 1):
        for (side, team_size), measured in runs.items():
            measured.append(costs_of(arguments.program, seed, side, team_size))
    means = [Costs(*map(statistics.mean, zip(*measured, strict=True))) for measured in runs.values()]
    print(f"{'':<22}{'s for the map':>20}{'peak MB':>20}{'us an agent-step':>20}")
    for (side, team_size), mean in zip(runs, means, strict=True):
        cells = (f"{cost:.2f} ({cost / base:.2f}x)" for cost, base in zip(mean, means[0], strict=True))
        print(f"{side} m, {2 * team_size} players".ljust(22) + "".join(cell.rjust(20) for cell in cells))


if __name__ == "__main__":
    main()
