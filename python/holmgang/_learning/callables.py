"""The seats that Python callables play, and what those remember."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holmgang._learning.actions import Actions, Flags
from holmgang._learning.engine import Engine
from holmgang._learning.observations import FlatObservations
from holmgang._learning.seating import BatchedPolicy, Seating
from holmgang._policy import Policy


@dataclass(frozen=True)
class Caller:
    policy: BatchedPolicy
    rows: NDArray[np.intp]
    """The engine's."""
    keywords: tuple[str, ...]


class Callables:
    """A `Policy` sees the encoder's own rows. Any other callable sees and acts as the learners do."""

    def __init__(self, matches: int, seats: int, observations: FlatObservations, actions: Actions) -> None:
        self._seats, self._observations, self._actions = seats, observations, actions
        self._callers: list[Caller] = []
        self._memory = np.zeros((matches * seats, 0), np.float32)  # As wide as the widest policy's.

    def seat(self, seatings: Sequence[Seating]) -> None:
        """`seatings` are by match. Seats keep their memory."""
        found: dict[int, tuple[BatchedPolicy, list[int]]] = {}
        for match, seating in enumerate(seatings):
            for seat, policy in seating.policies.items():
                found.setdefault(id(policy), (policy, []))[1].append(match * self._seats + seat)
        self._callers = [Caller(one, np.array(rows), _keywords_of(one)) for one, rows in found.values()]
        widest = max((one.memory_size for one, _ in found.values() if isinstance(one, Policy)), default=0)
        if widest > self._memory.shape[1]:
            self._memory = np.pad(self._memory, ((0, 0), (0, widest - self._memory.shape[1])))

    def choose(self, engine: Engine, cycles: NDArray[np.int64], choices: NDArray[np.intc]) -> None:
        """Fills in their seats' `choices`. If one raises, no memory has changed."""
        remembered = []
        for caller in self._callers:
            policy, rows = caller.policy, caller.rows
            observations, masks = engine.observations.take(rows, axis=0), engine.masks.take(rows, axis=0)
            if not isinstance(policy, Policy):
                told = self._context(caller, cycles) if caller.keywords else {}
                chosen = policy(self._observations.of(observations), self._actions.masks(masks), **told)
                checked = self._actions.checked(chosen, rows.shape, "a callable's actions")
                choices[rows] = self._actions.choices(checked, engine.masks, rows)
            elif policy.memory_size:
                memory = self._memory[rows, : policy.memory_size]
                memory[self._starts(rows, cycles)] = 0
                choices[rows], memory = policy.step(observations, masks, memory)
                remembered.append((rows, memory))
            else:
                choices[rows] = policy(observations, masks)
        for rows, memory in remembered:
            self._memory[rows, : memory.shape[1]] = memory

    def _starts(self, rows: NDArray[np.intp], cycles: NDArray[np.int64]) -> Flags:
        return np.equal(cycles[rows // self._seats], 0)

    def _context(self, caller: Caller, cycles: NDArray[np.int64]) -> dict[str, NDArray[Any]]:
        matches, seats = np.divmod(caller.rows, self._seats)
        known = {"matches": matches, "seats": seats, "starts": self._starts(caller.rows, cycles)}
        return {keyword: known[keyword] for keyword in caller.keywords}


def _keywords_of(policy: BatchedPolicy) -> tuple[str, ...]:
    """Those that it asks for. A positional parameter with a default is the callable's own."""
    if isinstance(policy, Policy):
        return ()
    try:
        parameters = inspect.signature(policy).parameters.values()
    except ValueError:  # A compiled function may have no signature.
        return ()
    return tuple(
        one.name
        for one in parameters
        if one.name in ("matches", "seats", "starts")
        and (one.kind is one.KEYWORD_ONLY or one.default is one.empty)
    )
