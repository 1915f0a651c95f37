"""Trains a PaintBol team against `basic` by PPO. One network plays all five seats, each by its own senses."""

import argparse
from pathlib import Path

import matplotlib.pyplot as plt
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.monitor import load_results
from stable_baselines3.common.vec_env import VecMonitor

import holmgang

TEAM_SIZE = 5
# An island's side in metres, and its share of the steps. Fights are rare on the default one, so start small.
STAGES = {150: 0.6, 300: 0.4}
# Matches are won by taking lives, and this credits each seat with only what happens to itself.
REWARDS = {
    "reward_life_taken": 1,
    "reward_life_lost": -1,
    "reward_points": 0,
    "reward_enemy_points": 0,
    "reward_win": 0,
}


def make_env(size: int, seed: int, threads: int | None, log: Path) -> VecMonitor:
    settings = {"map.size": size, **REWARDS}
    env = holmgang.sb3_env("paintbol", 64, threads=threads, teams=[None, "basic"], settings=settings)
    env.seed(seed)
    log.mkdir(parents=True)
    return VecMonitor(env, str(log), info_keywords=("is_success",))


def train(steps: int, seed: int, threads: int | None, folder: Path) -> MaskablePPO:
    torch.set_num_threads(1)  # The network is small, and its sums then do not depend on the number of cores.
    envs = [make_env(size, seed, threads, folder / str(size)) for size in STAGES]
    model = MaskablePPO(
        "MlpPolicy",
        envs[0],
        policy_kwargs={"net_arch": [64, 64]},
        learning_rate=lambda remaining: 2e-3 * remaining,
        n_steps=64,
        batch_size=2048,
        n_epochs=3,
        gamma=0.97,
        gae_lambda=0.85,
        ent_coef=0.003,
        stats_window_size=100 * TEAM_SIZE,
        seed=seed,
        device="cpu",
        verbose=1,
    )
    for env, share in zip(envs, STAGES.values(), strict=True):
        model.set_env(env)
        model.learn(round(share * steps), reset_num_timesteps=False)
    return model


def plot(steps: int, folder: Path) -> None:
    figure, (wins, rewards) = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained")
    start = 0.0
    for size, share in STAGES.items():
        episodes = load_results(str(folder / str(size)))  # A row for each seat of each match.
        episodes = episodes.reindex(columns=["is_success", "r", "l"]).astype(float)  # Even if none has ended.
        fewest = min(64 * TEAM_SIZE, len(episodes) // 4)
        means = episodes.rolling(200 * TEAM_SIZE, min_periods=fewest).mean()
        millions = (start + episodes["l"].cumsum()) / 1e6
        wins.plot(millions, 100 * means["is_success"], label=f"{size} m islands")
        rewards.plot(millions, means["r"])
        start += share * steps
    wins.set(title="Wins against basic, % of the last 200 matches", ylim=(0, 100))
    wins.legend(loc="lower right")
    rewards.set(title="A seat's lives taken minus lives lost")
    for axes in (wins, rewards):
        axes.set(xlabel="Million agent-steps", xlim=(0, None))
        axes.grid(alpha=0.3)
    figure.savefig(folder / "curve.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new one, for policy.npz, curve.png and model.zip")
    parser.add_argument("--steps", type=int, default=10_000_000, help="agent-steps; 0 leaves it untrained")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, help="for the matches; by default one for each core")
    arguments = parser.parse_args()
    folder: Path = arguments.folder
    if folder.exists():
        parser.error(f"{folder} exists already")

    model = train(arguments.steps, arguments.seed, arguments.threads, folder)
    model.save(folder / "model.zip")
    notes = {"script": Path(__file__).name, "steps": arguments.steps, "seed": arguments.seed}
    holmgang.sb3_policy(model, notes=notes).save(folder / "policy.npz")
    plot(arguments.steps, folder)


if __name__ == "__main__":
    main()
