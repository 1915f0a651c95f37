"""Words for any game whose players stand on a map."""

from abc import ABC, abstractmethod

from holmgang._sdk.hints import Any, Protocol, TypeVar
from holmgang._sdk.player import BasePlayer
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


class Body(BasePlayer[Any, BriefingT, ObservationT, Any], ABC):
    """A second base for a game's `Player`, after the generated one."""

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
