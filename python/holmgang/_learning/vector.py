"""Gymnasium's vector interface."""

import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from holmgang._api import InputError
from holmgang._learning.batch import Batch, Flags, Observations
from holmgang._learning.seeds import seed_for


class VectorEnv(Batch, gymnasium.vector.VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """Has a row for each learning seat, match by match. The rows of a match end together."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self, game: str, num_matches: int, threads: int | None, mode: AutoresetMode | str, /, **options: Any
    ) -> None:
        self.autoreset_mode = AutoresetMode(mode)
        super().__init__(
            game, num_matches, len(os.sched_getaffinity(0)) if threads is None else threads, **options
        )
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode, "render_fps": self._pace()}
        self.num_envs = len(self._rows)
        self.single_observation_space = self._new_observation_space()
        self.single_action_space = self._new_action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def agents(self) -> list[str]:
        """For each row, a name such as `blue_0`."""
        return [seating.names[seat] for seating in self._seatings for seat in seating.learners]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Options are `teams` and `seats`, as for `assign`, and `reset_mask`, which picks rows."""
        matches = np.ones(self.num_matches, np.bool_)
        if options and "reset_mask" in options:
            self._require_reset()
            rows = np.asarray(options["reset_mask"])
            if rows.shape != (self.num_envs,) or rows.dtype != np.bool_:
                raise InputError(f"reset_mask must be an array of {self.num_envs} bools")
            matches = rows.reshape(self.num_matches, -1)[:, 0]
            if (self._by_row(matches) != rows).any():
                raise InputError("reset_mask must pick all the rows of a match or none")
        self.closed = False  # Or Gymnasium would skip the next close(), and leave the agents running.
        self._reset(seed_for(self, seed), options, np.flatnonzero(matches).tolist())
        if isinstance(seed, int):
            super().reset(seed=seed)
        return self._observations(), _marked(self._infos(), np.ones(self.num_envs, np.bool_))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        checked = self._checked(actions, (self.num_envs,), "the actions")
        ends = self._step(checked, autoreset=self.autoreset_mode != AutoresetMode.DISABLED)
        terminated, truncated = map(self._by_row, ends)
        rewards = self._rewards()
        final: dict[str, Any] = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            observations, last = self._observations(), np.full(self.num_envs, None, object)
            for row in np.flatnonzero(ended):
                last[row] = observations[row]
            final = _marked({"final_obs": last, "final_info": _marked(self._infos(), ended)}, ended)
            self._restart_ended()
        infos = _marked(self._infos(), np.ones(self.num_envs, np.bool_))
        return self._observations(), rewards, terminated, truncated, infos | final

    def action_masks(self) -> Flags:
        """For each row, the choices of each part in turn: whether one would do something."""
        return self._masks()

    def state(self) -> Observations:
        """For each match, a row in `state_space`."""
        return np.stack([self._state(match) for match in range(self.num_matches)])

    def render(self) -> tuple[Any, ...] | None:
        """For each row, the picture of its match."""
        if self.render_mode is None:
            return None
        pictures = [self._picture(match) for match in range(self.num_matches)]
        return tuple(pictures[match] for match in self._by_row(np.arange(self.num_matches)))

    def close_extras(self, **_: Any) -> None:
        self._close()

    def _by_row(self, by_match: NDArray[Any]) -> NDArray[Any]:
        return by_match.repeat(self.num_envs // self.num_matches)


def _marked(infos: dict[str, Any], rows: Flags) -> dict[str, Any]:
    """Gymnasium wants `_key` beside each key, to say which rows have it."""
    return infos | {f"_{key}": rows.copy() for key in infos}
