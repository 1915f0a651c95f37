"""PaintBol's words, as in include/holmgang/paintbol/player.hpp."""

import math
from collections.abc import Sequence
from typing import get_args

from holmgang.paintbol import _orders as orders
from holmgang.paintbol import _senses as senses

from holmgang._sdk.body import Body
from holmgang._sdk.player import Verdict
from holmgang._sdk.serving import BaseAgent
from holmgang._sdk.values import as_vec2, as_vec3, read_one_of
from holmgang.geometry import Point, Vec3, ground_distance, raised

_GRAVITY = 9.81
_EYE_HEIGHT = {"standing": 1.65, "crouched": 1.0}


def _id_of(enemy: senses.SeenPlayer | int) -> int:
    if enemy is None:
        raise TypeError("the enemy is None; is one in sight?")
    return enemy.id if isinstance(enemy, senses.SeenPlayer) else enemy


class Player(Body[senses.Rules, senses.Briefing, senses.Observation, orders.Action]):
    """One PaintBol player. What it knows or senses is an attribute; what it asks or does is a call."""

    _senses = senses

    # What I know.

    @property
    def team(self) -> senses.Team:
        return self.briefing.team

    @property
    def position(self) -> Vec3:
        """Of the feet."""
        return self.observation.me.position

    @property
    def eyes(self) -> Vec3:
        """Where sight, shots and throws start."""
        return raised(self.position, _EYE_HEIGHT[self.stance])

    @property
    def facing(self) -> float:
        return self.observation.me.facing

    @property
    def status(self) -> senses.Status:
        return self.observation.me.status

    @property
    def playing(self) -> bool:
        """Every order is refused while this is false."""
        return self.status == "playing"

    @property
    def stance(self) -> senses.Stance:
        return self.observation.me.stance

    @property
    def moving(self) -> bool:
        """False once it has arrived, or has given up on a blocked way."""
        return self.observation.me.moving

    @property
    def aiming(self) -> senses.Aiming | None:
        return self.observation.me.aiming

    @property
    def lives(self) -> int:
        return self.observation.me.lives

    @property
    def grenades(self) -> int:
        return self.observation.me.grenades

    @property
    def cooldown(self) -> float:
        """Seconds until it can shoot or strike again."""
        return self.observation.me.cooldown

    # What I sense.

    @property
    def seen_players(self) -> list[senses.SeenPlayer]:
        return self.observation.players

    @property
    def seen_enemies(self) -> list[senses.SeenPlayer]:
        """Nearest first."""
        return self._nearest_first([player for player in self.seen_players if player.team != self.team])

    @property
    def seen_allies(self) -> list[senses.SeenPlayer]:
        """Nearest first."""
        return self._nearest_first([player for player in self.seen_players if player.team == self.team])

    @property
    def nearest_enemy(self) -> senses.SeenPlayer | None:
        """Of those in sight."""
        return next(iter(self.seen_enemies), None)

    @property
    def seen_objects(self) -> list[senses.SeenObject]:
        """Casts a few hundred rays, the first time that it is read in a turn."""
        return self.full_observation.objects

    @property
    def seen_grenades(self) -> list[senses.SeenGrenade]:
        return self.observation.grenades

    @property
    def noises(self) -> list[senses.Noise]:
        """Since the last turn."""
        return self.observation.noises

    @property
    def messages(self) -> list[senses.Message]:
        """Since the last turn."""
        return self.observation.messages

    def _nearest_first(self, players: list[senses.SeenPlayer]) -> list[senses.SeenPlayer]:
        return sorted(
            players, key=lambda player: (ground_distance(self.position, player.position), player.id)
        )

    # What I can ask. The answer is None when the rules withhold it; `ask` gives the reason.

    def ask(self, query: orders.Query) -> orders.Answer:
        """A malformed query raises ValueError."""
        answer: orders.Answer = read_one_of(self._ask(query), *get_args(orders.Answer))
        return answer

    def ground_at(self, point: Point) -> orders.Ground | None:
        answer = self.ask(orders.GroundQuery(*as_vec2(point)))
        return answer if isinstance(answer, orders.Ground) else None

    def path_to(self, point: Point) -> orders.Route | None:
        """The way that `move_to` would take, without its start."""
        answer = self.ask(orders.PathQuery(as_vec2(point)))
        return answer if isinstance(answer, orders.Route) else None

    def line(self, start: Point, to: Point) -> orders.Line | None:
        """Whether a straight line clears the ground, and with full knowledge of the map its objects too."""
        answer = self.ask(orders.LineQuery(as_vec3(start), as_vec3(to)))
        return answer if isinstance(answer, orders.Line) else None

    def hit_chance(
        self, enemy: senses.SeenPlayer | int, part: senses.BodyPart = "chest"
    ) -> orders.HitChance | None:
        """Of a shot fired now, as if nothing stood in the way; `clear` says whether anything does."""
        answer = self.ask(orders.HitChanceQuery(_id_of(enemy), part))
        return answer if isinstance(answer, orders.HitChance) else None

    def survey(self, point: Point, threats: Sequence[Point] = ()) -> orders.Survey | None:
        """What a spot is worth against enemies at `threats`, or else all round. None if it is unwalkable."""
        answer = self.ask(orders.SurveyQuery(as_vec2(point), [as_vec2(threat) for threat in threats]))
        return answer if isinstance(answer, orders.Survey) else None

    def hiding_place(
        self, threat: Point, reach: float = 3, stance: senses.Stance = "standing"
    ) -> orders.HidingPlace | None:
        """A spot within `reach` that the ground or an object in sight hides from an enemy at `threat`."""
        answer = self.ask(orders.HidingPlaceQuery(as_vec3(threat), reach, stance))
        return answer if isinstance(answer, orders.HidingPlace) else None

    # What I can do. In one turn: a move or stance, an aim, an attack and a message.

    def move_to(self, point: Point, mode: orders.Pace = "walk") -> Verdict:
        """Finds the way, and keeps going in later turns. Faster is louder."""
        return self.order(orders.MoveTo(*as_vec2(point), mode))

    def stop(self) -> Verdict:
        return self.order(orders.Stop())

    def crouch(self) -> Verdict:
        return self.order(orders.Crouch())

    def stand(self) -> Verdict:
        return self.order(orders.Stand())

    def look(self, direction: float) -> Verdict:
        """Turns a player who is not moving, and ends its aim."""
        return self.order(orders.Look(direction))

    def aim(self, enemy: senses.SeenPlayer | int, part: senses.BodyPart = "chest") -> Verdict:
        """At an enemy in sight, or its id. The aim lasts, and steadies with time."""
        return self.order(orders.Aim(_id_of(enemy), part))

    def stop_aiming(self) -> Verdict:
        return self.order(orders.StopAiming())

    def shoot(self, error: float = 0) -> Verdict:
        """Needs an aim. `error` is a handicap: degrees of deviation on top of the game's own."""
        return self.order(orders.Shoot(error))

    def melee(self) -> Verdict:
        return self.order(orders.Melee())

    def throw_grenade(self, direction: float, angle: float, force: float) -> Verdict:
        """`angle` is in degrees above the horizontal, and `force` from 0 to 1."""
        return self.order(orders.ThrowGrenade(direction, angle, force))

    def throw_grenade_at(self, point: Point) -> Verdict:
        """A low throw that lands on `point` if nothing stops it. Out of reach, it throws as far as it can."""
        target = as_vec3(point)
        distance, rise = self.distance_to(target), target.y - self.eyes.y
        # Low throws land sooner and pass under crowns.
        for angle in (12, 20, 30, 45, 60):
            drop = distance * math.tan(math.radians(angle)) - rise
            if drop > 0:
                speed = distance / math.cos(math.radians(angle)) * math.sqrt(_GRAVITY / (2 * drop))
                if speed <= self.rules.grenade_speed:
                    return self.throw_grenade(
                        self.bearing_to(target), angle, speed / self.rules.grenade_speed
                    )
        return self.throw_grenade(self.bearing_to(target), 45, 1)

    def communicate(
        self,
        range: float,
        information: Sequence[senses.Noise | senses.SeenPlayer | senses.SeenObject] = (),
        symbols: Sequence[int] = (),
    ) -> Verdict:
        """Tells everyone within `range`, enemies included. Nothing checks that it is true."""
        return self.order(orders.Communicate(range, information, symbols))


class Agent(BaseAgent[Player]):
    """Subclass it and write `act`. Attributes of the class are set by `my_bot.py:key=value`."""

    _game = "paintbol"
    _player_class = Player
