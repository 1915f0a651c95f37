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
from holmgang._learning.actions import Flags
from holmgang._learning.batch import Batch
from holmgang._learning.observations import Observations, Rows, rows_of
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
        """Options are `teams`, `seats` and `settings`, as for `assign`, and any setting by its name.

        `reset_mask` picks rows.
        """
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
        checked = self._actions.checked(actions, (self.num_envs,), "the actions")
        ends = self._step(checked, autoreset=self.autoreset_mode != AutoresetMode.DISABLED)
        terminated, truncated = map(self._by_row, ends)
        rewards = self._rewards()
        last: dict[str, Any] = {}
        if (ended := terminated | truncated).any():
            rows = np.flatnonzero(ended).tolist()
            if endings := self._endings():
                columns = {key: [endings[row][key] for row in rows] for key in endings[rows[0]]}
                last = _marked({key: _spread(values, ended) for key, values in columns.items()}, ended)
            if self.autoreset_mode == AutoresetMode.SAME_STEP:
                observations = _spread(rows_of(self._observations(), rows), ended)
                final = _marked(self._infos(), ended) | last
                last = _marked({"final_obs": observations, "final_info": final}, ended)
                self._restart_ended()
        infos = _marked(self._infos(), np.ones(self.num_envs, np.bool_))
        return self._observations(), rewards, terminated, truncated, infos | last

    def action_masks(self) -> Flags:
        """For each row, whether each choice of each part, or each discrete action, would do something."""
        return self._masks()

    def state(self) -> Rows:
        """For each match, a row in `state_space`."""
        return self._states()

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


def _spread(values: Sequence[Any], rows: Flags) -> NDArray[Any]:
    """An array of objects, with the values in these rows and None in the others."""
    objects = np.full(len(rows), None, object)
    for row, value in zip(np.flatnonzero(rows).tolist(), values, strict=True):
        objects[row] = value
    return objects


def _marked(infos: dict[str, Any], rows: Flags) -> dict[str, Any]:
    """Gymnasium wants `_key` beside each key, to say which rows have it."""
    return infos | {f"_{key}": rows.copy() for key in infos}
