"""Actions, queries and answers. Written by tools/generate_python_types.py: do not edit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from holmgang._sdk.values import as_vec2
from holmgang.geometry import Vec2, Vec3


@dataclass(frozen=True, slots=True)
class MoveTo:
    """Go to the nearest reachable point, by trampoline if that is shorter."""

    _tag = "do", "move_to"
    x: float
    """(m)"""
    z: float
    """(m)"""

    def _write(self) -> dict[str, object]:
        return {"x": self.x, "z": self.z}


@dataclass(frozen=True, slots=True)
class Stop:
    """Give up the destination; a jump is finished first."""

    _tag = "do", "stop"

    def _write(self) -> dict[str, object]:
        return {}


Action = MoveTo | Stop


@dataclass(frozen=True, slots=True)
class PathQuery:
    """The way that move_to would take."""

    _tag = "ask", "path"
    to: Vec2
    from_: Vec2 | None = None
    """By default the builder's position"""
    partial: bool = False
    """Ends where one move_to would, which on a very large map may be on the way"""

    def _write(self) -> dict[str, object]:
        return {
            "to": as_vec2(self.to),
            "from": None if self.from_ is None else as_vec2(self.from_),
            "partial": self.partial,
        }


Query = PathQuery


@dataclass(frozen=True, slots=True)
class Route:
    _tag = "answer", "path"
    points: list[Vec3]
    length: float
    """(m)"""
    jumps: int
    complete: bool = True
    """False if it stops short of the goal"""

    @staticmethod
    def _read(data: Any) -> Route:
        return Route(
            [Vec3._read(a) for a in data["points"]],
            float(data["length"]),
            data["jumps"],
            data["complete"],
        )


Answer = Route
