"""Stable-Baselines3's own vector interface."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray
from stable_baselines3.common import vec_env

from holmgang._api import InputError
from holmgang._learning.actions import Flags, flags_space
from holmgang._learning.observations import Observations
from holmgang._learning.vector import VectorEnv

Indices: TypeAlias = int | Iterable[int] | None


class VecEnv(vec_env.VecEnv):  # type: ignore[misc]
    """All its rows are of the one vector environment `env`, so they share its attributes and methods."""

    def __init__(self, env: VectorEnv) -> None:
        self.env = env
        self._actions: ArrayLike = ()
        super().__init__(env.num_envs, _unnested_space(env), env.single_action_space)
        self.metadata["render_fps"] = env.metadata["render_fps"]

    def reset(self) -> Observations:
        options = self._options[0]
        if any(own != options for own in self._options):
            self._assign_options()
            options = None
        observations, infos = self.env.reset(seed=self._seeds[0], options=options)
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = _by_row(infos)
        return _unnested(observations)

    def _assign_options(self) -> None:
        """For a list from `set_options`, which has a dict for each row."""
        width = self.num_envs // self.env.num_matches
        by_match = self._options[::width]
        if any(own != by_match[row // width] for row, own in enumerate(self._options)):
            raise InputError("the rows of a match must have the same options")
        for match, options in enumerate(by_match):
            if changes := self.env._changes_at_reset(options):
                self.env.assign(changes.teams, changes.seats, settings=changes.settings, matches=[match])

    def step_async(self, actions: ArrayLike) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observations, NDArray[np.float32], Flags, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, infos = self.env.step(self._actions)
        dones = terminated | truncated
        rows = _by_row(infos)
        if dones.any():
            final = infos["final_info"]
            finals = _by_row(final)
            for row in np.flatnonzero(dones):
                self.reset_infos[row] = rows[row]
                rows[row] = finals[row] | {
                    **{key: final[key][row] for key in ("result", "stats") if key in final},
                    "terminal_observation": _unnested(infos["final_obs"][row]),
                    "TimeLimit.truncated": bool(truncated[row]),
                    "is_success": finals[row]["outcome"] > 0,
                }
        return _unnested(observations), rewards.astype(np.float32), dones, rows

    def action_masks(self) -> Flags:
        return self.env.action_masks()

    def close(self) -> None:
        self.env.close()

    def get_images(self) -> list[NDArray[np.uint8]]:
        """One for each match."""
        return [self.env._picture(match) for match in range(self.env.num_matches)]

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Indices = None, **kwargs: Any) -> list[Any]:
        """Calls it once. Each row gets its own part of `action_masks`, and the whole of any other result."""
        result = getattr(self.env, method_name)(*args, **kwargs)
        return [
            result[row] if method_name == "action_masks" else result for row in self._get_indices(indices)
        ]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _unnested_space(env: VectorEnv) -> spaces.Space[Any]:
    """Stable-Baselines3 takes no Dict or Tuple within a Dict."""
    space = env.single_observation_space
    if not isinstance(space, spaces.Dict) or "action_mask" not in space.spaces:
        return space
    inner = space["observation"]
    members = inner.spaces if isinstance(inner, spaces.Dict) else {"observation": inner}
    return spaces.Dict({**members, "action_mask": flags_space(spaces.flatdim(space["action_mask"]))})


def _unnested(observations: Observations) -> Observations:
    if not isinstance(observations, dict) or "action_mask" not in observations:
        return observations
    inner, mask = observations["observation"], observations["action_mask"]
    members = inner if isinstance(inner, dict) else {"observation": inner}
    return {**members, "action_mask": np.concatenate(mask, axis=-1) if isinstance(mask, tuple) else mask}


def _by_row(infos: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"alive": alive, "outcome": outcome, "TimeLimit.truncated": False}
        for alive, outcome in zip(infos["alive"].tolist(), infos["outcome"].tolist(), strict=True)
    ]
