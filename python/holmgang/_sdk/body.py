"""What the players of all the built-in games share."""

from abc import ABC, abstractmethod
from typing import Any, Protocol, TypeVar

from holmgang._sdk.link import Link
from holmgang._sdk.player import ActionT, BasePlayer, RulesT
from holmgang._sdk.values import as_vec2
from holmgang.geometry import Point, Vec2, Vec3, bearing, ground_distance


class _Mapped(Protocol):
    @property
    def map_size(self) -> Vec2: ...


class _Timed(Protocol):
    @property
    def time(self) -> float: ...


BriefingT = TypeVar("BriefingT", bound=_Mapped)
ObservationT = TypeVar("ObservationT", bound=_Timed)


class Body(BasePlayer[RulesT, BriefingT, ObservationT, ActionT], ABC):
    """A player that stands somewhere on a map."""

    _senses: Any
    """The game's module with `Rules`, `Briefing` and `Observation`."""

    def __init__(self, link: Link) -> None:
        senses, start = self._senses, link.start
        rules, briefing = senses.Rules._read(start["rules"]), senses.Briefing._read(start["map"])
        super().__init__(link, rules, briefing, senses.Observation._read)

    @property
    @abstractmethod
    def position(self) -> Vec3: ...

    @property
    def map_size(self) -> Vec2:
        return self.briefing.map_size

    @property
    def time(self) -> float:
        return self.observation.time

    def distance_to(self, point: Point) -> float:
        """Ignores height."""
        return ground_distance(self.position, as_vec2(point))

    def bearing_to(self, point: Point) -> float:
        return bearing(self.position, as_vec2(point))
