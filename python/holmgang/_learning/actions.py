"""The forms that an environment's actions take, and their way to the encoder's choices."""

import itertools
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from holmgang._api import InputError

Flags: TypeAlias = NDArray[np.bool_]
Parts: TypeAlias = Mapping[str, Sequence[str]]
"""The names of each part's choices."""
Combination: TypeAlias = Mapping[str, str | Sequence[str]]
"""For some parts, a choice, several, or "*" for all but choice 0. It stands for their product."""

MOST_DISCRETE_ACTIONS = 10_000


class Actions:
    """A choice for each part, as the encoder takes them."""

    def __init__(self, parts: Parts) -> None:
        self._names = list(parts)
        self.sizes = np.array([len(choices) for choices in parts.values()])

    def space(self) -> spaces.Space[Any]:
        return spaces.MultiDiscrete(self.sizes)

    def mask_space(self) -> spaces.Space[Any]:
        return spaces.Tuple(flags_space(size) for size in self.sizes.tolist())

    def masks(self, of_choices: Flags) -> Flags:
        """From rows of the encoder's masks."""
        return of_choices

    def for_sampling(self, masks: Flags) -> Any:
        """Rows of `masks` in `mask_space`, which is the form that the space's `sample` takes."""
        return tuple(np.split(masks.astype(np.int8), self.sizes.cumsum()[:-1], axis=1))

    def checked(self, actions: ArrayLike | None, rows: tuple[int, ...], whose: str) -> NDArray[Any]:
        given = _numbers(actions, (*rows, len(self.sizes)), whose)
        if (place := _first_misfit(given, self.sizes)) is not None:
            raise InputError(
                f"{whose}{f', row {place[0]}' if rows else ''}: the choice for {self._names[place[-1]]}"
                f" must be a whole number from 0 to {self.sizes[place[-1]] - 1}, not {given[place]}"
            )
        return given

    def choices(self, actions: ArrayLike, masks: Flags, rows: NDArray[np.intp]) -> ArrayLike:
        """For checked actions, which belong to these `rows` of the encoder's `masks`."""
        return actions


class DiscreteActions(Actions):
    """One number, which picks from a list of combinations of choices. Action 0 gives no order."""

    def __init__(self, parts: Parts, combinations: Iterable[Combination]) -> None:
        super().__init__(parts)
        table = {(0,) * len(parts): None}
        for combination in combinations:
            for action in itertools.product(*_indices(parts, combination)):
                table[action] = None
                if len(table) > MOST_DISCRETE_ACTIONS:
                    raise InputError(f"discrete_actions comes to more than {MOST_DISCRETE_ACTIONS} actions")
        self.names = [
            {part: parts[part][choice] for part, choice in zip(parts, action, strict=True) if choice}
            for action in table
        ]
        self._table = np.array(list(table))
        self._places = self._table + (self.sizes.cumsum() - self.sizes)  # Of its choices, in a mask.

    def space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self._table))

    def mask_space(self) -> spaces.Space[Any]:
        return flags_space(len(self._table))

    def masks(self, of_choices: Flags) -> Flags:
        return np.asarray(of_choices.take(self._places.T, axis=1).all(axis=1))

    def for_sampling(self, masks: Flags) -> Any:
        return masks.astype(np.int8)

    def checked(self, actions: ArrayLike | None, rows: tuple[int, ...], whose: str) -> NDArray[Any]:
        given = _numbers(actions, rows, whose)
        if (place := _first_misfit(given, len(self._table))) is not None:
            raise InputError(
                f"{whose}{f', row {place[0]}' if rows else ''}: expected a whole number from 0 to"
                f" {len(self._table) - 1}, not {given[place]}"
            )
        return given

    def choices(self, actions: ArrayLike, masks: Flags, rows: NDArray[np.intp]) -> ArrayLike:
        picked = np.asarray(actions, np.intp).reshape(-1)
        offered = masks[rows[:, None], self._places[picked]].all(axis=1)
        return self._table[np.where(offered, picked, 0)]


def actions_for(parts: Parts, discrete: bool | Sequence[Combination], of_game: str | None) -> Actions:
    """`of_game` is the text of the game's own list of combinations, if it has one."""
    if discrete is False:
        return Actions(parts)
    if discrete is True:
        # The game's list serves all its rules and options, under which parts come and go.
        listed = [one for one in json.loads(of_game or "[]") if one.keys() <= parts.keys()]
        others = [{part: "*"} for part in parts if not any(part in one for one in listed)]
        return DiscreteActions(parts, listed + others)
    if (
        not isinstance(discrete, Sequence)
        or not discrete
        or not all(isinstance(c, Mapping) for c in discrete)
    ):
        raise InputError("discrete_actions must be True, False, or a list of dicts from parts to choices")
    return DiscreteActions(parts, discrete)


def flags_space(size: int) -> spaces.Box[np.int8]:
    return spaces.Box(0, 1, (size,), np.int8)


def _indices(parts: Parts, combination: Combination) -> list[Sequence[int]]:
    """For each part, the choices that the combination takes."""
    indices: dict[str, Sequence[int]] = {part: [0] for part in parts}
    for part, wanted in combination.items():
        if part not in parts:
            raise InputError(f"discrete_actions: there is no part {part!r}; the parts are {', '.join(parts)}")
        choices = parts[part]
        names = (
            choices[1:] if wanted == "*" else wanted if isinstance(wanted, list | tuple) else [str(wanted)]
        )
        if unknown := [name for name in names if name not in choices]:
            raise InputError(
                f"discrete_actions: {part} has no choice {unknown[0]!r}; its choices are {', '.join(choices)}"
            )
        indices[part] = [choices.index(name) for name in names]
    return list(indices.values())


def _numbers(actions: ArrayLike | None, shape: tuple[int, ...], whose: str) -> NDArray[Any]:
    try:
        given = np.asarray(actions)
    except ValueError:
        raise InputError(f"{whose} must be one array of the shape {shape}, not uneven parts") from None
    if given.shape != shape:
        raise InputError(f"{whose} must have the shape {shape}, not {given.shape}")
    if given.dtype.kind not in "iuf":
        raise InputError(f"{whose} must be whole numbers, not {given.dtype}")
    return given


def _first_misfit(given: NDArray[Any], sizes: NDArray[Any] | int) -> tuple[int, ...] | None:
    fits = (given >= 0) & (given < sizes)
    if given.dtype.kind == "f":
        fits &= given == np.floor(given)
    return None if fits.all() else tuple(np.argwhere(~fits)[0])
