"""The extension's batch of matches, as arrays that can be copied and pickled."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holmgang import _native
from holmgang._api import Map


class Engine:
    """Its arrays have a row for every seat of every match. They change in place, so hand out only copies."""

    def __init__(
        self, spec: Mapping[str, object], maps: Sequence[Map], native: _native.Batch | None = None
    ) -> None:
        self._spec, self._maps = spec, maps
        self.native = native or _native.Batch.create(spec, [one._native for one in maps])
        observations, masks, self.rewards, self.outcomes, active, over = self.native.rows()
        self.observations: NDArray[np.float32] = observations.reshape(len(self.rewards), -1)
        self.masks: NDArray[np.bool_] = masks.view(np.bool_).reshape(len(self.rewards), -1)
        self.active, self.over = active.view(np.bool_), over.view(np.bool_)

    def __deepcopy__(self, memo: object) -> Engine:
        return Engine(self._spec, self._maps, self.native.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, (self._spec, self._maps), self.native.encode()

    def __setstate__(self, episodes: bytes) -> None:
        self.native.restore(episodes)
