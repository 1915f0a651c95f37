"""Actions, queries and answers. Written by tools/generate_python_types.py: do not edit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from holmgang.paintbol._senses import BodyPart, Noise, SeenObject, SeenPlayer, Stance

from holmgang._sdk.values import as_vec2, as_vec3
from holmgang.geometry import Vec2, Vec3

Pace = Literal["crouch", "walk", "run"]


@dataclass(frozen=True, slots=True)
class MoveTo:
    """Go to a point on the map, or as near as the ground allows."""

    _tag = "do", "move_to"
    x: float
    """(m)"""
    z: float
    """(m)"""
    mode: Pace = "walk"
    """Faster is louder"""

    def _write(self) -> dict[str, object]:
        return {"x": self.x, "z": self.z, "mode": self.mode}


@dataclass(frozen=True, slots=True)
class Stop:
    """Give up the destination."""

    _tag = "do", "stop"

    def _write(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True, slots=True)
class Crouch:
    """Crouch; a moving player goes on at that pace."""

    _tag = "do", "crouch"

    def _write(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True, slots=True)
class Stand:
    """Stand up; a player who was moving crouched walks on."""

    _tag = "do", "stand"

    def _write(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True, slots=True)
class Look:
    """Turn while not moving, and stop aiming."""

    _tag = "do", "look"
    direction: float
    """0 is along +x, 90 along +z (degrees)"""

    def _write(self) -> dict[str, object]:
        return {"direction": self.direction}


@dataclass(frozen=True, slots=True)
class Aim:
    """Face an enemy in sight and keep aiming at it."""

    _tag = "do", "aim"
    target: int
    """The enemy's id"""
    part: BodyPart = "chest"

    def _write(self) -> dict[str, object]:
        return {"target": self.target, "part": self.part}


@dataclass(frozen=True, slots=True)
class StopAiming:
    """Stop aiming."""

    _tag = "do", "stop_aiming"

    def _write(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True, slots=True)
class Shoot:
    """Fire at what is being aimed at."""

    _tag = "do", "shoot"
    error: float = 0
    """A handicap: further deviation of the player's own choosing (degrees)"""

    def _write(self) -> dict[str, object]:
        return {"error": self.error}


@dataclass(frozen=True, slots=True)
class Melee:
    """Strike every enemy close in front."""

    _tag = "do", "melee"

    def _write(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True, slots=True)
class ThrowGrenade:
    """Throw a grenade, which hits allies and its thrower too."""

    _tag = "do", "throw_grenade"
    direction: float
    """0 is along +x, 90 along +z (degrees)"""
    angle: float
    """Above the horizontal (degrees)"""
    force: float
    """Share of the greatest speed"""

    def _write(self) -> dict[str, object]:
        return {"direction": self.direction, "angle": self.angle, "force": self.force}


@dataclass(frozen=True, slots=True)
class Communicate:
    """Tell everyone in range, enemies included."""

    _tag = "do", "communicate"
    range: float
    """Up to the rule talk_range (m)"""
    information: Sequence[Noise | SeenPlayer | SeenObject] = ()
    """Noises, seen players and seen objects"""
    symbols: Sequence[int] = ()
    """Each below the rule vocabulary"""

    def _write(self) -> dict[str, object]:
        return {"range": self.range, "information": self.information, "symbols": self.symbols}


Action = MoveTo | Stop | Crouch | Stand | Look | Aim | StopAiming | Shoot | Melee | ThrowGrenade | Communicate


@dataclass(frozen=True, slots=True)
class GroundQuery:
    """The height of the ground, and whether it is walkable."""

    _tag = "ask", "ground"
    x: float
    """(m)"""
    z: float
    """(m)"""

    def _write(self) -> dict[str, object]:
        return {"x": self.x, "z": self.z}


@dataclass(frozen=True, slots=True)
class PathQuery:
    """The way that move_to would take, and its length."""

    _tag = "ask", "path"
    to: Vec2
    """(m)"""
    from_: Vec2 | None = None
    """By default the player's position (m)"""

    def _write(self) -> dict[str, object]:
        return {"to": as_vec2(self.to), "from": None if self.from_ is None else as_vec2(self.from_)}


