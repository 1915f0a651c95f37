"""Reshapes nested records for pandas and NumPy."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Record: TypeAlias = dict[str, Any]
Arrays: TypeAlias = dict[str, NDArray[Any]]

POINT_KEYS = (("x", "y", "z"), ("x", "z"))


def flattened(record: Mapping[str, Any], prefix: str = "") -> Record:
    """Spreads nested dicts over dotted keys, as the CSV export does. Lists stay whole."""
    row: Record = {}
    for key, value in record.items():
        if isinstance(value, dict):
            row.update(flattened(value, f"{prefix}{key}."))
        elif value is not None:
            row[prefix + key] = value
    return row


class Columns:
    """Gathers records into an array for each field. A point gets an axis of its own; lists are left out."""

    def __init__(self) -> None:
        self._columns: dict[str, tuple[list[int], list[Any]]] = {}

    def add(self, place: int, record: Mapping[str, Any], prefix: str = "") -> None:
        """`place` counts through the final shape in C order."""
        for key, value in record.items():
            if value is None or isinstance(value, list):
                continue
            if isinstance(value, dict) and tuple(value) not in POINT_KEYS:
                self.add(place, value, f"{prefix}{key}.")
                continue
            places, values = self._columns.setdefault(prefix + key, ([], []))
            places.append(place)
            values.append(tuple(value.values()) if isinstance(value, dict) else value)

    def arrays(self, *shape: int) -> Arrays:
        """Where a field is absent, text is empty and anything else is NaN."""
        size = math.prod(shape)
        arrays: Arrays = {}
        for name, (places, values) in self._columns.items():
            present = np.array(values)
            whole_shape = (size, *present.shape[1:])
            complete = len(set(places)) == size or present.dtype.kind == "U"
            whole = np.zeros(whole_shape, present.dtype) if complete else np.full(whole_shape, np.nan)
            whole[places] = present
            arrays[name] = whole.reshape(shape + present.shape[1:])
        return arrays
