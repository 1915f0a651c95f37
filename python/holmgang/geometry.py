"""Vectors and bearings. Lengths are metres and y is up. Bearing 0 points along +x, and 90 along +z."""

from __future__ import annotations

import math
from collections import namedtuple
from collections.abc import Sequence

from holmgang._sdk.hints import TYPE_CHECKING, Protocol

__all__ = ["Point", "Vec2", "Vec3", "ahead", "bearing", "ground_distance", "raised", "wrap_degrees"]

if TYPE_CHECKING:
    from typing import NamedTuple

    class _XYZ(NamedTuple):
        x: float
        y: float
        z: float

    class _XZ(NamedTuple):
        x: float
        z: float

else:
    _XYZ, _XZ = namedtuple("Vec3", "x y z"), namedtuple("Vec2", "x z")


class Vec3(_XYZ):
    """A point or direction. It is a tuple, so it unpacks and goes into NumPy, but + and * are a vector's."""

    __slots__ = ()

    @property
    def length(self) -> float:
        return math.hypot(*self)

    def dot(self, other: Sequence[float]) -> float:
        x, y, z = other
        return self.x * x + self.y * y + self.z * z

    def __add__(self, other: Sequence[float]) -> Vec3:  # type: ignore[override]
        x, y, z = other
        return Vec3(self.x + x, self.y + y, self.z + z)

    def __radd__(self, other: Sequence[float]) -> Vec3:
        return self + other

    def __sub__(self, other: Sequence[float]) -> Vec3:
        x, y, z = other
        return Vec3(self.x - x, self.y - y, self.z - z)

    def __rsub__(self, other: Sequence[float]) -> Vec3:
        return -self + other

    def __mul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return Vec3(self.x * float(factor), self.y * float(factor), self.z * float(factor))

    def __rmul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec3:
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> Vec3:
        return self * -1


class Vec2(_XZ):
    """The same on the ground plane."""

    __slots__ = ()

    @property
    def length(self) -> float:
        return math.hypot(*self)

    def dot(self, other: Sequence[float]) -> float:
        x, z = other
        return self.x * x + self.z * z

    def __add__(self, other: Sequence[float]) -> Vec2:  # type: ignore[override]
        x, z = other
        return Vec2(self.x + x, self.z + z)

    def __radd__(self, other: Sequence[float]) -> Vec2:
        return self + other

    def __sub__(self, other: Sequence[float]) -> Vec2:
        x, z = other
        return Vec2(self.x - x, self.z - z)

    def __rsub__(self, other: Sequence[float]) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * float(factor), self.z * float(factor))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.z / divisor)

    def __neg__(self) -> Vec2:
        return self * -1


class _Placed(Protocol):
    @property
    def position(self) -> Vec3: ...


Point = Sequence[float] | _Placed
"""(x, y, z) as a vector, tuple, list or array, or a thing with a position. (x, z) if no height is used."""


def ground_distance(a: Vec3 | Vec2, b: Vec3 | Vec2) -> float:
    """Ignores height."""
    return math.hypot(b.x - a.x, b.z - a.z)


def bearing(start: Vec3 | Vec2, to: Vec3 | Vec2) -> float:
    """In degrees, in (-180, 180]."""
    return wrap_degrees(math.degrees(math.atan2(to.z - start.z, to.x - start.x)))


def ahead(start: Vec3, bearing: float, distance: float) -> Vec3:
    """The point `distance` away at a bearing, at the same height."""
    angle = math.radians(bearing)
    return Vec3(start.x + distance * math.cos(angle), start.y, start.z + distance * math.sin(angle))


def raised(point: Vec3, by: float) -> Vec3:
    return Vec3(point.x, point.y + by, point.z)


def wrap_degrees(angle: float) -> float:
    """The same direction in (-180, 180]."""
    wrapped = math.remainder(angle, 360)
    return 180.0 if wrapped == -180 else wrapped
