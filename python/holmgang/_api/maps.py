from __future__ import annotations

from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from holmgang import _native
from holmgang._api.arguments import Path, chosen_seed, path_bytes, setting_list
from holmgang._api.tables import Arrays, Columns


class Map:
    """Terrain and objects. It never changes, so matches and threads can share it.

    Lengths are metres and y is up. Grids are read-only, and indexed `[row, column]`: z first, then x.
    """

    WATERS: ClassVar[tuple[str, ...]] = _native.WATERS
    BIOMES: ClassVar[tuple[str, ...]] = _native.BIOMES

    def __init__(self, path: Path) -> None:
        """Reads a `.hmap` file."""
        self._hold(_native.Map.load(path_bytes(path)))

    @staticmethod
    def generate(generator: str, /, *, seed: int | None = None, **parameters: object) -> Map:
        """For the parameters, see `holmgang describe GENERATOR`."""
        return wrapped(_native.Map.generate(generator, chosen_seed(seed), setting_list(parameters, "")))

    @staticmethod
    def from_heightmap(path: Path, /, *, seed: int = 0, **parameters: object) -> Map:
        """As `holmgang map import`: from a GeoTIFF, a PNG, or an `.asc`, `.hgt` or raw file.

        A raw file may need `type`, `width` and `byte_order`, and a colour picture `encoding`.
        """
        settings = setting_list(parameters, "")
        return wrapped(_native.Map.from_heightmap(path_bytes(path), chosen_seed(seed), settings))

    def save(self, path: Path) -> None:
        self._native.save(path_bytes(path))

    @property
    def hash(self) -> str:
        return str(self._facts["hash"])

    @property
    def cell_size(self) -> float:
        return float(self._facts["cell_size"])

    @property
    def size(self) -> tuple[float, float]:
        """Along x and along z."""
        return self._facts["columns"] * self.cell_size, self._facts["rows"] * self.cell_size

    @cached_property
    def heights(self) -> NDArray[np.float32]:
        """At the cells' corners, so it has one more row and column than the other grids."""
        return np.frombuffer(self._native.heights(), np.float32).reshape(self._facts["rows"] + 1, -1)

    @cached_property
    def water(self) -> NDArray[np.uint8]:
        """For each cell, an index into `Map.WATERS`."""
        return np.frombuffer(self._native.water(), np.uint8).reshape(self._facts["rows"], -1)

    @cached_property
    def biomes(self) -> NDArray[np.uint8]:
        """For each cell, an index into `Map.BIOMES`."""
        return np.frombuffer(self._native.biomes(), np.uint8).reshape(self._facts["rows"], -1)

    def objects(self) -> Arrays:
        """An array for each field, such as `kind`, `position` and `trunk.radius`, indexed by object."""
        objects = self._native.objects()
        columns = Columns()
        # A blank one gives an empty map its keys and shapes.
        for place, one in enumerate(objects or [_native.BLANK_OBJECT]):
            columns.add(place, one)
        return {name: array[: len(objects)] for name, array in columns.arrays(len(objects) or 1).items()}

    def __repr__(self) -> str:
        return f"<Map {self.size[0]:g} x {self.size[1]:g} m, hash {self.hash}>"

    def __getstate__(self) -> bytes:
        return self._native.encode()

    def __setstate__(self, state: bytes) -> None:
        self._hold(_native.Map.decode(state))

    def _hold(self, native: _native.Map) -> None:
        self._native = native
        self._facts = native.facts()


def wrapped(native: _native.Map) -> Map:
    made = Map.__new__(Map)
    made._hold(native)
    return made