@dataclass(frozen=True, slots=True)
class LineQuery:
    """Whether a straight line clears the ground (and objects, with full knowledge)."""

    _tag = "ask", "line"
    from_: Vec3
    """(m)"""
    to: Vec3
    """(m)"""

    def _write(self) -> dict[str, object]:
        return {"from": as_vec3(self.from_), "to": as_vec3(self.to)}


@dataclass(frozen=True, slots=True)
class HitChanceQuery:
    """The chance of a shot fired now, and whether its line is clear."""

    _tag = "ask", "hit_chance"
    target: int
    """An enemy in sight"""
    part: BodyPart = "chest"

    def _write(self) -> dict[str, object]:
        return {"target": self.target, "part": self.part}


@dataclass(frozen=True, slots=True)
class SurveyQuery:
    """A spot's height, view, exposure and cover, as ground and line would tell them."""

    _tag = "ask", "survey"
    at: Vec2
    """(m)"""
    threats: Sequence[Vec2] = ()
    """Where enemies stand; by default, all round (m)"""

    def _write(self) -> dict[str, object]:
        return {"at": as_vec2(self.at), "threats": self.threats}


@dataclass(frozen=True, slots=True)
class HidingPlaceQuery:
    """A spot nearby that the ground or an object in sight hides from a threat."""

    _tag = "ask", "hiding_place"
    threat: Vec3
    """Where an enemy stands (m)"""
    reach: float = 3
    """From the player (m)"""
    stance: Stance = "standing"
    """In which the player must be hidden"""

    def _write(self) -> dict[str, object]:
        return {"threat": as_vec3(self.threat), "reach": self.reach, "stance": self.stance}


Query = GroundQuery | PathQuery | LineQuery | HitChanceQuery | SurveyQuery | HidingPlaceQuery


@dataclass(frozen=True, slots=True)
class Refusal:
    _tag = "answer", "refused"
    reason: str

    @staticmethod
    def _read(data: Any) -> Refusal:
        return Refusal(data["reason"])


@dataclass(frozen=True, slots=True)
class Ground:
    _tag = "answer", "ground"
    height: float
    walkable: bool

    @staticmethod
    def _read(data: Any) -> Ground:
        return Ground(float(data["height"]), data["walkable"])


@dataclass(frozen=True, slots=True)
class Route:
    _tag = "answer", "path"
    points: list[Vec3]
    length: float

    @staticmethod
    def _read(data: Any) -> Route:
        return Route([Vec3._read(a) for a in data["points"]], float(data["length"]))


@dataclass(frozen=True, slots=True)
class Line:
    _tag = "answer", "line"
    clear: bool

    @staticmethod
    def _read(data: Any) -> Line:
        return Line(data["clear"])


@dataclass(frozen=True, slots=True)
class HitChance:
    _tag = "answer", "hit_chance"
    chance: float
    headshot: float
    clear: bool

    @staticmethod
    def _read(data: Any) -> HitChance:
        return HitChance(float(data["chance"]), float(data["headshot"]), data["clear"])


@dataclass(frozen=True, slots=True)
class Survey:
    _tag = "answer", "survey"
    height: float
    """Above the threats' mean ground (m)"""
    view: float
    """The share of the threats whose chest a standing player sees from there"""
    exposure: float
    """The share of its head, chest and legs that a threat sees, on average"""
    cover: float
    """The share of the threats that it has in view, and can hide from by crouching"""

    @staticmethod
    def _read(data: Any) -> Survey:
        return Survey(
            float(data["height"]),
            float(data["view"]),
            float(data["exposure"]),
            float(data["cover"]),
        )


@dataclass(frozen=True, slots=True)
class HidingPlace:
    _tag = "answer", "hiding_place"
    position: Vec3

    @staticmethod
    def _read(data: Any) -> HidingPlace:
        return HidingPlace(Vec3._read(data["position"]))


Answer = Refusal | Ground | Route | Line | HitChance | Survey | HidingPlace
