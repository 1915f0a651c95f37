#!/usr/bin/env python3
"""Holmgang beside ViZDoom and MAgent2, in one run on one core.

It needs `pip install '.[rl]' vizdoom magent2`.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vizdoom
from environments import play
from magent2.environments import battle_v4

import holmgang

DOOM_TICKS_PER_SECOND = 35
DOOM_BOTS = 9
STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 100
WHAT_DIFFERS = """
ViZDoom draws 160 x 120 pixels for one agent among nine bots, and a step is 1/35 s of play.
Holmgang casts rays for each of ten agents, and a step is 0.5 s of play.
MAgent2 copies 13 x 13 cells of a 2D grid for each of 162 agents."""


class Speed(NamedTuple):
    agent_steps: float
    real_time: float | None = None


def doom(seconds: float) -> Speed:
    """One random agent in a deathmatch with bots, on the smallest screen, in grey, with no window or HUD."""
    game = vizdoom.DoomGame()
    game.load_config(str(Path(vizdoom.scenarios_path, "cig.cfg")))
    game.add_game_args("-host 1 -deathmatch +sv_forcerespawn 1 +sv_spawnfarthest 1 +viz_respawn_delay 0")
    game.set_mode(vizdoom.Mode.PLAYER)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_screen_format(vizdoom.ScreenFormat.GRAY8)
    game.set_render_hud(False)
    game.set_window_visible(False)
    game.set_episode_timeout(0)
    game.set_seed(1)
    game.init()
    try:
        for _ in range(DOOM_BOTS):
            game.send_game_command("addbot")
        actions = np.random.default_rng(1).integers(
            2, size=(STEPS_BETWEEN_LOOKS_AT_THE_CLOCK, game.get_available_buttons_size())
        )
        steps, began = 0, time.perf_counter()
        while (taken := time.perf_counter() - began) < seconds:
            for action in actions.tolist():
                if game.is_player_dead():
                    game.respawn_player()
                game.get_state()
                game.make_action(action)
            steps += len(actions)
        if game.get_server_state().player_count != DOOM_BOTS + 1:
            raise RuntimeError("ViZDoom's bots did not all join")
    finally:
        game.close()
    return Speed(steps / taken, steps / taken / DOOM_TICKS_PER_SECOND)


def grid_battle(seconds: float) -> Speed:
    """MAgent2's default battle through its parallel environment, with random actions."""
    env = battle_v4.parallel_env()
    env.reset(seed=1)
    random = np.random.default_rng(1)
    choices = env.action_space(env.agents[0]).n
    steps, began = 0, time.perf_counter()
    while (taken := time.perf_counter() - began) < seconds:
        steps += len(env.agents)
        env.step(dict(zip(env.agents, random.integers(choices, size=len(env.agents)).tolist(), strict=True)))
        if not env.agents:
            env.reset()
    return Speed(steps / taken)


def engine(program: str, case: str) -> Speed:
    printed = subprocess.run([program, "bench", case, "--json"], check=True, stdout=subprocess.PIPE).stdout
    [result] = json.loads(printed)["cases"]
    return Speed(result["agent_steps_per_second"], result["real_time_factor"])


def vector_environment() -> Speed:
    env = holmgang.vector_env("paintbol", 32, threads=1, num_maps=4)
    env.reset(seed=1)
    return Speed(play(env, 200_000)[0])


def median_of(runs: list[Speed]) -> Speed:
    factors = [run.real_time for run in runs if run.real_time]
    return Speed(
        statistics.median(run.agent_steps for run in runs), statistics.median(factors) if factors else None
    )


def print_ratios(runs: dict[str, list[Speed]]) -> None:
    speeds = {name: median_of(measured) for name, measured in runs.items()}
    doom_speed, grid_speed = speeds["ViZDoom"], speeds["MAgent2"]
    row = "{:<22}{:>12}{:>10}{:>15}{:>10}{:>10}{:>22}".format
    print(row("", "x real time", "/ViZDoom", "agent-steps/s", "/ViZDoom", "/MAgent2", "range of runs"))
    for name, (steps, real_time) in speeds.items():
        each_run = [run.agent_steps for run in runs[name]]
        print(
            row(
                name,
                f"{real_time:,.0f}" if real_time else "",
                f"{real_time / doom_speed.real_time:.1f}" if real_time and doom_speed.real_time else "",
                f"{steps:,.0f}",
                f"{steps / doom_speed.agent_steps:.1f}",
                f"{steps / grid_speed.agent_steps:.2f}",
                f"{min(each_run):,.0f} to {max(each_run):,.0f}",
            )
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, help="the build folder that has the program")
    parser.add_argument("--seconds", type=float, default=5, help="for each run of a peer")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    program = "holmgang"
    if arguments.build:
        program = str(arguments.build.resolve() / program)

    # ViZDoom's engine is a process of its own, which inherits this.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    cases: dict[str, Callable[[], Speed]] = {
        "ViZDoom": lambda: doom(arguments.seconds),
        "MAgent2": lambda: grid_battle(arguments.seconds),
        "paintbol": lambda: engine(program, "paintbol"),
        "paintbol-full-sensors": lambda: engine(program, "paintbol-full-sensors"),
        "vector_env": vector_environment,
    }
    runs: dict[str, list[Speed]] = {name: [] for name in cases}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)  # ViZDoom leaves its settings in the working folder.
        # In turns, so that a busy spell of the machine falls on all alike.
        for _ in range(arguments.repeats):
            for name, measure in cases.items():
                runs[name].append(measure())
    print_ratios(runs)
    print(WHAT_DIFFERS)


if __name__ == "__main__":
    main()
