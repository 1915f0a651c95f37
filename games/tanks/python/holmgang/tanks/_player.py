"""The words of Tanks' Assault, as in include/holmgang/tanks/player.hpp."""

import math
from typing import cast, get_args

from holmgang.tanks import _orders as orders
from holmgang.tanks import _senses as senses
from holmgang.tanks._senses import Briefing, Observation, Rules, SeenMissile, SeenShell, SeenTank

from holmgang._sdk.body import Body
from holmgang._sdk.player import Verdict
from holmgang._sdk.serving import BaseAgent
from holmgang._sdk.values import as_vec2, read_one_of
from holmgang.geometry import Point, Vec2, Vec3, ahead, bearing, wrap_degrees


def _velocity_of(target: Point) -> Vec2:
    if isinstance(target, SeenTank):
        return as_vec2(ahead(Vec3(0, 0, 0), target.facing, target.speed))
    return as_vec2(getattr(target, "velocity", (0, 0)))


class Player(Body[Rules, Briefing, Observation, orders.Action]):
    """One tank. What it knows or sees is an attribute; what it asks or does is a call."""

    _senses = senses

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
        in_flight = any(missile.seat == self.id for missile in self.missiles)
        return self.self.alive and self.self.missiles > 0 and not in_flight and self.nearest_foe is not None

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
        place = as_vec2(target)
        motion = _velocity_of(target) if velocity is None else as_vec2(velocity)
        surplus = self.rules.shell_speed**2 - motion.dot(motion)
        if surplus > 0:
            offset = place - as_vec2(self.position)
            away = offset.dot(motion)
            place += motion * ((away + math.sqrt(away**2 + surplus * offset.dot(offset))) / surplus)
        return bearing(self.position, place)

    # What I can ask.

    def ask(self, query: orders.Query) -> orders.Answer:
        """A malformed query raises ValueError."""
        answer: orders.Answer = read_one_of(self._ask(query), *get_args(orders.Answer))
        return answer

    def path_to(self, point: Point) -> orders.Route:
        """The way that `move_to` would take, without its start."""
        return cast(orders.Route, self.ask(orders.PathQuery(as_vec2(point))))

    def line_to(self, point: Point) -> orders.Line:
        """Whether a shell (`clear`) or a tank (`drivable`) can go straight there, other tanks aside."""
        return cast(orders.Line, self.ask(orders.LineQuery(as_vec2(point))))

    def ground_at(self, point: Point) -> orders.Ground:
        """Its height, and the nearest place that a tank can reach."""
        return cast(orders.Ground, self.ask(orders.GroundQuery(*as_vec2(point))))

    # What I can do. A turn takes one of the first four, which last until the next of them.

    def drive(self, throttle: float, steering: float) -> Verdict:
        """Both run from -1 to 1. Positive steering turns to greater bearings, which is right."""
        return self.order(orders.Drive(throttle, steering))

    def stop(self) -> Verdict:
        return self.order(orders.Drive())

    def head(self, bearing: float, throttle: float = 0) -> Verdict:
        """Turns to a bearing by the shorter way, and holds it."""
        return self.order(orders.Head(wrap_degrees(bearing), throttle))

    def move_to(self, point: Point) -> Verdict:
        """Queues a grid A* search, then follows its path."""
        return self.order(orders.MoveTo(*as_vec2(point)))

    def fire(self) -> Verdict:
        """One shell, straight ahead. Refused unless it is `loaded`."""
        return self.order(orders.Fire())

    def trigger(self, held: bool) -> Verdict:
        """While it is held, the gun fires whenever it is loaded."""
        return self.order(orders.Trigger(held))

    def launch(self, target: SeenTank | int | None = None) -> Verdict:
        """A homing missile at a foe or its seat; by default the nearest."""
        return self.order(orders.Launch(target.seat if isinstance(target, SeenTank) else target))


class Agent(BaseAgent[Player]):
    """Subclass it and write `act`. Attributes of the class are set by `my_bot.py:key=value`."""

    _game = "tanks"
    _player_class = Player
