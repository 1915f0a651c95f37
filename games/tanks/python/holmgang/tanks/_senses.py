"""What a seat knows. Written by tools/generate_python_types.py: do not edit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from holmgang.geometry import Vec2, Vec3

Mode = Literal["assault", "duel"]


@dataclass(frozen=True, slots=True)
class Rules:
    mode: Mode
    """One tank against an enemy base, or two equal teams"""
    time_limit: float
    """Then an assault is lost, and a duel goes to the team with more health (s)"""
    kills_to_win: int
    """For the player of an assault"""
    endless: bool
    """An assault goes on until the player is destroyed"""
    enemies: int
    """The most that are alive at once in an assault"""
    spawn_time: float
    """Between two tanks from the enemy base (s)"""
    team_size: int
    """Tanks on each side of a duel"""
    turn_rate: float
    """Of every tank (degrees/s)"""
    shell_damage: int
    """Health that a shell takes"""
    shell_speed: float
    """Shells fly straight at this speed (m/s)"""
    shell_life: float
    """How long a shell flies (s)"""
    missiles: int
    """Of each tank; among an assault's enemies, only of the advanced"""
    missile_damage: int
    """Health that a missile takes"""
    missile_speed: float
    """Along its curve (m/s)"""
    missile_life: float
    """How long a missile flies (s)"""
    enemy_health: int
    """Of an enemy, and of every tank in a duel"""
    enemy_speed: float
    """Of an enemy, and of every tank in a duel (m/s)"""
    enemy_reload: float
    """Between an enemy's shells (s)"""
    enemy_repair: int
    """Health regained at a time by an enemy, and by every tank in a duel"""
    enemy_repair_time: float
    """Between those repairs (s)"""
    player_reload: float
    """Between the player's shells (s)"""
    player_repair: int
    """Health regained at a time by the player"""
    player_repair_time: float
    """Between those repairs (s)"""
    duel_reload: float
    """Between a tank's shells in a duel (s)"""
    path_budget: int
    """Cells that all A* searches may expand in one tick"""

    @staticmethod
    def _read(data: Any) -> Rules:
        return Rules(
            data["mode"],
            float(data["time_limit"]),
            data["kills_to_win"],
            data["endless"],
            data["enemies"],
            float(data["spawn_time"]),
            data["team_size"],
            float(data["turn_rate"]),
            data["shell_damage"],
            float(data["shell_speed"]),
            float(data["shell_life"]),
            data["missiles"],
            data["missile_damage"],
            float(data["missile_speed"]),
            float(data["missile_life"]),
            data["enemy_health"],
            float(data["enemy_speed"]),
            float(data["enemy_reload"]),
            data["enemy_repair"],
            float(data["enemy_repair_time"]),
            float(data["player_reload"]),
            data["player_repair"],
            float(data["player_repair_time"]),
            float(data["duel_reload"]),
            data["path_budget"],
        )


@dataclass(frozen=True, slots=True)
class Briefing:
    seat: int
    team: int
    """In an assault the player is team 0"""
    map_size: Vec2
    """(m)"""
    bases: list[Vec3]
    """Where the tanks of each team start; in a duel, dealt by lot"""

    @staticmethod
    def _read(data: Any) -> Briefing:
        return Briefing(
            data["seat"],
            data["team"],
            Vec2._read(data["map_size"]),
            [Vec3._read(a) for a in data["bases"]],
        )


Level = Literal["beginner", "intermediate", "advanced", "mixed"]


@dataclass(frozen=True, slots=True)
class SeenTank:
    seat: int
    team: int
    alive: bool
    life: int
    """Counts the tanks that this seat has had"""
    level: Level
    position: Vec3
    """On the ground"""
    facing: float
    """Of the hull and the gun (degrees)"""
    speed: float
    """Negative in reverse (m/s)"""
    health: int
    full_health: int
    missiles: int
    """Left to launch"""

    @staticmethod
    def _read(data: Any) -> SeenTank:
        return SeenTank(
            data["seat"],
            data["team"],
            data["alive"],
            data["life"],
            data["level"],
            Vec3._read(data["position"]),
            float(data["facing"]),
            float(data["speed"]),
            data["health"],
            data["full_health"],
            data["missiles"],
        )


@dataclass(frozen=True, slots=True)
class SeenShell:
    id: int
    seat: int
    """Who fired it"""
    position: Vec3
    velocity: Vec3
    """(m/s)"""

    @staticmethod
    def _read(data: Any) -> SeenShell:
        return SeenShell(data["id"], data["seat"], Vec3._read(data["position"]), Vec3._read(data["velocity"]))


@dataclass(frozen=True, slots=True)
class SeenMissile:
    id: int
    seat: int
    """Who launched it"""
    target: int
    position: Vec3
    velocity: Vec3
    """(m/s)"""

    @staticmethod
    def _read(data: Any) -> SeenMissile:
        return SeenMissile(
            data["id"],
            data["seat"],
            data["target"],
            Vec3._read(data["position"]),
            Vec3._read(data["velocity"]),
        )


@dataclass(frozen=True, slots=True)
class Tally:
    kills: int
    """Tanks destroyed"""
    deaths: int
    """Tanks lost"""
    gold: int
    """Earned by the player of an assault"""
    shells_fired: int
    """Shells fired"""
    shell_hits: int
    """Shells that hit a foe"""
    missiles_launched: int
    """Missiles launched"""
    missile_hits: int
    """Missiles that hit a foe"""
    missiles_downed: int
    """Foes' missiles shot down"""
    damage_dealt: int
    """Health taken from foes"""
    damage_taken: int
    """Health lost"""

    @staticmethod
    def _read(data: Any) -> Tally:
        return Tally(
            data["kills"],
            data["deaths"],
            data["gold"],
            data["shells_fired"],
            data["shell_hits"],
            data["missiles_launched"],
            data["missile_hits"],
            data["missiles_downed"],
            data["damage_dealt"],
            data["damage_taken"],
        )


@dataclass(frozen=True, slots=True)
class Observation:
    time: float
    """(s)"""
    tanks: list[SeenTank]
    """By seat, this one and the destroyed included"""
    shells: list[SeenShell]
    """All in flight"""
    missiles: list[SeenMissile]
    """All in flight"""
    reload: float
    """Until this tank can fire (s)"""
    top_speed: float
    """Of this tank (m/s)"""
    hit_at: float | None
    """When this tank was last hit (s)"""
    post: Vec3
    """A place in the field that was dealt to this tank"""
    destination: Vec2 | None
    """Of move_to, until the tank is there"""
    experience: int
    """Of this team: 10 for each shell and 50 for each missile that hit"""
    tally: Tally
    winner: int | None
    """A team, once the match is won"""

    @staticmethod
    def _read(data: Any) -> Observation:
        return Observation(
            float(data["time"]),
            [SeenTank._read(a) for a in data["tanks"]],
            [SeenShell._read(a) for a in data["shells"]],
            [SeenMissile._read(a) for a in data["missiles"]],
            float(data["reload"]),
            float(data["top_speed"]),
            None if data["hit_at"] is None else float(data["hit_at"]),
            Vec3._read(data["post"]),
            None if data["destination"] is None else Vec2._read(data["destination"]),
            data["experience"],
            Tally._read(data["tally"]),
            data["winner"],
        )
