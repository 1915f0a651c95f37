#!/usr/bin/env python3
"""What PaintBol's maps and paths cost on one core, beside an earlier program or else `navigation=coarse`."""

import argparse
import json
import os
import resource
import statistics
import subprocess
from collections.abc import Callable
from typing import Any, NamedTuple

Figures = dict[str, float]


class Contender(NamedTuple):
    program: str
    flags: tuple[str, ...] = ()

    def run(self, *words: str) -> tuple[Any, float]:
        """What it prints as JSON, and its CPU seconds."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(
            [self.program, *words, *self.flags, "--json"], stdout=subprocess.PIPE, check=True
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return json.loads(done.stdout), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def bench(contender: Contender, *words: str) -> Figures:
    [case] = contender.run("bench", *words)[0]["cases"]
    return {
        "ms for an island and its navmesh": 1e3 * case["map_seconds"],
        "us for a second of play": 1e6 / case["real_time_factor"],
        "us for an agent-step": 1e6 / case["agent_steps_per_second"],
    }


def deathmatch(contender: Contender, seed: int) -> Figures:
    return bench(contender, "paintbol", f"--seed={10 * seed - 9}")


def zones(contender: Contender, seed: int) -> Figures:
    return bench(
        contender, "paintbol-commanders", "--set=mode=zones", "--matches=5", f"--seed={5 * seed - 4}"
    )


def compare(contender: Contender, seed: int) -> Figures:
    verdict, seconds = contender.run("compare", "paintbol", "heuristic", "basic", f"--seed={seed}")
    # How many matches a verdict takes is luck, so the last figure is the one to go by.
    return {
        "CPU seconds": seconds,
        "matches": verdict["matches"],
        "CPU ms for a match, with its map": 1e3 * seconds / verdict["matches"],
    }


CASES: dict[str, Callable[[Contender, int], Figures]] = {
    "deathmatch": deathmatch,
    "zones": zones,
    "compare": compare,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=CASES)
    parser.add_argument("program")
    parser.add_argument("earlier", nargs="?")
    parser.add_argument(
        "--repeats", type=int, default=1, help="each has other seeds, and the median is shown"
    )
    options = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    old = (
        Contender(options.earlier)
        if options.earlier
        else Contender(options.program, ("--set=navigation=coarse",))
    )
    runs = [
        [CASES[options.case](contender, seed) for contender in (old, Contender(options.program))]
        for seed in range(1, options.repeats + 1)
    ]
    print(f"{'':<36}{'earlier' if options.earlier else 'coarse':>10}{'this':>10}{'ratio':>8}")
    for name in runs[0][0]:
        before, after = (statistics.median(run[side][name] for run in runs) for side in (0, 1))
        print(f"{name:<36}{before:>10.1f}{after:>10.1f}{before / after:>8.2f}")


if __name__ == "__main__":
    main()
