"""From logits to choices. The engine does the same, in src/hosting/policy."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holmgang._policy_layers import Floats, Reals


class Chooser:
    """For observations of `inputs` numbers, and `parts` with so many choices each."""

    def __init__(self, inputs: int, parts: Sequence[int]) -> None:
        self._spans = list(pairwise(accumulate(parts, initial=0)))
        self._input_keys = _mixed(np.arange(1, inputs + 1, dtype=np.uint64)) | np.uint64(1)
        self._choice_keys = _mixed(~np.arange(sum(parts), dtype=np.uint64))

    def noise(self, observations: Floats) -> Reals:
        """Added to logits, this Gumbel noise makes their maximum a sample. Each row's hash is its seed."""
        rows = np.ascontiguousarray(observations.reshape(-1, len(self._input_keys)))
        seeds = _mixed((rows.view(np.uint32).astype(np.uint64) * self._input_keys).sum(-1, keepdims=True))
        uniform = ((_mixed(seeds + self._choice_keys) >> np.uint64(12)) + 0.5) / 2.0**52
        noise: Reals = -np.log(-np.log(uniform))
        return noise.reshape(*observations.shape[:-1], len(self._choice_keys))

    def best(self, scores: Reals, masks: ArrayLike | None) -> NDArray[np.int64]:
        """In each part, the first of the highest scores that the masks offer."""
        if masks is not None:
            offered = np.asarray(masks)
            if offered.shape != scores.shape:
                raise ValueError(f"the masks must have the shape {scores.shape}, not {offered.shape}")
            scores = np.where(offered == 0, -np.inf, scores)
        choices = np.empty((*scores.shape[:-1], len(self._spans)), np.int64)
        for part, (start, end) in enumerate(self._spans):
            choices[..., part] = scores[..., start:end].argmax(-1)
        return choices


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finaliser of SplitMix64."""
    numbers = (numbers ^ (numbers >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ (numbers >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return numbers ^ (numbers >> np.uint64(31))
