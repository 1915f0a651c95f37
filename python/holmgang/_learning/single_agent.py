"""Gymnasium's interface for one learner."""

from typing import Any

import gymnasium
from numpy.typing import ArrayLike

from holmgang._api import InputError
from holmgang._learning.batch import Batch, Flags, Observations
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
        """Options are `teams` and `seats`, as for `assign`."""
        super().reset(seed=seed)
        self._reset(seed_for(self, seed), options, [0])
        return self._observations()[0], self._infos_by_row()[0]

    def step(self, action: ArrayLike) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        terminated, truncated = self._step(self._checked(action, (), "the action"))
        reward, info = self._rewards().item(), self._infos_by_row()[0]
        return self._observations()[0], reward, terminated.item(), truncated.item(), info

    def action_masks(self) -> Flags:
        """The choices of each part in turn: whether one would do something."""
        return self._masks().ravel()

    def state(self) -> Observations:
        return self._state(0)

    def render(self) -> Any:
        return None if self.render_mode is None else self._picture(0)

    def close(self) -> None:
        self._close()
