"""The actor that every seat shares, and a critic that sees the whole match."""

import math

import numpy as np
import torch
from torch import Tensor, nn

from holmgang._training.inputs import Inputs
from holmgang._training.recipe import Recipe

SLOT_WIDTH = 24
CRITIC_WIDTH = 64
NEVER = -30.0
"""The logit of a choice that is taken only when its part offers no other."""


def _linear(inputs: int, outputs: int, gain: float = math.sqrt(2)) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)
    nn.init.zeros_(layer.bias)
    return layer


def _pooled(slots: Tensor) -> Tensor:
    return slots.sum(-2) / math.sqrt(slots.shape[-2])


def _prior(shunned: Tensor) -> Tensor:
    """A part's first logits. It gives no order half of the time, so that one lasts long enough to matter."""
    logits = torch.zeros(len(shunned))
    logits[0] = math.log(max(1, int((~shunned[1:]).sum())))
    return logits.masked_fill(shunned, NEVER)


class Perceptron(nn.Module):  # type: ignore[misc]
    """Two hidden layers. `first`, `second` and `last` are affine, so each can be exported as one matrix.

    They take and give the plain units, and then any that are by slot.
    """

    def __init__(self, inputs: Inputs, width: int) -> None:
        super().__init__()
        self.slot_width = 0
        self.first_plain = _linear(len(inputs.seen), width)
        self.second_plain = _linear(width, width)
        self.last_plain = _linear(width, sum(inputs.parts), 0.5)

    def first(self, plain: Tensor, slots: Tensor) -> list[Tensor]:
        return [self.first_plain(torch.cat([plain, slots.flatten(-2)], -1))]

    def second(self, units: list[Tensor], traces: Tensor) -> list[Tensor]:
        return [self.second_plain(units[0])]

    def last(self, units: list[Tensor]) -> Tensor:
        return self.last_plain(units[0])


class DeepSet(nn.Module):  # type: ignore[misc]
    """As `Perceptron`, but all slots share their weights. What it learns of one then holds for all."""

    def __init__(self, inputs: Inputs, width: int) -> None:
        super().__init__()
        self.slot_width = SLOT_WIDTH
        self.widths = [width, SLOT_WIDTH]
        of_slot = SLOT_WIDTH + inputs.traced.shape[1]
        self.first_plain = _linear(len(inputs.plain), width + SLOT_WIDTH, 1)
        self.first_slot = _linear(inputs.slots.shape[1], SLOT_WIDTH, 1)
        self.second_plain = _linear(width + of_slot, width + SLOT_WIDTH)
        self.second_slot = _linear(of_slot, SLOT_WIDTH)
        others = np.setdiff1d(np.arange(sum(inputs.parts)), inputs.pointers)
        self.last_plain = _linear(width + SLOT_WIDTH, len(others), 0.01)
        self.last_slot = _linear(SLOT_WIDTH, inputs.pointers.shape[1], 0.01)
        self.order = torch.from_numpy(np.argsort(np.concatenate([others, inputs.pointers.ravel()])))

    def first(self, plain: Tensor, slots: Tensor) -> list[Tensor]:
        own, shared = self.first_plain(plain).split(self.widths, -1)
        return [own, self.first_slot(slots) + shared.unsqueeze(-2)]

    def second(self, units: list[Tensor], traces: Tensor) -> list[Tensor]:
        slots = torch.cat([units[1], traces], -1)
        own, shared = self.second_plain(torch.cat([units[0], _pooled(slots)], -1)).split(self.widths, -1)
        return [own, self.second_slot(slots) + shared.unsqueeze(-2)]

    def last(self, units: list[Tensor]) -> Tensor:
        others = self.last_plain(torch.cat([units[0], _pooled(units[1])], -1))
        return torch.cat([others, self.last_slot(units[1]).flatten(-2)], -1).index_select(-1, self.order)


class Network(nn.Module):  # type: ignore[misc]
    """It takes the rows of whole teams, since the critic looks at a seat's teammates too."""

    def __init__(self, inputs: Inputs, recipe: Recipe) -> None:
        super().__init__()
        self.inputs = inputs
        self.actor = (DeepSet if recipe.share_slots else Perceptron)(inputs, recipe.width)
        # With traces, the first layer is exported as a GRU, whose units are tanh.
        self.first_activation = torch.tanh if inputs.traced.size else torch.relu
        shunned = torch.from_numpy(inputs.shunned).split(inputs.parts)
        self.prior = torch.cat([_prior(part) for part in shunned])
        self._seen = [torch.from_numpy(inputs.seen[which]) for which in (inputs.plain, inputs.slots)]

        of_seat = recipe.width + (SLOT_WIDTH if inputs.count else 0)
        if inputs.count:
            self.of_slot = _linear(self.actor.slot_width or inputs.slots.shape[1], SLOT_WIDTH)
            self.of_truth = nn.Parameter(torch.randn(inputs.truths.shape[1], SLOT_WIDTH) / 2)
        self.of_seat = _linear(of_seat, CRITIC_WIDTH, 1)
        self.of_match = _linear(of_seat + inputs.state_size, CRITIC_WIDTH, 1)
        self.value = _linear(CRITIC_WIDTH, 1, 0.1)

    def first(self, plain: Tensor, slots: Tensor) -> list[Tensor]:
        """The actor's first layer, on the features that it is shown."""
        if not self.inputs.seen.all():
            plain, slots = plain * self._seen[0], slots * self._seen[1]
        return self.actor.first(plain, slots)

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logits, the masks and the values."""
        inputs, team_size = self.inputs, self.inputs.team_size
        plain, slots, traces, masks, states, truths = rows.split(inputs.sizes, -1)
        slots = slots.unflatten(-1, inputs.slots.shape)
        units = [self.first_activation(one) for one in self.first(plain, slots)]
        units = [one.relu() for one in self.actor.second(units, traces.unflatten(-1, inputs.traced.shape))]

        seats = units[0].unflatten(0, (-1, team_size))
        if inputs.count:
            sensed = self.of_slot(units[1] if self.actor.slot_width else slots).unflatten(0, (-1, team_size))
            true = truths[::team_size].unflatten(-1, inputs.truths.shape) @ self.of_truth
            seats = torch.cat([seats, _pooled((sensed + true.unsqueeze(1)).relu())], -1)
        match = self.of_match(torch.cat([seats.mean(1), states[::team_size]], -1))
        values = self.value((self.of_seat(seats) + match.unsqueeze(1)).relu())
        return self.actor.last(units) + self.prior, masks, values.flatten()
