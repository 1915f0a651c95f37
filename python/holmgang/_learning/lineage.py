"""Tells apart the copies that SuperSuit's vector wrappers make of one environment.

They pickle it once for each copy. Without a seed they reset the copies as they are, so that all would go on
with the seed of the original. With one, copy j of worker i gets `seed + i + j`, so that some would share it.
"""

from __future__ import annotations

import os
from collections import Counter
from typing import Any

_forks = 0


def _count_fork() -> None:
    global _forks
    _forks += 1


os.register_at_fork(before=_count_fork)


class Lineage:
    """Numbers the pickles that are made while an environment stands still. The first is a plain copy."""

    def __init__(self, home: int | None = None, path: tuple[int, ...] = (), place: int = 0) -> None:
        self.path = path
        """Which pickle of which pickle it is, until it plays. It differs among all the copies."""
        self.place = place
        """Which pickle it is of those made in a worker process, for good. Otherwise 0."""
        self._home = home or os.getpid()  # The process in which it last played.
        self._forks = _forks
        self._pickles: Counter[int] = Counter()  # By process.

    def played(self) -> None:
        self.path, self._home, self._forks = (), os.getpid(), _forks
        self._pickles.clear()

    def __deepcopy__(self, memo: object) -> Lineage:
        return Lineage(self._home, self.path, self.place)

    def __reduce__(self) -> tuple[Any, ...]:
        here = os.getpid()
        number = self._pickles[here]
        self._pickles[here] += 1
        if here == self._home:
            return Lineage, (self._home, (*self.path, number), self.place)
        # Process ids differ from run to run, but the order of the forks does not.
        return Lineage, (self._home, (*self.path, _forks - self._forks, number), number or self.place)
