"""What the network is shown: an environment's rows, rearranged, with fading traces of some features."""

import math
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from holmgang._api import InputError
from holmgang._learning.vector import VectorEnv
from holmgang._training.recipe import Recipe

Rows = NDArray[np.float32]

# A trace is one unit of a GRU. While its feature is 1, the update gate is shut and the unit nearly 1.
TRACE_GAIN = 3.0
TRACE_SHUTTING = 16.0


class Inputs:
    """A row has these sections in turn: `plain`, `slots`, `traces`, the mask, the state and `truths`.

    The recipe's `slots` names a group, such as `site`, and takes in those called `site_...` too. Attributes
    are indices, and those of slots are by slot and then by feature.
    """

    def __init__(self, env: VectorEnv, recipe: Recipe) -> None:
        names = env.observation_names
        self.parts = [len(choices) for choices in env.action_names.values()]
        self.team_size = env.num_envs // env.num_matches
        self.masked = recipe.masks
        self.seen = _matching(names, recipe.sees, "sees")
        """For each feature, whether the actor is shown it."""
        choices = [f"{part}.{choice}" for part, own in env.action_names.items() for choice in own]
        self.shunned = _matching(choices, recipe.never, "never")

        self.slots = _by_slot(names, recipe.slots)
        self.count = len(self.slots)
        if recipe.slots and not self.count:
            raise InputError(
                f"the recipe's slots must name a group of features, and none is {recipe.slots!r}"
            )
        self.plain = np.setdiff1d(np.arange(len(names)), self.slots)
        self.pointers = self._of_each_slot(
            [one for part in env.action_names.values() for one in part], recipe
        )
        """The choices that lead to a slot."""
        self.truths = self._of_each_slot(env.state_names, recipe)
        """What the state says of a slot."""

        of_slot = [names[index].replace("[0]", "") for index in self.slots[:1].flat]
        if unknown := [name for name in recipe.remember if name not in of_slot]:
            raise InputError(
                f"the recipe cannot remember {unknown[0]!r}; its slots have {', '.join(of_slot) or 'nothing'}"
            )
        self.traced = self.slots[:, [of_slot.index(name) for name in recipe.remember]]
        if not self.seen[self.traced].all():
            raise InputError("the recipe cannot remember a feature that it does not see")
        self.trace_bias = -math.log(2 ** (1 / recipe.half_life) - 1)
        """Of the update gate, which then keeps half of a trace over the recipe's `half_life`."""

        self._order = np.concatenate([self.plain, self.slots.ravel()])
        self.state_size = len(env.state_names)
        self.sizes = [
            len(self.plain),
            self.slots.size,
            self.traced.size,
            sum(self.parts),
            self.state_size,
            self.truths.size,
        ]
        self._ends = list(accumulate(self.sizes))

    def _of_each_slot(self, names: Sequence[str], recipe: Recipe) -> NDArray[np.intp]:
        found = _by_slot(names, recipe.slots)
        return found if len(found) == self.count else np.zeros((self.count, 0), np.intp)

    def rows(self, observations: Rows, masks: NDArray[np.bool_], states: Rows, traces: Rows) -> Rows:
        """Brings `traces` up to date in place. Only a team's first row has the state."""
        rows = np.zeros((len(observations), self._ends[-1]), np.float32)
        _, sensed, remembered, offered, known, _ = self._ends
        rows[:, :sensed] = observations.take(self._order, axis=1) if self.count else observations
        present = observations.take(self.traced.ravel(), axis=1)
        kept = 1 / (1 + np.exp(TRACE_SHUTTING * present - self.trace_bias))
        traces[:] = rows[:, sensed:remembered] = kept * traces + (1 - kept) * np.tanh(TRACE_GAIN * present)
        rows[:, remembered:offered] = masks if self.masked else 1
        rows[:: self.team_size, offered:known] = states
        rows[:: self.team_size, known:] = states.take(self.truths.ravel(), axis=1)
        return rows


def _matching(names: Sequence[str], patterns: Sequence[str], key: str) -> NDArray[np.bool_]:
    """In a pattern, `*` stands for any text."""
    matches = np.zeros(len(names), np.bool_)
    for pattern in patterns:
        found = [fnmatchcase(name, pattern.replace("[", "[[]")) for name in names]
        if not any(found):
            raise InputError(f"in the recipe's {key}, {pattern!r} matches nothing, such as {names[0]!r}")
        matches |= found
    return matches


def _by_slot(names: Sequence[str], group: str) -> NDArray[np.intp]:
    slots: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        if group and (found := re.match(rf"{re.escape(group)}(_\w+)?\[(\d+)\]", name)):
            slots.setdefault(found[2], []).append(index)
    if len({len(indices) for indices in slots.values()}) != 1:
        return np.zeros((0, 0), np.intp)
    return np.array(list(slots.values()), np.intp)
