"""What all games share. Written by tools/generate_python_types.py: do not edit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from holmgang._sdk.values import as_vec2, as_vec3
from holmgang.geometry import Vec2, Vec3


@dataclass(frozen=True, slots=True)
class Clocks:
    start_time: float
    """CPU time for getting ready (s)"""
    turn_time: float
    """CPU time for each turn (s)"""
    time_bank: float
    """CPU time in a match for turns that run over (s)"""
    stall_time: float
    """Time asleep without answering (s)"""

    @staticmethod
    def _read(data: Any) -> Clocks:
        return Clocks(
            float(data["start_time"]),
            float(data["turn_time"]),
            float(data["time_bank"]),
            float(data["stall_time"]),
        )


@dataclass(frozen=True, slots=True)
class Mistake:
    action: Any
    """Null if it was long, or if a whole line was at fault"""
    reason: str

    @staticmethod
    def _read(data: Any) -> Mistake:
        return Mistake(data["action"], data["reason"])


@dataclass(frozen=True, slots=True)
class Faults:
    timeouts: int
    invalid_actions: int
    crashed: bool

    @staticmethod
    def _read(data: Any) -> Faults:
        return Faults(data["timeouts"], data["invalid_actions"], data["crashed"])


@dataclass(frozen=True, slots=True)
class PlayerResult:
    seat: int
    agent: str
    score: float
    stats: Any
    faults: Faults
    error: str
    log: str

    @staticmethod
    def _read(data: Any) -> PlayerResult:
        return PlayerResult(
            data["seat"],
            data["agent"],
            float(data["score"]),
            data["stats"],
            Faults._read(data["faults"]),
            data["error"],
            data["log"],
        )


@dataclass(frozen=True, slots=True)
class TeamResult:
    name: str
    score: float
    players: list[PlayerResult]
    forfeited: bool = False

    @staticmethod
    def _read(data: Any) -> TeamResult:
        return TeamResult(
            data["name"],
            float(data["score"]),
            [PlayerResult._read(a) for a in data["players"]],
            data["forfeited"],
        )


@dataclass(frozen=True, slots=True)
class MatchResult:
    game: str
    rules_version: int
    seed: int
    turns: int
    game_seconds: float
    end: str
    winner: int | None
    hash: str
    teams: list[TeamResult]

    @staticmethod
    def _read(data: Any) -> MatchResult:
        return MatchResult(
            data["game"],
            data["rules_version"],
            data["seed"],
            data["turns"],
            float(data["game_seconds"]),
            data["end"],
            data["winner"],
            data["hash"],
            [TeamResult._read(a) for a in data["teams"]],
        )


Ink = Literal["white", "red", "orange", "yellow", "green", "blue", "purple", "black"]


@dataclass(frozen=True, slots=True)
class DrawPoint:
    _tag = "draw", "point"
    at: Vec3
    """(m)"""
    colour: Ink = "white"

    def _write(self) -> dict[str, object]:
        return {"at": as_vec3(self.at), "colour": self.colour}


@dataclass(frozen=True, slots=True)
class DrawLine:
    _tag = "draw", "line"
    from_: Vec3
    """(m)"""
    to: Vec3
    """(m)"""
    colour: Ink = "white"

    def _write(self) -> dict[str, object]:
        return {"from": as_vec3(self.from_), "to": as_vec3(self.to), "colour": self.colour}


@dataclass(frozen=True, slots=True)
class DrawText:
    _tag = "draw", "text"
    at: Vec3
    """(m)"""
    text: str
    colour: Ink = "white"

    def _write(self) -> dict[str, object]:
        return {"at": as_vec3(self.at), "text": self.text, "colour": self.colour}


@dataclass(frozen=True, slots=True)
class DrawGrid:
    _tag = "draw", "grid"
    corner: Vec2
    """The one with the least x and z (m)"""
    cell_size: float
    """(m)"""
    columns: int
    shades: Sequence[int]
    """Row by row along x, from 0 for clear to 9"""
    colour: Ink = "white"

    def _write(self) -> dict[str, object]:
        return {
            "corner": as_vec2(self.corner),
            "cell_size": self.cell_size,
            "columns": self.columns,
            "shades": self.shades,
            "colour": self.colour,
        }


Drawing = DrawPoint | DrawLine | DrawText | DrawGrid
