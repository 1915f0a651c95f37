#!/usr/bin/env python3
"""Peak memory of the commands that read large results: bench/large_results.py [PROGRAM]

Each database is a real tournament of very short matches, whose rows are then copied to its full size. Every
command runs within 1 GB of address space.
"""

import argparse
import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import combinations
from pathlib import Path

ADDRESS_SPACE = 10**9
AGENTS = 2000
SWISS_ROUNDS = 13
HEAT_CELLS = 48 * 48


def tournament(agents: int, *flags: str) -> list[str]:
    field = [f"student-{number:04}=markov" for number in range(agents)]
    terms = ["--map=f.hmap", "--set=time_limit=0.2", "--seed=1", "--db=r.db"]
    return ["tournament", "steal-tower", *field, *terms, *flags]


def swiss_pairs(lot: random.Random) -> Iterator[tuple[int, int]]:
    for _ in range(SWISS_ROUNDS):
        order = lot.sample(range(1, AGENTS + 1), AGENTS)
        yield from zip(order[::2], order[1::2], strict=True)


def fill(file: Path, pairs: Iterable[tuple[int, int]], lot: random.Random) -> None:
    """Adds two matches for each pair, like the first but for a result by lot, and fills every heat map."""
    odds = [10 ** (lot.gauss(0, 200) / 400) for _ in range(AGENTS + 1)]

    def result(a: int, b: int) -> float:
        return sum(lot.random() < odds[a] / (odds[a] + odds[b]) for _ in range(2)) / 2

    with closing(sqlite3.connect(file)) as database, database:
        [(first_id,)] = database.execute("SELECT max(id) + 1 FROM matches")
        database.execute("CREATE TEMP TABLE added (id INTEGER PRIMARY KEY, pair, a, b, result)")
        database.executemany(
            "INSERT INTO added VALUES (?, ?, ?, ?, ?)",
            (
                (pair + second, pair, a, b, result(a, b))
                for number, agents in enumerate(pairs)
                for pair in [first_id + 2 * number]
                for second, (a, b) in enumerate((agents, agents[::-1]))
            ),
        )
        own = {
            "id": "added.id",
            "match_id": "added.id",
            "agent": "iif(team, added.b, added.a)",
            "result_b": "1 - added.result",
            **{column: f"added.{column}" for column in ("pair", "a", "b", "result")},
        }
        for table, key in (("matches", "id"), ("teams", "match_id"), ("stats", "match_id")):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(own.get(column, f"model.{column}") for column in columns)
            database.execute(f"CREATE TEMP TABLE model AS SELECT * FROM {table} WHERE {key} = 1")
            database.execute(f"INSERT INTO {table} SELECT {values} FROM added CROSS JOIN model")
            database.execute("DROP TABLE model")
        counts = array("q", (lot.randrange(1000) for _ in range(HEAT_CELLS))).tobytes()
        for index in range(3):
            database.execute("INSERT OR REPLACE INTO heat_maps SELECT id, ?, ? FROM agents", (index, counts))


def measure(program: str, folder: Path, label: str, words: list[str]) -> float:
    """Prints and returns the peak resident megabytes, which are infinite if the command fails."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [program, *words],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE)),
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss * 1024 / 1e6 if process.returncode == 0 else float("inf")
    print(f"  {label:24} {megabytes:5.0f} MB {time.perf_counter() - began:7.1f} s", flush=True)
    return megabytes


def survey(program: str, title: str, agents: int, pairs: Iterable[tuple[int, int]]) -> float:
    """The highest peak among the commands."""
    print(title, flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        resume = tournament(agents, "--format=gauntlet", "--matches=2")
        for words in (["map", "generate", "field", "--seed=1", "-o", "f.hmap"], resume):
            subprocess.run([program, *words], cwd=folder, check=True, capture_output=True)
        fill(folder / "r.db", pairs, random.Random(2))
        lines = [
            "report r.db -o r.html",
            "report r.db --json",
            "results r.db --json",
            "results r.db -o r.csv",
        ]
        commands = {line: line.split() for line in [*lines, "ratings r.db --json"]}
        commands["tournament ... --json"] = [*resume, "--json"]
        return max(measure(program, folder, label, words) for label, words in commands.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(Path(__file__).parents[1] / "build/test/holmgang"))
    parser.add_argument("--size", choices=["swiss", "long", "round-robin"], action="append")
    options = parser.parse_args()
    sizes = {
        "swiss": (f"{AGENTS:,} agents in {SWISS_ROUNDS} rounds", AGENTS, swiss_pairs(random.Random(1)), 300),
        "long": ("A million matches among 5 agents", 5, [*combinations(range(1, 6), 2)] * 50_000, 300),
        "round-robin": (f"A round robin of {AGENTS:,}", AGENTS, combinations(range(1, AGENTS + 1), 2), 300),
    }
    met = True
    for size in options.size or sizes:
        title, agents, pairs, target = sizes[size]
        program = os.path.abspath(options.program)
        met &= survey(program, f"{title}; the target is {target} MB", agents, pairs) <= target
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
