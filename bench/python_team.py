#!/usr/bin/env python3
"""The CPU time of a PaintBol match of a Python team against `basic`: bench/python_team.py PROGRAM [BASELINE]

It counts every process of the whole command, on one core and with the default flags. The programs take turns.
HOLMGANG_PYTHON chooses the agents' Python.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TUTORIAL = Path(__file__).resolve().parents[1] / "examples/tutorial/step5.py"


def cpu_seconds(command: list[str], folder: Path) -> float:
    def total() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = total()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0 or "crashed" in done.stderr or "timed out" in done.stderr:
        sys.exit(f"{' '.join(command)} had faults, so its time means nothing:\n{done.stderr}")
    for database in folder.glob("*.db"):
        database.unlink()
    return total() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=os.path.abspath, metavar="PROGRAM")
    parser.add_argument("--matches", type=int, default=4, help="for each case; an even number")
    arguments = parser.parse_args()
    programs, matches = arguments.programs, arguments.matches
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    runs = {
        "match": [[f"--seed={seed + 1}"] for seed in range(matches)],
        "tournament": [["--seed=1", f"--matches={matches}", "--jobs=1"]],
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The last program's starter, which a later release plays too.
        cpu_seconds([programs[-1], "new", "paintbol", "python", "starter"], folder)
        (folder / "tutorial").mkdir()
        shutil.copy(TUTORIAL, folder / "tutorial/bot.py")
        for program in programs:  # Fills the cache of the SDK.
            brief = ["--map=field", "--set=team_size=1", "--set=time_limit=1"]
            cpu_seconds([program, "match", "paintbol", "./starter", "basic", *brief], folder)
        for agent in ("./starter", "tutorial/bot.py"):
            for command, all_flags in runs.items():
                seconds = [0.0] * len(programs)
                for flags in all_flags:
                    for index, program in enumerate(programs):
                        words = [program, command, "paintbol", agent, "basic", *flags]
                        seconds[index] += cpu_seconds(words, folder) / matches
                line = f"{command:11}{agent:16}{seconds[0]:.2f} CPU s a match"
                print(line + "".join(f", {seconds[0] / s:.2f} of {s:.2f} s" for s in seconds[1:]), flush=True)


if __name__ == "__main__":
    main()
