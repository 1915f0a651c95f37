"""The words of Tanks' Assault, as in include/holmgang/tanks/player.hpp."""

from __future__ import annotations

from holmgang._sdk.body import Body
from holmgang._sdk.hints import cast
from holmgang._sdk.player import Verdict
from holmgang._sdk.values import as_vec2, encode
from holmgang.geometry import Point, Vec2, Vec3, ahead, wrap_degrees
from holmgang.tanks import _types
from holmgang.tanks._types import SeenMissile, SeenShell, SeenTank


def _velocity_of(target: Point) -> Vec2:
    if isinstance(target, SeenTank):
        return as_vec2(ahead(Vec3(0, 0, 0), target.facing, target.speed))
    return as_vec2(getattr(target, "velocity", (0, 0)))


class Player(_types.Player, Body[_types.Briefing, _types.Observation]):
    """One tank. What it knows or sees is an attribute; what it asks or does is a call."""

    # What I know.

    @property
    def team(self) -> int:
        """In an assault the player is team 0."""
        return self.briefing.team

    @property
    def self(self) -> SeenTank:
        """This tank, as all see it."""
        return self.tanks[self.id]

    @property
    def position(self) -> Vec3:
        return self.self.position

    @property
    def facing(self) -> float:
        """Of the hull and the gun."""
        return self.self.facing

    @property
    def health(self) -> int:
        return self.self.health

    @property
    def loaded(self) -> bool:
        return self.observation.reload == 0

    @property
    def can_launch(self) -> bool:
        """Whether it has a missile left, none in flight, and a foe."""
        return not self._link.ended and bool(self._verdict([encode(_types.Launch())]))

    @property
    def moving(self) -> bool:
        """Whether a `move_to` is under way."""
        return self.observation.destination is not None

    @property
    def won(self) -> bool:
        return self.observation.winner == self.team

    # What I see.

    @property
    def tanks(self) -> list[SeenTank]:
        """By seat, this one and the destroyed included."""
        return self.observation.tanks

    @property
    def shells(self) -> list[SeenShell]:
        """All in flight."""
        return self.observation.shells

    @property
    def missiles(self) -> list[SeenMissile]:
        """All in flight."""
        return self.observation.missiles

    def is_foe(self, tank: SeenTank) -> bool:
        """Whether it is alive and on the other team."""
        return tank.alive and tank.team != self.team

    @property
    def nearest_foe(self) -> SeenTank | None:
        """None while no foe is alive."""
        return min(filter(self.is_foe, self.tanks), key=self.distance_to, default=None)

    def lead(self, target: Point, velocity: Point | None = None) -> float:
        """The bearing at which a shell fired now would meet something that keeps its velocity.

        A tank or a missile brings its own velocity, and a point stands still.
        """
        motion = _velocity_of(target) if velocity is None else as_vec2(velocity)
        return cast(_types.Lead, self.ask(_types.LeadQuery(as_vec2(target), motion))).bearing

    # What I can ask.

    def path_to(self, point: Point) -> _types.Route:
        """The way that `move_to` would take, without its start."""
        return cast(_types.Route, self.ask(_types.PathQuery(as_vec2(point))))

    def line_to(self, point: Point) -> _types.Line:
        """Whether a shell (`clear`) or a tank (`drivable`) can go straight there, other tanks aside."""
        return cast(_types.Line, self.ask(_types.LineQuery(as_vec2(point))))

    def ground_at(self, point: Point) -> _types.Ground:
        """Its height, and the nearest place that a tank can reach."""
        return cast(_types.Ground, self.ask(_types.GroundQuery(*as_vec2(point))))

    # What I can do. A turn takes one of the first four, which last until the next of them.

    def drive(self, throttle: float, steering: float) -> Verdict:
        """Both run from -1 to 1. Positive steering turns to greater bearings, which is right."""
        return self.order(_types.Drive(throttle, steering))

    def stop(self) -> Verdict:
        return self.order(_types.Drive())

    def head(self, bearing: float, throttle: float = 0) -> Verdict:
        """Turns to a bearing by the shorter way, and holds it."""
        return self.order(_types.Head(wrap_degrees(bearing), throttle))

    def move_to(self, point: Point) -> Verdict:
        """Queues a grid A* search, then follows its path."""
        return self.order(_types.MoveTo(*as_vec2(point)))

    def fire(self) -> Verdict:
        """One shell, straight ahead. Refused unless it is `loaded`."""
        return self.order(_types.Fire())

    def trigger(self, held: bool) -> Verdict:
        """While it is held, the gun fires whenever it is loaded."""
        return self.order(_types.Trigger(held))

    def launch(self, target: SeenTank | int | None = None) -> Verdict:
        """A homing missile at a foe or its seat; by default the nearest."""
        return self.order(_types.Launch(target.seat if isinstance(target, SeenTank) else target))
