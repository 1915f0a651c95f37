"""The policy and the buffer that Stable-Baselines3's PPO trains a team with."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.buffers import RolloutBuffer
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.type_aliases import RolloutBufferSamples
from torch import Tensor

from holmgang._training.inputs import Inputs
from holmgang._training.network import Network
from holmgang._training.recipe import Recipe

LARGEST_LOGIT = 40


class TeamPolicy(BasePolicy):  # type: ignore[misc]
    """It takes the softmax of all parts at once, which is much faster than a distribution for each."""

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Callable[[float], float],
        use_sde: bool,
        inputs: Inputs,
        recipe: Recipe,
    ) -> None:
        super().__init__(observation_space, action_space)
        self.network = Network(inputs, recipe)
        self.parts = inputs.parts
        self.in_part = torch.eye(len(self.parts)).repeat_interleave(torch.tensor(self.parts), 0)
        self.starts = self.in_part.argmax(0)
        self.optimizer = torch.optim.Adam(self.parameters(), recipe.learning_rate, (0.9, 0.99), fused=True)

    def _weigh(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logits, each choice's odds, and the values."""
        logits, masks, values = self.network(rows)
        logits = logits.clamp(-LARGEST_LOGIT, LARGEST_LOGIT)
        return logits, logits.exp() * masks, values

    def _log_probability(self, logits: Tensor, totals: Tensor, actions: Tensor) -> Tensor:
        return (logits.gather(1, actions.long() + self.starts) - totals.log()).sum(1)

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        logits, odds, values = self._weigh(rows)
        # A race of exponential clocks. NumPy finds the winners of such short rows faster than PyTorch.
        speeds = (odds / -torch.rand_like(odds).clamp(min=1e-30).log()).split(self.parts, 1)
        actions = torch.from_numpy(np.stack([part.numpy().argmax(1) for part in speeds], 1))
        return actions, values, self._log_probability(logits, odds @ self.in_part, actions)

    def evaluate_actions(self, rows: Tensor, actions: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        logits, odds, values = self._weigh(rows)
        totals = odds @ self.in_part
        entropy = (totals.log() - (odds * logits) @ self.in_part / totals).sum(1)
        return values, self._log_probability(logits, totals, actions), entropy

    def predict_values(self, rows: Tensor) -> Tensor:
        return self._weigh(rows)[2]

    def _predict(self, observation: Tensor, deterministic: bool = False) -> Tensor:
        if not deterministic:
            return self.forward(observation)[0]
        return torch.stack([part.argmax(1) for part in self._weigh(observation)[1].split(self.parts, 1)], 1)


class TeamBuffer(RolloutBuffer):  # type: ignore[misc]
    """Its minibatches keep the rows of a team's step together."""

    def __init__(self, *arguments: Any, team_size: int, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.team_size = team_size

    def get(self, batch_size: int) -> Iterator[RolloutBufferSamples]:
        columns = (
            self.observations,
            self.actions,
            self.values,
            self.log_probs,
            self.advantages,
            self.returns,
        )
        by_team = [torch.from_numpy(one).flatten(0, 1).unflatten(0, (-1, self.team_size)) for one in columns]
        for teams in torch.randperm(len(by_team[0])).split(batch_size // self.team_size):
            yield RolloutBufferSamples(*(one.index_select(0, teams).flatten(0, 1) for one in by_team))
