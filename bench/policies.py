#!/usr/bin/env python3
"""What a PaintBol match costs with a policy in five seats: bench/policies.py [PROGRAM]

Times whole `holmgang match` commands of 600 game seconds against `basic`, so the map and the file count too.
The package `holmgang` must be importable. The networks are random, and no weight is 0.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import holmgang

TARGET = 0.3
NETWORKS = {
    "tanh, 64-64": ("tanh", [64, 64], 0),
    "ReLU, 290-290": ("relu", [290, 290], 0),
    "ReLU, 128 and a GRU of 128": ("relu", [128], 128),
}


def random_policy(activation: str, widths: list[int], memory: int) -> holmgang.Policy:
    env, random = holmgang.vector_env("paintbol", 1), np.random.default_rng(1)
    parts = [len(choices) for choices in env.action_names.values()]

    def linear(inputs: int, outputs: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return random.normal(size=(outputs, inputs)) / inputs**0.5, np.zeros(outputs)

    layers: list[tuple[NDArray[np.float64], NDArray[np.float64]] | holmgang.GRU] = []
    layers += map(linear, [len(env.observation_names), *widths], widths)
    if memory:
        seen, kept = linear(widths[-1], 3 * memory), linear(memory, 3 * memory)
        layers.append(holmgang.GRU(seen[0], kept[0], seen[1], kept[1]))
    layers.append(linear(memory or widths[-1], sum(parts)))
    options, version = env.encoder_options, env.encoding_version
    return holmgang.Policy(
        "paintbol", layers, parts, options, encoding_version=version, activation=activation, sampled=True
    )


def cpu_seconds(program: str, agent: str, seed: int) -> float:
    command = [program, "match", "paintbol", agent, "basic", f"--seed={seed}", "--set=lives=99", "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    if json.loads(subprocess.check_output(command))["game_seconds"] != 600:
        sys.exit("a match ended early, so the time means nothing")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(Path(__file__).parents[1] / "build/test/holmgang"))
    parser.add_argument("--matches", type=int, default=9)
    arguments = parser.parse_args()
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        agents = {"no policy, but `basic`": "basic"}
        for name, network in NETWORKS.items():
            agents[name] = f"{folder}/{len(agents)}.npz"
            random_policy(*network).save(agents[name])
        for name, agent in agents.items():
            times = [cpu_seconds(arguments.program, agent, seed + 1) for seed in range(arguments.matches)]
            print(f"{name}: median {statistics.median(times):.3f} s of CPU, at most {max(times):.3f}")
            slowest = max(slowest, statistics.median(times))
    print(f"the target is a median under {TARGET} s")
    return 0 if slowest < TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
