"""Scores a task's baselines on its test maps, and checks that its reward agrees with winning."""

import argparse
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import holmgang

GENERATIONS, POPULATION, ELITE = 6, 48, 10
FINALISTS = 6
EPISODES = 24

Actions = NDArray[np.int64]
Actor = Callable[[NDArray[np.float32], NDArray[np.bool_]], Actions]


class Episodes:
    """Plays whole episodes on training maps, and keeps the outcome and the return of each."""

    def __init__(self, task: str, jobs: int) -> None:
        self._task, self._jobs = task, jobs
        self.returns: dict[int, list[float]] = {1: [], 0: [], -1: []}

    def play(self, matches: int, act: Actor) -> NDArray[np.float64]:
        """The mean seat's return in each."""
        env = holmgang.vector_env(self._task, matches, threads=self._jobs, num_maps=16)
        observations, infos = env.reset(seed=sum(map(len, self.returns.values())))
        returns, playing = np.zeros(matches), np.ones(matches, np.bool_)
        team_size = env.num_envs // matches
        while playing.any():
            observations, rewards, ended, _, infos = env.step(act(observations, infos["action_masks"]))
            returns += playing * rewards.reshape(matches, -1).mean(1)
            for match in np.flatnonzero(playing & ended[::team_size]):
                self.returns[int(infos["outcome"][match * team_size])].append(returns[match])
                playing[match] = False
        return returns

    def play_constants(self, actions: Actions) -> NDArray[np.float64]:
        """One episode for each."""
        return self.play(len(actions), lambda rows, _: actions.repeat(len(rows) // len(actions), axis=0))

    def play_policy(self, policy: holmgang.Policy) -> None:
        memory = None

        def act(rows: NDArray[np.float32], masks: NDArray[np.bool_]) -> Actions:
            nonlocal memory
            if memory is None:
                memory = np.zeros((len(rows), policy.memory_size), np.float32)
            choices, memory = policy.step(rows, masks, memory)
            return choices

        self.play(EPISODES, act)


def best_constant(episodes: Episodes, parts: list[int]) -> Actions:
    """By the cross-entropy method, and then a play-off among the last elite."""
    random = np.random.default_rng(1)
    odds = [np.ones(size) for size in parts]
    for _ in range(GENERATIONS):
        actions = np.stack([random.choice(len(one), POPULATION, p=one / one.sum()) for one in odds], 1)
        elite = actions[np.argsort(-episodes.play_constants(actions))[:ELITE]]
        odds = [
            0.3 * one / one.sum() + 0.7 * np.bincount(chosen, minlength=len(one)) / ELITE
            for one, chosen in zip(odds, elite.T, strict=True)
        ]
    returns = episodes.play_constants(elite[:FINALISTS].repeat(POPULATION // FINALISTS, axis=0))
    best: Actions = elite[returns.reshape(FINALISTS, -1).mean(1).argmax()]
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", help="such as paintbol/duel-v1")
    parser.add_argument("agents", nargs="*", help="bots and .npz files to score too")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", category=RuntimeWarning)  # They are about Elo ratings.

    env = holmgang.vector_env(arguments.task, 1)
    env.reset(seed=0)
    opponent = env.match().config["seats"][-1]["name"]
    parts = [len(choices) for choices in env.action_names.values()]

    def ignoring_its_senses(logits: NDArray[Any], sampled: bool) -> holmgang.Policy:
        layers = [(np.zeros((sum(parts), len(env.observation_names))), logits)]
        version = env.encoding_version
        return holmgang.Policy(
            env.game,
            layers,
            parts,
            env.encoder_options,
            encoding_version=version,
            sampled=sampled,
            masked=sampled,
        )

    episodes = Episodes(arguments.task, arguments.jobs)
    constant = best_constant(episodes, parts)
    words = " ".join(choices[at] for choices, at in zip(env.action_names.values(), constant, strict=True))
    one_hot = np.concatenate([np.eye(size)[at] for size, at in zip(parts, constant, strict=True)])
    agents: dict[str, str | holmgang.Policy] = {
        "random play": ignoring_its_senses(np.zeros(sum(parts)), sampled=True),
        f"constant action ({words})": ignoring_its_senses(one_hot, sampled=False),
        **{name: holmgang.Policy.load(name) if name.endswith(".npz") else name for name in arguments.agents},
    }

    print(f"{arguments.task}, against {opponent}")
    for name, agent in agents.items():
        entrants = {"scored": agent, "opponent": opponent}
        (pair,) = holmgang.tournament(
            arguments.task, entrants, matches=arguments.matches, seed=1, jobs=arguments.jobs
        )["pairs"]
        print(f"  {pair['win_rate']:6.1%} ({pair['low']:.1%} to {pair['high']:.1%})  {name}", flush=True)
        if isinstance(agent, holmgang.Policy):
            episodes.play_policy(agent)
    for outcome, name in {1: "wins", 0: "draws", -1: "losses"}.items():
        if returns := episodes.returns[outcome]:
            print(f"  {len(returns)} {name} returned from {min(returns):.2f} to {max(returns):.2f}")


if __name__ == "__main__":
    main()
