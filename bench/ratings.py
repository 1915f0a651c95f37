#!/usr/bin/env python3
"""How fast large files of results are rated: bench/ratings.py [PROGRAM]

Gives the CPU time of the whole `holmgang ratings` command, as the median of three runs.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path


def shuffled_pairs() -> str:
    """A million results between 200 agents."""
    lot = random.Random(1)
    odds = [10 ** (lot.gauss(0, 200) / 400) for _ in range(200)]
    rows = []
    for pair in range(500_000):
        first, second = lot.sample(range(len(odds)), 2)
        for a, b in (first, second), (second, first):
            won = lot.random() < odds[a] / (odds[a] + odds[b])
            rows.append(f"students/agent-{a},students/agent-{b},{int(won)},{pair}\n")
    lot.shuffle(rows)
    return "a,b,result,pair\n" + "".join(rows)


def uneven_matches() -> Iterator[tuple[int, int, int, int]]:
    """50,000 matches among 300 teams, as two teams and their goals.

    Six regions of 40 seldom meet each other, and some teams play far more than others. A chain of 20
    hangs on one team, 10 are unbeaten, 10 are winless, and four groups of five never met the rest.
    """
    lot = random.Random(1)
    odds = [10 ** (lot.gauss(0, 300) / 400) for _ in range(300)]

    def play(a: int, b: int) -> tuple[int, int, int, int]:
        home = sum(lot.random() < odds[a] / (odds[a] + odds[b]) for _ in range(4))
        return a, b, home, 4 - home

    for team in range(240, 260):
        yield from (play(team - 1, team) for _ in range(3))
    for team in range(260, 270):
        yield team, lot.randrange(240), 3, 0
        yield team + 10, lot.randrange(240), 0, 3
    for first in range(280, 300, 5):
        yield from (play(*lot.sample(range(first, first + 5), 2)) for _ in range(30))
    for _ in range(49_800):
        region = 40 * lot.randrange(6)
        a = b = region + int(40 * lot.random() ** 2)
        while b == a:
            b = lot.randrange(240) if lot.random() < 0.002 else region + int(40 * lot.random() ** 2)
        yield play(a, b)


def football() -> str:
    header = "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral\n"
    return header + "".join(
        f"2001-02-03,Team {a},Team {b},{home},{away},Friendly,Town {a},Land {a},FALSE\n"
        for a, b, home, away in uneven_matches()
    )


def pgn() -> str:
    """The same matches, with 40 moves each and an engine's comments."""
    moves = " ".join(f"{move}. Nf3 {{+0.21/14 0.311s}} Nf6 {{-0.18/15 0.290s}}" for move in range(1, 41))
    games = []
    for a, b, home, away in uneven_matches():
        result = "1/2-1/2" if home == away else "1-0" if home > away else "0-1"
        tags = f'[Event "?"]\n[White "Team {a}"]\n[Black "Team {b}"]\n[Result "{result}"]\n'
        games.append(f"{tags}\n{moves} {result}\n\n")
    return "".join(games)


# With the target in seconds.
CASES: dict[str, tuple[Callable[[], str], float]] = {
    "pairs.csv": (shuffled_pairs, 10),
    "football.csv": (football, 2),
    "games.pgn": (pgn, 2),
}


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: str, path: Path, target: float) -> bool:
    times = []
    for _ in range(3):
        began = cpu_seconds()
        done = subprocess.run([program, "ratings", path, "--json"], capture_output=True, check=True)
        times.append(cpu_seconds() - began)
    rated, seconds = json.loads(done.stdout), statistics.median(times)
    results = sum(rating["matches"] for rating in rated["ratings"]) // 2
    flagged = sum(rating["flag"] is not None for rating in rated["ratings"])
    print(
        f"{path.name} ({path.stat().st_size / 1e6:.0f} MB): {results:,} results, {len(rated['ratings'])} "
        f"agents, {flagged} flagged, {rated['groups']} groups, in {seconds:.2f} s; the target is {target} s"
    )
    return seconds < target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(Path(__file__).parents[1] / "build/test/holmgang"))
    program = parser.parse_args().program
    met = []
    with tempfile.TemporaryDirectory() as folder:
        for name, (make, target) in CASES.items():
            path = Path(folder) / name
            path.write_text(make())
            met.append(measure(program, path, target))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
