#!/usr/bin/env python3
"""How fast PaintBol's vector environment is through Python, with all ten seats learning.

Run it after `pip install '.[rl]'`, or with PYTHONPATH=build/test/python.
With --earlier it runs beside an earlier release. Name the folder that holds that one's package.
"""

import argparse
import contextlib
import copy
import hashlib
import json
import os
import statistics
import subprocess
import sys
import time
import timeit
from pathlib import Path
from typing import Any

import numpy as np

import holmgang

TARGET_STEPS, TARGET_SCALING, TARGET_COPY = 40_000, 1.8, 20
STEPS_IN_A_DIGEST = 100
TURNS = 25


def started(arguments: argparse.Namespace, threads: int) -> Any:
    env = holmgang.vector_env(
        "paintbol", arguments.matches, threads=threads, num_maps=arguments.maps, **arguments.options
    )
    env.reset(seed=1)
    return env


def random_actions(env: Any) -> Any:
    return np.random.default_rng(1).integers(
        env.single_action_space.nvec, size=(251, *env.action_space.shape)
    )


def play(env: Any, agent_steps: int) -> tuple[float, float]:
    """With random actions. Gives agent-steps in a second of wall time and of CPU time, resets included."""
    actions = random_actions(env)
    steps = -(-agent_steps // env.num_envs)
    wall, cpu = time.perf_counter(), time.process_time()
    for step in range(steps):
        env.step(actions[step % len(actions)])
    played = steps * env.num_envs
    return played / (time.perf_counter() - wall), played / (time.process_time() - cpu)


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure_speed(arguments: argparse.Namespace) -> bool:
    envs = {threads: started(arguments, threads) for threads in (1, 2)}
    runs: dict[int, list[tuple[float, float]]] = {1: [], 2: []}
    for _ in range(arguments.repeats):
        for threads, env in envs.items():
            runs[threads].append(play(env, arguments.steps))
    speeds = {}
    for threads, measured in runs.items():
        walls, cpus = zip(*measured, strict=True)
        speeds[threads] = statistics.median(walls)
        print(
            f"on {threads}: {speeds[threads]:,.0f} agent-steps/s ({min(walls):,.0f} to {max(walls):,.0f}),"
            f" and {statistics.median(cpus):,.0f} in a second of CPU time"
        )
    scaling = speeds[2] / speeds[1]
    print(f"two against one: {scaling:.2f}x; the targets are {TARGET_STEPS:,} and {TARGET_SCALING}x")

    match = envs[1].match()
    copies = timeit.repeat(lambda: copy.copy(match), timer=time.process_time, number=10_000)
    microseconds = statistics.median(copies) * 100
    print(f"copy.copy of a match at {match.time:g} s: {microseconds:.1f} us; the target is {TARGET_COPY}")
    return bool(speeds[1] >= TARGET_STEPS and scaling >= TARGET_SCALING and microseconds < TARGET_COPY)


def serve_runs(arguments: argparse.Namespace) -> None:
    """Prints a digest of the first steps, and then a run's speed for each line that it reads."""
    env = started(arguments, 1)
    digest = hashlib.sha256()
    for actions in random_actions(env)[:STEPS_IN_A_DIGEST]:
        observations, rewards, *_ = env.step(actions)
        for numbers in (observations, rewards, env.action_masks()):
            digest.update(numbers.tobytes())
    print(digest.hexdigest(), flush=True)
    for line in sys.stdin:
        print(play(env, int(line))[1], flush=True)


def measure_beside_earlier(arguments: argparse.Namespace) -> bool:
    """Each has a process, and they take short turns on one core, so that a busy spell falls on all alike."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    command = [
        sys.executable,
        __file__,
        "--serve",
        f"--matches={arguments.matches}",
        f"--maps={arguments.maps}",
    ]
    contenders = {
        "earlier": (command, {"PYTHONPATH": str(arguments.earlier)}),
        "navigation=coarse": ([*command, '--options={"navigation": "coarse"}'], {}),
        "default": (command, {}),
    }
    with contextlib.ExitStack() as stack:
        processes = {
            name: stack.enter_context(
                subprocess.Popen(
                    words, env=os.environ | extra, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
                )
            )
            for name, (words, extra) in contenders.items()
        }
        digests = {name: answer_of(process) for name, process in processes.items()}
        runs: dict[str, list[float]] = {name: [] for name in processes}
        for _ in range(TURNS):
            for name, process in processes.items():
                print(arguments.steps // TURNS, file=process.stdin, flush=True)
                runs[name].append(float(answer_of(process)))
    speeds = {name: statistics.harmonic_mean(measured) for name, measured in runs.items()}
    for name, speed in speeds.items():
        print(f"{name:<18}{speed:>8,.0f} agent-steps in a CPU second, {speed / speeds['earlier']:.2f}x")
    same = digests["earlier"] == digests["navigation=coarse"]
    print("With navigation=coarse, observations, rewards and masks", "are the same." if same else "DIFFER.")
    return same


def answer_of(process: subprocess.Popen[str]) -> str:
    assert process.stdout is not None
    if line := process.stdout.readline():
        return line
    raise SystemExit(f"{process.args!r} has failed")


def measure_memory(arguments: argparse.Namespace) -> None:
    env = started(arguments, 2)
    for tenth in range(1, 11):
        play(env, arguments.memory // 10 * env.num_envs // env.num_matches)
        print(f"{tenth * arguments.memory // 10:,} steps of a match: {resident_megabytes():.1f} MB resident")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=32)
    parser.add_argument("--maps", type=int, default=4)
    parser.add_argument("--steps", type=int, default=400_000, help="agent-steps in each run")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--memory", type=int, metavar="STEPS", help="follow the memory over this many instead"
    )
    parser.add_argument("--options", type=json.loads, default={}, help="rules and encoder options, as JSON")
    parser.add_argument(
        "--earlier", type=Path, metavar="FOLDER", help="compare with the package in it instead"
    )
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve_runs(arguments)
        return 0
    if arguments.earlier:
        return 0 if measure_beside_earlier(arguments) else 1
    if arguments.memory:
        measure_memory(arguments)
        return 0
    return 0 if measure_speed(arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
