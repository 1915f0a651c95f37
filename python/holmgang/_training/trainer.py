"""PPO on one task, a rollout at a time."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecNormalize

from holmgang._api import InputError
from holmgang._learning import vector_env
from holmgang._learning.vector import VectorEnv
from holmgang._policy import Policy
from holmgang._training.arena import Arena, Episode
from holmgang._training.export import policy_of
from holmgang._training.inputs import Inputs
from holmgang._training.ppo import TeamBuffer, TeamPolicy
from holmgang._training.recipe import Recipe


class Trainer:
    """`saved` is an earlier `state()`. Matches that were under way then are not taken up again."""

    def __init__(
        self,
        task: Mapping[str, Any],
        recipe: Recipe,
        seed: int,
        threads: int,
        selves: list[Path],
        saved: Mapping[str, Any] | None = None,
    ) -> None:
        torch.set_num_threads(threads)
        self._task, self._recipe, self._threads, self._selves = task, recipe, threads, selves
        steps = int(saved["steps"]) if saved else 0
        self._random = np.random.default_rng([seed, steps])
        # Made first, so that whatever is wrong with the later stage shows now.
        self._final = self._environment(1, recipe.settings)
        self._final.reset(seed=0)
        for bot in recipe.opponents:
            self._final.assign([None, *[bot] * len(task["opponents"])])
        layout = self._final.match().config["layout"]
        self.role: str | None = None if layout["symmetric"] else layout["teams"][0]
        """Its team, if the teams have different roles."""
        self._warm_up = recipe.warming_up()
        self._stage = self._stage_at(steps)
        self._arena = self._new_arena()
        inputs = self._arena.inputs
        later = Inputs(self._final, recipe)
        if (inputs.sizes, inputs.parts, inputs.team_size) != (later.sizes, later.parts, later.team_size):
            raise InputError("the recipe's warm_up must not change the observations, actions or teams")
        self._rewards = VecNormalize(self._arena, norm_obs=False)
        self._model = PPO(
            TeamPolicy,
            self._rewards,
            learning_rate=lambda _: recipe.learning_rate * self._share_left(),
            n_steps=recipe.rollout,
            batch_size=recipe.rollout // recipe.minibatches * self._arena.num_envs,
            n_epochs=recipe.epochs,
            gae_lambda=recipe.gae_lambda,
            rollout_buffer_class=TeamBuffer,
            rollout_buffer_kwargs={"team_size": inputs.team_size},
            policy_kwargs={"inputs": inputs, "recipe": recipe},
            seed=int(self._random.integers(2**32)),
            device="cpu",
        )
        self._model.set_logger(Logger(None, []))
        if saved:
            self._model.num_timesteps = steps
            self._model.policy.load_state_dict(saved["network"])
            self._model.policy.optimizer.load_state_dict(saved["optimizer"])
            returns = self._rewards.ret_rms
            returns.mean, returns.var, returns.count = saved["returns"]

    @property
    def steps(self) -> int:
        """Agent-steps so far."""
        return int(self._model.num_timesteps)

    def learn(self) -> list[Episode]:
        """Plays one rollout and learns from it. Returns the episodes that ended."""
        if (stage := self._stage_at(self.steps)) is not self._stage:
            self._stage = stage
            self._arena.close()
            self._rewards.venv = self._arena = self._new_arena()
            self._model.set_env(self._rewards)
        self._model.gamma = self._model.rollout_buffer.gamma = self._rewards.gamma = stage.gamma
        self._model.ent_coef = stage.entropy * self._share_left()
        self._model.learn(1, log_interval=None, reset_num_timesteps=False)
        episodes, self._arena.episodes = self._arena.episodes, []
        return episodes

    def policy(self, notes: Mapping[str, object]) -> Policy:
        return policy_of(self._model.policy.network, self._final, notes)

    def state(self) -> dict[str, Any]:
        """Tensors and plain values only."""
        returns = self._rewards.ret_rms
        return {
            "steps": self.steps,
            "network": self._model.policy.state_dict(),
            "optimizer": self._model.policy.optimizer.state_dict(),
            "returns": [float(returns.mean), float(returns.var), float(returns.count)],
        }

    def close(self) -> None:
        self._arena.close()
        self._final.close()

    def _share_left(self) -> float:
        return max(0.02, 1 - self.steps / self._recipe.steps)

    def _environment(self, matches: int, settings: Mapping[str, Any]) -> VectorEnv:
        return vector_env(
            self._task["name"],
            matches,
            threads=self._threads,
            autoreset_mode="Disabled",
            teams=[self._recipe.seat_options, *self._task["opponents"]],
            settings=settings,
            num_maps=self._recipe.maps,
        )

    def _stage_at(self, steps: int) -> Recipe:
        return self._warm_up if steps < self._recipe.warm_up_share * self._recipe.steps else self._recipe

    def _new_arena(self) -> Arena:
        stage, own = self._stage, self._task["opponents"]
        env = self._environment(max(1, stage.rows // self._final.num_envs), stage.settings)
        bots = [[bot] * len(own) for bot in stage.opponents] or [own]
        selves = self._selves if self.role is None else []  # It has not learned another team's role.
        return Arena(env, stage, bots, selves, int(self._random.integers(2**63)))
