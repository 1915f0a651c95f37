"""What a seat knows. Written by tools/generate_python_types.py: do not edit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from holmgang._sdk.values import as_vec3, read_one_of
from holmgang.geometry import Vec2, Vec3

MapKnowledge = Literal["none", "terrain", "full"]


@dataclass(frozen=True, slots=True)
class Rules:
    team_size: int
    """Players in each team"""
    time_limit: float
    """Game time after which the score decides (s)"""
    lives: int
    """Lives of each player"""
    grenades: int
    """Grenades of each player"""
    disabled_time: float
    """From a hit until the player reappears (s)"""
    run_speed: float
    """Speed when running (m/s)"""
    walk_speed: float
    """Speed when walking (m/s)"""
    crouch_speed: float
    """Speed when crouched (m/s)"""
    sight_range: float
    """Radius of the sector of sight (m)"""
    field_of_view: float
    """Angle of the sector of sight (degrees)"""
    cooldown: float
    """After a shot or melee, until the next of either (s)"""
    shot_spread: float
    """Deviation of a fully aimed shot, both standing still (degrees)"""
    melee_range: float
    """Reach of a melee attack (m)"""
    melee_arc: float
    """Angle of a melee attack (degrees)"""
    grenade_speed: float
    """Speed of a throw at full force (m/s)"""
    grenade_fuse: float
    """From landing until the burst (s)"""
    grenade_radius: float
    """Reach of a burst (m)"""
    stealth_time: float
    """A hit is stealthy if the attacker was unseen this long (s)"""
    multi_hit_factor: float
    """Hitting n > 1 enemies multiplies points by factor * n^power"""
    multi_hit_power: float
    """The power in that multiplier"""
    map_knowledge: MapKnowledge
    """What agents may ask about the map"""
    hearing: bool
    """Whether noises are heard"""
    talk: bool
    """Whether players can communicate"""
    overhearing: bool
    """Whether enemies understand talk, or only hear its noise"""
    talk_range: float
    """Greatest range of a message (m)"""
    vocabulary: int
    """Symbols that a message may choose up to eight from"""

    @staticmethod
    def _read(data: Any) -> Rules:
        return Rules(
            data["team_size"],
            float(data["time_limit"]),
            data["lives"],
            data["grenades"],
            float(data["disabled_time"]),
            float(data["run_speed"]),
            float(data["walk_speed"]),
            float(data["crouch_speed"]),
            float(data["sight_range"]),
            float(data["field_of_view"]),
            float(data["cooldown"]),
            float(data["shot_spread"]),
            float(data["melee_range"]),
            float(data["melee_arc"]),
            float(data["grenade_speed"]),
            float(data["grenade_fuse"]),
            float(data["grenade_radius"]),
            float(data["stealth_time"]),
            float(data["multi_hit_factor"]),
            float(data["multi_hit_power"]),
            data["map_knowledge"],
            data["hearing"],
            data["talk"],
            data["overhearing"],
            float(data["talk_range"]),
            data["vocabulary"],
        )


Team = Literal["blue", "red"]


ObjectKind = Literal["tree", "bush", "log", "wall"]


@dataclass(frozen=True, slots=True)
class SeenObject:
    _tag = "type", "object"
    kind: ObjectKind
    position: Vec3
    size: Vec3

    @staticmethod
    def _read(data: Any) -> SeenObject:
        return SeenObject(data["kind"], Vec3._read(data["position"]), Vec3._read(data["size"]))

    def _write(self) -> dict[str, object]:
        return {"kind": self.kind, "position": as_vec3(self.position), "size": as_vec3(self.size)}


@dataclass(frozen=True, slots=True)
class Briefing:
    seat: int
    team: Team
    map_size: Vec2
    objects: list[SeenObject]

    @staticmethod
    def _read(data: Any) -> Briefing:
        return Briefing(
            data["seat"],
            data["team"],
            Vec2._read(data["map_size"]),
            [SeenObject._read(a) for a in data["objects"]],
        )


Status = Literal["playing", "disabled", "out"]


Stance = Literal["standing", "crouched"]


BodyPart = Literal["head", "chest", "legs"]


@dataclass(frozen=True, slots=True)
class Aiming:
    target: int
    part: BodyPart
    time: float

    @staticmethod
    def _read(data: Any) -> Aiming:
        return Aiming(data["target"], data["part"], float(data["time"]))


@dataclass(frozen=True, slots=True)
class Self:
    position: Vec3
    facing: float
    status: Status
    stance: Stance
    moving: bool
    aiming: Aiming | None
    lives: int
    grenades: int
    cooldown: float

    @staticmethod
    def _read(data: Any) -> Self:
        return Self(
            Vec3._read(data["position"]),
            float(data["facing"]),
            data["status"],
            data["stance"],
            data["moving"],
            None if data["aiming"] is None else Aiming._read(data["aiming"]),
            data["lives"],
            data["grenades"],
            float(data["cooldown"]),
        )


Activity = Literal[
    "idle",
    "crouch",
    "walk",
    "run",
    "aim",
    "shoot",
    "melee",
    "throw_grenade",
    "communicate",
    "burst",
]


@dataclass(frozen=True, slots=True)
class SeenPlayer:
    _tag = "type", "player"
    id: int
    team: Team
    position: Vec3
    facing: float
    stance: Stance
    action: Activity

    @staticmethod
    def _read(data: Any) -> SeenPlayer:
        return SeenPlayer(
            data["id"],
            data["team"],
            Vec3._read(data["position"]),
            float(data["facing"]),
            data["stance"],
            data["action"],
        )

    def _write(self) -> dict[str, object]:
        return {
            "id": self.id,
            "team": self.team,
            "position": as_vec3(self.position),
            "facing": self.facing,
            "stance": self.stance,
            "action": self.action,
        }


@dataclass(frozen=True, slots=True)
class SeenGrenade:
    position: Vec3
    landed: bool

    @staticmethod
    def _read(data: Any) -> SeenGrenade:
        return SeenGrenade(Vec3._read(data["position"]), data["landed"])


@dataclass(frozen=True, slots=True)
class Noise:
    _tag = "type", "noise"
    direction: float
    action: Activity

    @staticmethod
    def _read(data: Any) -> Noise:
        return Noise(float(data["direction"]), data["action"])

    def _write(self) -> dict[str, object]:
        return {"direction": self.direction, "action": self.action}


@dataclass(frozen=True, slots=True)
class Message:
    direction: float | None
    items: list[Noise | SeenPlayer | SeenObject]
    symbols: list[int]

    @staticmethod
    def _read(data: Any) -> Message:
        return Message(
            None if data["direction"] is None else float(data["direction"]),
            [read_one_of(a, Noise, SeenPlayer, SeenObject) for a in data["items"]],
            data["symbols"],
        )


@dataclass(frozen=True, slots=True)
class Observation:
    time: float
    me: Self
    players: list[SeenPlayer]
    grenades: list[SeenGrenade]
    noises: list[Noise]
    messages: list[Message]
    objects: list[SeenObject]

    @staticmethod
    def _read(data: Any) -> Observation:
        return Observation(
            float(data["time"]),
            Self._read(data["me"]),
            [SeenPlayer._read(a) for a in data["players"]],
            [SeenGrenade._read(a) for a in data["grenades"]],
            [Noise._read(a) for a in data["noises"]],
            [Message._read(a) for a in data["messages"]],
            [SeenObject._read(a) for a in data["objects"]],
        )
