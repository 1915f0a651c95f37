"""The forms that an environment's observations take."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from holmgang._learning.actions import flags_space

Rows: TypeAlias = NDArray[np.float32]
Observations: TypeAlias = Any
"""An array, or under the options `entities` and `action_mask` a dict."""


@dataclass(frozen=True)
class FeatureGroup:
    """Features that follow one another `count` times in a flat observation, such as once for each enemy."""

    name: str
    count: int
    features: tuple[str, ...]
    offset: int

    @property
    def slice(self) -> slice:
        """`observation[group.slice].reshape(group.count, len(group.features))` has a row for each slot."""
        return slice(self.offset, self.offset + self.count * len(self.features))


def groups_in(encoding: Mapping[str, Any]) -> list[FeatureGroup]:
    """Without those that have no slot."""
    groups: list[FeatureGroup] = []
    for group in encoding["groups"]:
        if group["count"] and group["features"]:
            features = tuple(feature["name"] for feature in group["features"])
            offset = groups[-1].slice.stop if groups else 0
            groups.append(FeatureGroup(group["name"], group["count"], features, offset))
    return groups


class FlatObservations:
    """One row of numbers, as the encoder gives it."""

    def __init__(self, encoding: Mapping[str, Any]) -> None:
        self._features = encoding["observation"]

    def space(self) -> spaces.Space[Any]:
        return box_of(self._features)

    def of(self, rows: Rows) -> Observations:
        return rows


class EntityObservations(FlatObservations):
    """For each kind of entity, an array by slot and feature, and a mask of the slots that are filled."""

    def __init__(self, encoding: Mapping[str, Any]) -> None:
        super().__init__(encoding)
        self.features: dict[str, list[str]] = {}
        self._places: dict[str, NDArray[np.intp]] = {}
        for group in groups_in(encoding):
            places = np.arange(group.slice.start, group.slice.stop).reshape(group.count, -1)
            kind, _, aspect = group.name.rpartition("_")
            # Such a group tells more of the same things, which a model that ignores order could not match up.
            if kind in self._places and len(self._places[kind]) == group.count:
                self._places[kind] = np.hstack([self._places[kind], places])
                self.features[kind] += [f"{aspect}.{feature}" for feature in group.features]
            else:
                self._places[group.name], self.features[group.name] = places, list(group.features)

    def space(self) -> spaces.Space[Any]:
        flat = box_of(self._features)
        members: dict[str, spaces.Space[Any]] = {}
        for kind, places in self._places.items():
            members[kind] = spaces.Box(flat.low[places], flat.high[places], dtype=np.float32)
            members[f"{kind}_mask"] = flags_space(len(places))
        return spaces.Dict(members)

    def of(self, rows: Rows) -> Observations:
        members: dict[str, NDArray[Any]] = {}
        for kind, places in self._places.items():
            members[kind] = slots = rows.take(places, axis=1)
            members[f"{kind}_mask"] = np.asarray(slots.any(axis=2), np.int8)
        return members


def box_of(features: Sequence[Mapping[str, Any]]) -> spaces.Box[np.float32]:
    low, high = (np.array([feature[end] for feature in features], np.float32) for end in ("low", "high"))
    return spaces.Box(low, high, dtype=np.float32)


def rows_of(observations: Observations, rows: Iterable[int]) -> list[Observations]:
    """Single observations from a batch."""

    def pick(batch: Any, row: int) -> Any:
        if isinstance(batch, dict):
            return {key: pick(member, row) for key, member in batch.items()}
        return tuple(member[row] for member in batch) if isinstance(batch, tuple) else batch[row]

    if isinstance(observations, np.ndarray):
        return [observations[row] for row in rows]
    return [pick(observations, row) for row in rows]
