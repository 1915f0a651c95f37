"""Gymnasium's interface for one learner."""

from collections import UserDict
from typing import Any

import gymnasium
from numpy.typing import ArrayLike

from holmgang._api import InputError
from holmgang._learning.actions import Flags
from holmgang._learning.batch import Batch
from holmgang._learning.observations import Observations, Rows, rows_of
from holmgang._learning.seating import one_among_bots
from holmgang._learning.seeds import seed_for
from holmgang._learning.tasks import recipe_for


class Env(Batch, gymnasium.Env[Observations, ArrayLike]):
    """One learner, by default in seat 0 among the game's usual bots."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(self, game: str, **options: Any) -> None:
        game, self.task, options = recipe_for(game, options, one_learner=True)
        super().__init__(game, 1, 1, **one_among_bots(game, options))
        if len(self._rows) != 1:
            raise InputError(
                f"a Gymnasium environment has one learner, not {len(self._rows)};"
                " for more, use holmgang.vector_env or holmgang.parallel_env"
            )
        self.metadata = {**self.metadata, "render_fps": self._pace()}
        self.observation_space = self._new_observation_space()
        self.action_space = self._new_action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Options are `teams`, `seats` and `settings`, as for `assign`, and any setting by its name."""
        super().reset(seed=seed)
        self._reset(seed_for(self, seed), options, [0])
        return rows_of(self._observations(), [0])[0], self._infos_by_row()[0]

    def step(self, action: ArrayLike) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        terminated, truncated = self._step(self._actions.checked(action, (), "the action"))
        reward, info = self._rewards().item(), self._infos_by_row()[0]
        if "result" in info:
            # Gymnasium's vector environments make an array of each member of a dict, and fail if one winner
            # is a number and another is None.
            info["result"] = UserDict(info["result"])
        return rows_of(self._observations(), [0])[0], reward, terminated.item(), truncated.item(), info

    def action_masks(self) -> Flags:
        """Whether each choice of each part, or each discrete action, would do something."""
        return self._masks().ravel()

    def state(self) -> Rows:
        return self._states().ravel()

    def render(self) -> Any:
        return None if self.render_mode is None else self._picture(0)

    def close(self) -> None:
        self._close()
