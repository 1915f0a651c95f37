"""The matches that a team trains in, against a pool of bots and of its earlier selves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from holmgang._learning.vector import VectorEnv
from holmgang._training.inputs import Inputs, Rows
from holmgang._training.recipe import Recipe

EARLIER_SELF = "earlier self"
RECENT_SELVES = 5
STAGGER = 256
"""First episodes are cut short within this many steps, or else all matches would keep in step for good."""


@dataclass
class Episode:
    opponent: str
    points: float
    """1 for a win, and a half for a draw."""
    reward: float
    """The mean seat's."""


class Arena(VecEnv):  # type: ignore[misc]
    """`env` must have autoreset off. `selves` may grow while it runs."""

    def __init__(
        self, env: VectorEnv, recipe: Recipe, bots: Sequence[Sequence[str]], selves: Sequence[Path], seed: int
    ) -> None:
        self.env, self.inputs = env, Inputs(env, recipe)
        self.episodes: list[Episode] = []
        """Those that have ended. The caller empties it."""
        self._recipe, self._bots, self._selves = recipe, bots, selves
        self._random = np.random.default_rng(seed)
        self._opponents = [""] * env.num_matches
        self._returns = np.zeros(env.num_matches)
        self._steps_left = self._random.integers(1, STAGGER, env.num_matches)
        self._traces = np.zeros((env.num_envs, self.inputs.traced.size), np.float32)
        self._actions = np.zeros(0)
        rows = spaces.Box(-1, 1, (sum(self.inputs.sizes),))
        super().__init__(env.num_envs, rows, env.single_action_space)

    def reset(self) -> Rows:
        self._draw_opponents(range(self.env.num_matches))
        observations, infos = self.env.reset(seed=int(self._random.integers(2**63)))
        return self.inputs.rows(observations, infos["action_masks"], self.env.state(), self._traces)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Rows, Rows, NDArray[np.bool_], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, infos = self.env.step(self._actions)
        team_size = self.inputs.team_size
        self._returns += rewards.reshape(-1, team_size).mean(1)
        self._steps_left -= 1
        for match in np.flatnonzero(terminated[::team_size]):
            points = (1 + int(infos["outcome"][match * team_size])) / 2
            self.episodes.append(Episode(self._opponents[match], points, float(self._returns[match])))
        ended = terminated | truncated | (self._steps_left == 0).repeat(team_size)
        if matches := np.flatnonzero(ended[::team_size]).tolist():
            self._draw_opponents(matches)
            self._returns[matches], self._steps_left[matches], self._traces[ended] = 0, -1, 0
            observations, infos = self.env.reset(options={"reset_mask": ended})
        rows = self.inputs.rows(observations, infos["action_masks"], self.env.state(), self._traces)
        return rows, rewards.astype(np.float32), ended, [{}] * self.num_envs

    def _draw_opponents(self, matches: Iterable[int]) -> None:
        for match in matches:
            bots = self._bots[int(self._random.integers(len(self._bots)))]
            players: Sequence[str | Path] = bots
            self._opponents[match] = " and ".join(dict.fromkeys(bots))
            if self._selves and self._random.random() < self._recipe.self_play:
                recent = self._selves[-RECENT_SELVES:]
                players = [recent[int(self._random.integers(len(recent)))]] * len(bots)
                self._opponents[match] = EARLIER_SELF
            self.env.assign([self._recipe.seat_options, *players], matches=[match])

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return [getattr(self.env, method_name)(*args, **kwargs)] * self.num_envs

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs
