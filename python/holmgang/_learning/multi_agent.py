"""PettingZoo's two interfaces."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pettingzoo
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray
from pettingzoo.utils.conversions import parallel_to_aec_wrapper

from holmgang._api import InputError
from holmgang._learning.actions import Flags
from holmgang._learning.batch import Batch
from holmgang._learning.observations import Observations, Rows, rows_of
from holmgang._learning.seating import Seating

Infos: TypeAlias = dict[str, dict[str, Any]]
Step: TypeAlias = tuple[dict[str, Observations], dict[str, float], dict[str, bool], dict[str, bool], Infos]


class ParallelEnv(Batch, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """Its agents are the learners. They all stay until the episode ends, whether `alive` or not."""

    def __init__(self, game: str, **options: Any) -> None:
        super().__init__(game, 1, 1, **options)
        self.metadata = {
            "name": f"holmgang_{game.replace('-', '_')}_v0",
            "render_modes": ["rgb_array"],
            "render_fps": self._pace(),
            "is_parallelizable": True,
        }
        self.possible_agents = _learners_in(self._seatings[0])
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Observations], Infos]:
        """Options are `teams`, `seats` and `settings`, as for `assign`, and any setting by its name."""
        self._reset(seed, options, [0])
        self.agents = _learners_in(self._seatings[0])
        return self._observations_by_agent(), self._by_agent(self._infos_by_row())

    def step(self, actions: Mapping[str, ArrayLike]) -> Step:
        self._require_reset()
        if not self.agents:
            if actions:
                raise ResetNeeded("the episode has ended; call reset() first")
            return {}, {}, {}, {}, {}
        if not isinstance(actions, Mapping) or actions.keys() != set(self.agents):
            raise InputError(f"the actions must be a dict with exactly the keys {', '.join(self.agents)}")
        checked = [
            self._actions.checked(actions[agent], (), f"the action of {agent}") for agent in self.agents
        ]
        terminated, truncated = (flags.item() for flags in self._step(checked))
        step = (
            self._observations_by_agent(),
            self._by_agent(self._rewards().tolist()),
            dict.fromkeys(self.agents, terminated),
            dict.fromkeys(self.agents, truncated),
            self._by_agent(self._infos_by_row()),
        )
        if terminated or truncated:
            self.agents = []
        return step

    def action_masks(self) -> dict[str, Flags]:
        """For each agent, whether each choice of each part, or each discrete action, would do something."""
        return dict(zip(_learners_in(self._seatings[0]), self._masks(), strict=True))

    def state(self) -> Rows:
        return self._states().ravel()

    def render(self) -> NDArray[np.uint8] | None:
        return None if self.render_mode is None else self._picture(0)

    def close(self) -> None:
        self._close()

    def _check_learners(self, seating: Seating) -> None:
        if strangers := [name for name in _learners_in(seating) if name not in self.possible_agents]:
            raise InputError(f"{strangers[0]} cannot learn, because it is not among the possible_agents")

    def _observations_by_agent(self) -> dict[str, Observations]:
        return self._by_agent(rows_of(self._observations(), range(len(self.agents))))

    def _by_agent(self, rows: Any) -> dict[str, Any]:
        return dict(zip(self.agents, rows, strict=True))


class AECEnv(parallel_to_aec_wrapper):  # type: ignore[misc]
    """Gathers the agents' actions one by one, and steps the match after the last."""

    env: ParallelEnv

    @property
    def max_cycles(self) -> int | None:
        return self.env.max_cycles

    @max_cycles.setter
    def max_cycles(self, steps: int | None) -> None:
        self.env.max_cycles = steps

    def step(self, action: ArrayLike | None) -> None:
        self.env._require_reset()
        if not self.agents:
            raise ResetNeeded("the episode has ended; call reset() first")
        # PettingZoo would keep a bad action, and blame whichever agent comes last.
        if self.env.agents:
            action = self.env._actions.checked(action, (), f"the action of {self.agent_selection}").copy()
        elif action is not None:
            raise InputError("once the episode has ended, the only action is None")
        super().step(action)


def _learners_in(seating: Seating) -> list[str]:
    return [seating.names[seat] for seat in seating.learners]
