"""Influence maps, as in include/holmgang/ai/influence_map.hpp. They need nothing but Python."""

from __future__ import annotations

import math
from collections.abc import Iterator

from holmgang._sdk.common import DARKEST_SHADE, MOST_CELLS_IN_A_GRID, DrawGrid
from holmgang._sdk.hints import TYPE_CHECKING
from holmgang._sdk.values import as_vec2
from holmgang.geometry import Point, Vec2, ground_distance

if TYPE_CHECKING:
    from holmgang._sdk.common import Ink

__all__ = ["InfluenceMap"]

_MOST_CELLS_ACROSS = 1024


class InfluenceMap:
    """A number for each square of the ground, such as how likely an enemy is there. All start at 0."""

    def __init__(self, size: Point, cell_size: float) -> None:
        extent = as_vec2(size)
        if not (cell_size > 0 and all(0 < side / cell_size <= _MOST_CELLS_ACROSS for side in extent)):
            raise ValueError("an influence map needs a positive cell size, and 1 to 1024 cells each way")
        self.cell_size = cell_size
        self.columns, self.rows = (math.ceil(side / cell_size) for side in extent)
        self.values = [0.0] * (self.columns * self.rows)
        """Row by row: x grows within a row, and z from row to row."""

    def at(self, point: Point) -> float:
        """The value of the cell that holds the point, or of the nearest cell."""
        column, row = self._cell_at(as_vec2(point))
        return self.values[row * self.columns + column]

    def peak(self) -> Vec2:
        """The centre of the cell with the greatest value; of equals, the first."""
        return self._centre_of(self.values.index(max(self.values)))

    def cells_near(self, centre: Point, radius: float) -> Iterator[tuple[Vec2, int]]:
        """The centre, and the index in `values`, of each cell whose centre is within `radius`."""
        middle = as_vec2(centre)
        (left, top), (right, bottom) = (self._cell_at(middle + Vec2(by, by)) for by in (-radius, radius))
        for row in range(top, bottom + 1):
            for cell in range(row * self.columns + left, row * self.columns + right + 1):
                if ground_distance(point := self._centre_of(cell), middle) <= radius:
                    yield point, cell

    def stamp(self, centre: Point, radius: float, strength: float) -> None:
        """Adds `strength` at `centre`, falling in a straight line to nothing at `radius`."""
        middle = as_vec2(centre)
        for point, cell in self.cells_near(middle, radius) if radius > 0 else ():
            self.values[cell] += strength * (1 - ground_distance(point, middle) / radius)

    def add(self, other: InfluenceMap, weight: float = 1) -> None:
        if (other.cell_size, other.columns, other.rows) != (self.cell_size, self.columns, self.rows):
            raise ValueError("only influence maps with the same cells can be added")
        self.values = [own + weight * added for own, added in zip(self.values, other.values, strict=True)]

    def scale(self, factor: float) -> None:
        """Multiplies every cell. A factor below 1 makes old news fade."""
        self.values = [value * factor for value in self.values]

    def spread(self, share: float) -> None:
        """Each cell passes a quarter of this share to each neighbour that it has. The sum is kept."""
        rows = [
            self.values[start : start + self.columns] for start in range(0, len(self.values), self.columns)
        ]
        # At an edge a cell stands in for its missing neighbour, so nothing leaves the map.
        self.values = [
            own + share * (sum(around) / 4 - own)
            for row, above, below in zip(rows, rows[:1] + rows[:-1], rows[1:] + rows[-1:], strict=True)
            for own, *around in zip(row, row[:1] + row[:-1], row[1:] + row[-1:], above, below, strict=True)
        ]

    def grid(self, full: float, colour: Ink = "white") -> DrawGrid:
        """For `me.draw`: clear at 0 and darkest at `full`. Of too many cells, it shows a sample."""
        step = 1
        while math.ceil(self.columns / step) * math.ceil(self.rows / step) > MOST_CELLS_IN_A_GRID:
            step += 1
        columns = range(0, self.columns, step)
        sample = [self.values[row * self.columns + x] for row in range(0, self.rows, step) for x in columns]
        shades = [round(DARKEST_SHADE * max(0, min(value / full, 1))) if full else 0 for value in sample]
        return DrawGrid(Vec2(0, 0), self.cell_size * step, len(columns), shades, colour)

    def _cell_at(self, point: Vec2) -> tuple[int, int]:
        column, row = point / self.cell_size
        return int(max(0, min(column, self.columns - 1))), int(max(0, min(row, self.rows - 1)))

    def _centre_of(self, cell: int) -> Vec2:
        row, column = divmod(cell, self.columns)
        return Vec2(column + 0.5, row + 0.5) * self.cell_size
