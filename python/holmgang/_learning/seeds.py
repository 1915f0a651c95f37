"""From the seed of a `reset` to the seeds of its episodes."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from holmgang._learning.lineage import Lineage
from holmgang._native import MAX_SEED, InputError


class Stream(NamedTuple):
    """The episodes of one match of a batch. Streams of neighbouring seeds or lanes have none in common."""

    seed: int = 0
    lane: int = 0
    episode: int = 0
    chosen: bool = False
    """Whether the user gave the seed."""
    branch: tuple[int, ...] = ()
    """Parts it from the streams of other copies of the environment."""

    def after_reset(self, seed: int | None, lane: int, lineage: Lineage, *, abandons: bool) -> Stream:
        """A pickle that goes on from the end of an episode is a checkpoint, and stays on its stream."""
        if seed is not None:
            if operator.index(seed) < 0:
                raise InputError(f"the seed must not be negative, but is {seed}")
            branch = (lineage.place,) if lineage.place else ()
            return Stream(operator.index(seed), lane, chosen=True, branch=branch)
        if not self.chosen:
            # Entropy is drawn this late so that copies of an unseeded environment part ways.
            return Stream(secrets.randbits(128), lane)
        return self._replace(branch=self.branch + lineage.path) if abandons and any(lineage.path) else self

    def draw(self, maps: int) -> tuple[int, int]:
        """The episode's seed and map."""
        sequence = np.random.SeedSequence(self.seed, spawn_key=(self.lane, self.episode, *self.branch))
        for_match, for_map = sequence.generate_state(2, np.uint64).tolist()
        return for_match & MAX_SEED, for_map % maps

    def advanced(self) -> Stream:
        return self._replace(episode=self.episode + 1)


def seed_for(env: Any, seed: int | Sequence[int | None] | None) -> int | Sequence[int | None] | None:
    """Without a seed, a generator that was assigned to a Gymnasium environment's `np_random` decides."""
    marks_an_assigned_generator = -1
    if seed is None and env._np_random_seed == marks_an_assigned_generator:
        return int(env.np_random.integers(MAX_SEED))
    return seed
