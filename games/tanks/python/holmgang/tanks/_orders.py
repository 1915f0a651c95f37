"""Actions, queries and answers. Written by tools/generate_python_types.py: do not edit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from holmgang._sdk.values import as_vec2
from holmgang.geometry import Vec2, Vec3


@dataclass(frozen=True, slots=True)
class Drive:
    """Hold the throttle and the steering; with neither, stop."""

    _tag = "do", "drive"
    throttle: float = 0
    steering: float = 0
    """Positive turns to greater bearings, which is right"""

    def _write(self) -> dict[str, object]:
        return {"throttle": self.throttle, "steering": self.steering}


@dataclass(frozen=True, slots=True)
class Head:
    """Turn to a bearing by the shorter way, and hold it."""

    _tag = "do", "head"
    bearing: float
    """(degrees)"""
    throttle: float = 0

    def _write(self) -> dict[str, object]:
        return {"bearing": self.bearing, "throttle": self.throttle}


@dataclass(frozen=True, slots=True)
class MoveTo:
    """Queue an A* search to the nearest reachable point, then follow its path."""

    _tag = "do", "move_to"
    x: float
    """(m)"""
    z: float
    """(m)"""

    def _write(self) -> dict[str, object]:
        return {"x": self.x, "z": self.z}


@dataclass(frozen=True, slots=True)
class Fire:
    """Fire one shell straight ahead."""

    _tag = "do", "fire"

    def _write(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True, slots=True)
class Trigger:
    """While it is held, the gun fires whenever it is loaded."""

    _tag = "do", "trigger"
    held: bool = True

    def _write(self) -> dict[str, object]:
        return {"held": self.held}


@dataclass(frozen=True, slots=True)
class Launch:
    """Launch a homing missile."""

    _tag = "do", "launch"
    target: int | None = None
    """A seat; by default the nearest foe"""

    def _write(self) -> dict[str, object]:
        return {"target": self.target}


Action = Drive | Head | MoveTo | Fire | Trigger | Launch


@dataclass(frozen=True, slots=True)
class PathQuery:
    """The way that move_to would take."""

    _tag = "ask", "path"
    to: Vec2
    from_: Vec2 | None = None
    """By default the tank's position"""

    def _write(self) -> dict[str, object]:
        return {"to": as_vec2(self.to), "from": None if self.from_ is None else as_vec2(self.from_)}


@dataclass(frozen=True, slots=True)
class LineQuery:
    """Whether a shell or a tank can go straight to a point."""

    _tag = "ask", "line"
    to: Vec2
    from_: Vec2 | None = None
    """By default the tank's position"""

    def _write(self) -> dict[str, object]:
        return {"to": as_vec2(self.to), "from": None if self.from_ is None else as_vec2(self.from_)}


@dataclass(frozen=True, slots=True)
class GroundQuery:
    """The height of a point, and the nearest place that a tank can reach."""

    _tag = "ask", "ground"
    x: float
    """(m)"""
    z: float
    """(m)"""

    def _write(self) -> dict[str, object]:
        return {"x": self.x, "z": self.z}


Query = PathQuery | LineQuery | GroundQuery


@dataclass(frozen=True, slots=True)
class Route:
    _tag = "answer", "path"
    points: list[Vec3]
    """Without the start"""
    length: float
    """(m)"""

    @staticmethod
    def _read(data: Any) -> Route:
        return Route([Vec3._read(a) for a in data["points"]], float(data["length"]))


@dataclass(frozen=True, slots=True)
class Line:
    _tag = "answer", "line"
    clear: bool
    """For a shell; tanks are not considered"""
    drivable: bool
    """For a tank; other tanks are not considered"""

    @staticmethod
    def _read(data: Any) -> Line:
        return Line(data["clear"], data["drivable"])


@dataclass(frozen=True, slots=True)
class Ground:
    _tag = "answer", "ground"
    height: float
    """(m)"""
    nearest: Vec3
    """The point itself if a tank can drive there, else one close by"""

    @staticmethod
    def _read(data: Any) -> Ground:
        return Ground(float(data["height"]), Vec3._read(data["nearest"]))


Answer = Route | Line | Ground
