"""What a seat knows. Written by tools/generate_python_types.py: do not edit."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from holmgang.geometry import Vec2, Vec3

Shape = Literal["deck", "ring", "posts", "spire"]


@dataclass(frozen=True, slots=True)
class Storey:
    shape: Shape
    logs: int
    """In each layer"""
    layers: int
    width: float
    """(m)"""
    twist: float
    """Each layer is turned this far against the one below (degrees)"""

    @staticmethod
    def _read(data: Any) -> Storey:
        return Storey(data["shape"], data["logs"], data["layers"], float(data["width"]), float(data["twist"]))


@dataclass(frozen=True, slots=True)
class Rules:
    level: int
    """Chooses the tower, the time limit and the classes' speeds"""
    tower: list[Storey]
    """Storeys from the ground up, each {shape, logs, layers, width, twist}"""
    time_limit: float
    """Game time after which the most logs win (s)"""
    logs: int
    """Spots for logs on the field, for each builder"""
    log_return: float
    """Mean time until a taken log reappears (s)"""
    unload_time: float
    """At home, until the load is in the warehouse (s)"""
    steal_time: float
    """At a rival's warehouse, until logs are stolen (s)"""
    lock_time: float
    """After a theft, until that warehouse can be robbed again (s)"""
    boosters: int
    """Spots for boosters, for each builder"""
    booster_return: float
    """Mean time until a taken booster reappears (s)"""
    boost: float
    """A booster multiplies speed by this"""
    boost_time: float
    """How long a booster lasts (s)"""
    trampolines: int
    """For each builder, as far as there are obstacles to jump"""
    builder_load: int
    """Logs that a builder carries"""
    thief_load: int
    """Logs that a thief carries from a warehouse; from the field, one"""
    strongman_load: int
    """Logs that a strongman carries"""
    builder_speed: float
    """Speed of a builder (m/s)"""
    thief_speeds: list[float]
    """Speed of a thief among two to six builders (m/s)"""
    strongman_speeds: list[float]
    """Speed of a strongman among two to six builders (m/s)"""
    thief_speed: float | None
    """One speed in place of thief_speeds (m/s)"""
    strongman_speed: float | None
    """One speed in place of strongman_speeds (m/s)"""

    @staticmethod
    def _read(data: Any) -> Rules:
        return Rules(
            data["level"],
            [Storey._read(a) for a in data["tower"]],
            float(data["time_limit"]),
            data["logs"],
            float(data["log_return"]),
            float(data["unload_time"]),
            float(data["steal_time"]),
            float(data["lock_time"]),
            data["boosters"],
            float(data["booster_return"]),
            float(data["boost"]),
            float(data["boost_time"]),
            data["trampolines"],
            data["builder_load"],
            data["thief_load"],
            data["strongman_load"],
            float(data["builder_speed"]),
            [float(a) for a in data["thief_speeds"]],
            [float(a) for a in data["strongman_speeds"]],
            None if data["thief_speed"] is None else float(data["thief_speed"]),
            None if data["strongman_speed"] is None else float(data["strongman_speed"]),
        )


SiteKind = Literal["warehouse", "log", "booster"]


@dataclass(frozen=True, slots=True)
class Site:
    id: int
    kind: SiteKind
    position: Vec3

    @staticmethod
    def _read(data: Any) -> Site:
        return Site(data["id"], data["kind"], Vec3._read(data["position"]))


@dataclass(frozen=True, slots=True)
class Trampoline:
    position: Vec3
    landing: Vec3

    @staticmethod
    def _read(data: Any) -> Trampoline:
        return Trampoline(Vec3._read(data["position"]), Vec3._read(data["landing"]))


@dataclass(frozen=True, slots=True)
class Talents:
    speed: float
    """(m/s)"""
    field_load: int
    """It picks up logs while it carries fewer than this"""
    theft_load: int
    """It steals until it carries this many"""

    @staticmethod
    def _read(data: Any) -> Talents:
        return Talents(float(data["speed"]), data["field_load"], data["theft_load"])


@dataclass(frozen=True, slots=True)
class Briefing:
    seat: int
    map_size: Vec2
    """(m)"""
    goal: int
    """The logs that finish a tower"""
    sites: list[Site]
    """Every warehouse, and every spot for a log or booster"""
    distances: list[list[float]]
    """Path lengths, from one site to another; 1e9 where none was found (m)"""
    trampolines: list[Trampoline]
    talents: list[Talents]
    """By seat"""
    partial_distances: list[list[float]] = field(default_factory=list)
    """Those of partial paths, if any differs (m)"""

    @staticmethod
    def _read(data: Any) -> Briefing:
        return Briefing(
            data["seat"],
            Vec2._read(data["map_size"]),
            data["goal"],
            [Site._read(a) for a in data["sites"]],
            [[float(b) for b in a] for a in data["distances"]],
            [Trampoline._read(a) for a in data["trampolines"]],
            [Talents._read(a) for a in data["talents"]],
            [[float(b) for b in a] for a in data["partial_distances"]],
        )


Class = Literal["builder", "thief", "strongman"]


Activity = Literal["idle", "run", "jump", "unload", "steal"]


@dataclass(frozen=True, slots=True)
class SeenBuilder:
    seat: int
    class_: Class
    position: Vec3
    facing: float
    """(degrees)"""
    action: Activity
    load: int
    """Logs on its back"""
    boost: float
    """Time left of a booster (s)"""
    warehouse: Site
    stock: int
    """Logs in its warehouse"""
    lock: float
    """Until its warehouse can be robbed again (s)"""

    @staticmethod
    def _read(data: Any) -> SeenBuilder:
        return SeenBuilder(
            data["seat"],
            data["class"],
            Vec3._read(data["position"]),
            float(data["facing"]),
            data["action"],
            data["load"],
            float(data["boost"]),
            Site._read(data["warehouse"]),
            data["stock"],
            float(data["lock"]),
        )


@dataclass(frozen=True, slots=True)
class Tally:
    logs_picked: int
    """From the field"""
    logs_stolen: int
    """From rivals"""
    logs_lost: int
    """To rivals"""
    thefts: int
    """Warehouses robbed"""
    deliveries: int
    """Loads brought home"""
    boosters: int
    """Boosters taken"""
    jumps: int
    """Trampolines used"""

    @staticmethod
    def _read(data: Any) -> Tally:
        return Tally(
            data["logs_picked"],
            data["logs_stolen"],
            data["logs_lost"],
            data["thefts"],
            data["deliveries"],
            data["boosters"],
            data["jumps"],
        )


@dataclass(frozen=True, slots=True)
class Observation:
    time: float
    """(s)"""
    builders: list[SeenBuilder]
    """By seat, this one included"""
    logs: list[Site]
    """Those that are there now"""
    boosters: list[Site]
    """Those that are there now"""
    destination: Vec2 | None
    """Where this builder is heading"""
    tally: Tally
    winner: int | None
    """A seat, once the match is won"""

    @staticmethod
    def _read(data: Any) -> Observation:
        return Observation(
            float(data["time"]),
            [SeenBuilder._read(a) for a in data["builders"]],
            [Site._read(a) for a in data["logs"]],
            [Site._read(a) for a in data["boosters"]],
            None if data["destination"] is None else Vec2._read(data["destination"]),
            Tally._read(data["tally"]),
            data["winner"],
        )
