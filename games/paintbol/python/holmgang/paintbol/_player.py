"""PaintBol's words, as in include/holmgang/paintbol/player.hpp."""

from __future__ import annotations

from collections.abc import Sequence

from holmgang._sdk.body import Body
from holmgang._sdk.hints import cast
from holmgang._sdk.player import Verdict
from holmgang._sdk.values import as_vec2, as_vec3
from holmgang.geometry import Point, Vec3, ground_distance, raised
from holmgang.paintbol import _types

_Item = (
    _types.Noise | _types.SeenPlayer | _types.SeenObject | _types.SiteState | _types.SeenFlag | _types.Order
)


def _id_of(enemy: _types.SeenPlayer | int) -> int:
    if enemy is None:
        raise TypeError("the enemy is None; is one in sight?")
    return enemy.id if isinstance(enemy, _types.SeenPlayer) else enemy


class Player(_types.Player, Body[_types.Briefing, _types.Observation]):
    """One PaintBol player. What it knows or senses is an attribute; what it asks or does is a call."""

    # What I know.

    @property
    def team(self) -> _types.Team:
        return self.briefing.team

    @property
    def position(self) -> Vec3:
        """Of the feet."""
        return self.observation.me.position

    @property
    def eyes(self) -> Vec3:
        """Where sight, shots and throws start."""
        return raised(self.position, _types.HEIGHTS[self.stance]["head"])

    @property
    def facing(self) -> float:
        return self.observation.me.facing

    @property
    def status(self) -> _types.Status:
        return self.observation.me.status

    @property
    def playing(self) -> bool:
        """Every order is refused while this is false."""
        return self.status == "playing"

    @property
    def stance(self) -> _types.Stance:
        return self.observation.me.stance

    @property
    def moving(self) -> bool:
        """False once it has arrived, or has given up on a blocked way."""
        return self.observation.me.moving

    @property
    def aiming(self) -> _types.Aiming | None:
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

    # The team modes.

    @property
    def sites(self) -> list[_types.Site]:
        """By id. Empty in a deathmatch."""
        return self.briefing.sites

    @property
    def bases(self) -> list[_types.Site]:
        """By `team_index`."""
        return self.briefing.bases

    @property
    def captain(self) -> bool:
        return self.observation.me.captain

    @property
    def targets(self) -> list[int]:
        """The ids of the sites that score now. Only a captain in `orders` is told."""
        return self.observation.me.targets

    @property
    def carries_flag(self) -> bool:
        return self.observation.me.carries_flag

    @property
    def can_deny(self) -> bool:
        return self.observation.me.can_deny

    @property
    def concealed(self) -> bool:
        """Enemies beyond the rule `concealed_beyond` do not see it."""
        return self.observation.me.concealed

    @property
    def shielded(self) -> bool:
        """Nothing can hit it, until it attacks or leaves its base."""
        return self.observation.me.shielded

    # What I sense.

    @property
    def seen_players(self) -> list[_types.SeenPlayer]:
        return self.observation.players

    @property
    def seen_enemies(self) -> list[_types.SeenPlayer]:
        """Nearest first."""
        return self._nearest_first([player for player in self.seen_players if player.team != self.team])

    @property
    def seen_allies(self) -> list[_types.SeenPlayer]:
        """Nearest first."""
        return self._nearest_first([player for player in self.seen_players if player.team == self.team])

    @property
    def nearest_enemy(self) -> _types.SeenPlayer | None:
        """Of those in sight."""
        return next(iter(self.seen_enemies), None) if self.observation.players else None

    @property
    def seen_objects(self) -> list[_types.SeenObject]:
        """Casts a few hundred rays, the first time that it is read in a turn."""
        return self.full_observation.objects

    @property
    def seen_grenades(self) -> list[_types.SeenGrenade]:
        return self.observation.grenades

    @property
    def seen_sites(self) -> list[_types.SiteState]:
        """Of those that it stands in, or whose banners it sees."""
        return self.observation.sites

    @property
    def seen_flags(self) -> list[_types.SeenFlag]:
        """Those that nobody carries."""
        return self.observation.flags

    @property
    def noises(self) -> list[_types.Noise]:
        """Since the last turn."""
        return self.observation.noises

    @property
    def messages(self) -> list[_types.Message]:
        """Since the last turn."""
        return self.observation.messages

    def _nearest_first(self, players: list[_types.SeenPlayer]) -> list[_types.SeenPlayer]:
        if len(players) > 1:
            here = self.position
            players.sort(key=lambda player: (ground_distance(here, player.position), player.id))
        return players

    # What I can ask. The answer is None when the rules withhold it; `ask` gives the reason.

    def ground_at(self, point: Point) -> _types.Ground | None:
        answer = self.ask(_types.GroundQuery(*as_vec2(point)))
        return answer if isinstance(answer, _types.Ground) else None

    def path_to(self, point: Point) -> _types.Route | None:
        """The way that `move_to` would take, without its start."""
        answer = self.ask(_types.PathQuery(as_vec2(point)))
        return answer if isinstance(answer, _types.Route) else None

    def line(self, start: Point, to: Point) -> _types.Line | None:
        """Whether a straight line clears the ground, and with full knowledge of the map its objects too."""
        answer = self.ask(_types.LineQuery(as_vec3(start), as_vec3(to)))
        return answer if isinstance(answer, _types.Line) else None

    def hit_chance(
        self, enemy: _types.SeenPlayer | int, part: _types.BodyPart = "chest"
    ) -> _types.HitChance | None:
        """Of a shot fired now, as if nothing stood in the way; `clear` says whether anything does."""
        answer = self.ask(_types.HitChanceQuery(_id_of(enemy), part))
        return answer if isinstance(answer, _types.HitChance) else None

    def survey(self, point: Point, threats: Sequence[Point] = ()) -> _types.Survey | None:
        """What a spot is worth against enemies at `threats`, or else all round. None if it is unwalkable."""
        answer = self.ask(_types.SurveyQuery(as_vec2(point), [as_vec2(threat) for threat in threats]))
        return answer if isinstance(answer, _types.Survey) else None

    def hiding_place(
        self, threat: Point, reach: float = 3, stance: _types.Stance = "standing"
    ) -> _types.HidingPlace | None:
        """A spot within `reach` that the ground or an object in sight hides from an enemy at `threat`."""
        answer = self.ask(_types.HidingPlaceQuery(as_vec3(threat), reach, stance))
        return answer if isinstance(answer, _types.HidingPlace) else None

    # What I can do. In one turn: a move or stance, an aim, an attack and a message.

    def move_to(self, point: Point, mode: _types.Pace = "walk") -> Verdict:
        """Finds the way, and keeps going in later turns. Faster is louder."""
        return self.order(_types.MoveTo(*as_vec2(point), mode))

    def stop(self) -> Verdict:
        return self.order(_types.Stop())

    def crouch(self) -> Verdict:
        return self.order(_types.Crouch())

    def stand(self) -> Verdict:
        return self.order(_types.Stand())

    def look(self, direction: float) -> Verdict:
        """Turns a player who is not moving, and ends its aim."""
        return self.order(_types.Look(direction))

    def aim(self, enemy: _types.SeenPlayer | int, part: _types.BodyPart = "chest") -> Verdict:
        """At an enemy in sight, or its id. The aim lasts, and steadies with time."""
        return self.order(_types.Aim(_id_of(enemy), part))

    def stop_aiming(self) -> Verdict:
        return self.order(_types.StopAiming())

    def shoot(self, error: float = 0) -> Verdict:
        """Needs an aim. `error` is a handicap: degrees of deviation on top of the game's own."""
        return self.order(_types.Shoot(error))

    def melee(self) -> Verdict:
        return self.order(_types.Melee())

    def throw_grenade(self, direction: float, angle: float, force: float) -> Verdict:
        """`angle` is in degrees above the horizontal, and `force` from 0 to 1."""
        return self.order(_types.ThrowGrenade(direction, angle, force))

    def throw_grenade_at(self, point: Point) -> Verdict:
        """A low throw that lands on `point` if nothing stops it. Out of reach, it throws as far as it can."""
        throw = cast(_types.Throw, self.ask(_types.ThrowQuery(as_vec3(point))))
        return self.throw_grenade(throw.direction, throw.angle, throw.force)

    def take_command(self) -> Verdict:
        """In `orders`, makes it the captain if its team has none. It must stand still."""
        return self.order(_types.TakeCommand())

    def deny(self, site: _types.Site | int) -> Verdict:
        """For a captain in `orders`, once in a round: the site scores for nobody until the round ends."""
        return self.order(_types.Deny(site.id if isinstance(site, _types.Site) else site))

    def communicate(
        self,
        range: float,
        information: Sequence[_Item] = (),
        symbols: Sequence[int] = (),
    ) -> Verdict:
        """Tells everyone within `range`, enemies included. Nothing checks that it is true."""
        return self.order(_types.Communicate(range, information, symbols))
