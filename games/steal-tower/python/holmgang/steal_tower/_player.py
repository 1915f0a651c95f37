"""Steal Tower's words, as in include/holmgang/steal_tower/player.hpp."""

from collections.abc import Iterable
from dataclasses import dataclass

from holmgang.steal_tower import _senses as senses
from holmgang.steal_tower._orders import Action, Answer, MoveTo, PathQuery, Query, Route, Stop
from holmgang.steal_tower._senses import Briefing, Observation, Rules, SeenBuilder, Site, Talents

from holmgang._sdk.body import Body
from holmgang._sdk.player import Verdict
from holmgang._sdk.serving import BaseAgent
from holmgang._sdk.values import as_vec2
from holmgang.geometry import Point, Vec3, ground_distance


@dataclass(frozen=True, slots=True)
class Trip:
    site: Site
    length: float


class Player(Body[Rules, Briefing, Observation, Action]):
    """One builder. What it knows or sees is an attribute; what it asks or does is a call."""

    _senses = senses

    # What I know.

    @property
    def self(self) -> SeenBuilder:
        """This builder, as all see it."""
        return self.builders[self.id]

    @property
    def talents(self) -> Talents:
        return self.briefing.talents[self.id]

    @property
    def position(self) -> Vec3:
        return self.self.position

    @property
    def facing(self) -> float:
        return self.self.facing

    @property
    def home(self) -> Site:
        return self.self.warehouse

    @property
    def load(self) -> int:
        """The logs on its back."""
        return self.self.load

    @property
    def full(self) -> bool:
        """Whether it can pick up no more from the field."""
        return self.load >= self.talents.field_load

    @property
    def needed(self) -> int:
        """The logs that its warehouse still lacks."""
        return self.briefing.goal - self.self.stock

    @property
    def moving(self) -> bool:
        return self.observation.destination is not None

    @property
    def won(self) -> bool:
        return self.observation.winner == self.id

    # What I see.

    @property
    def builders(self) -> list[SeenBuilder]:
        """By seat, this one included."""
        return self.observation.builders

    @property
    def logs(self) -> list[Site]:
        """Those that are there now."""
        return self.observation.logs

    @property
    def boosters(self) -> list[Site]:
        """Those that are there now."""
        return self.observation.boosters

    def loot_at(self, rival: SeenBuilder) -> int:
        """The logs that it would get from that builder's warehouse now."""
        if rival.seat == self.id or rival.lock > 0:
            return 0
        return max(0, min(self.talents.theft_load - self.load, rival.stock))

    @property
    def open_warehouses(self) -> list[Site]:
        """Those with loot for it."""
        return [rival.warehouse for rival in self.builders if self.loot_at(rival) > 0]

    # What I can ask. Paths use trampolines where that is shorter.

    def ask(self, query: Query) -> Answer:
        """A malformed query raises ValueError."""
        return Route._read(self._ask(query))

    def path_to(self, point: Point) -> Route:
        """The way that `move_to` would take, without its start. It is not `complete` if it stops short."""
        return self.ask(PathQuery(as_vec2(point)))

    def nearest(self, sites: Iterable[Site]) -> Trip | None:
        """By path length, among those that a path reaches. None if there is no such site."""
        best = None
        for site in sorted(sites, key=lambda site: ground_distance(self.position, site.position)):
            if best and best.length <= ground_distance(self.position, site.position):
                break
            route = self.path_to(site)
            if route.complete and (not best or route.length < best.length):
                best = Trip(site, route.length)
        return best

    def distance(self, start: Site, to: Site) -> float:
        """The path's length. It comes from a table, so it costs next to nothing."""
        return self.briefing.distances[start.id][to.id]

    # What I can do, once a turn. Picking up, unloading and stealing need no order: being there is enough.

    def move_to(self, point: Point) -> Verdict:
        """Finds the way to a site or a point, and keeps going in later turns."""
        return self.order(MoveTo(*as_vec2(point)))

    def stop(self) -> Verdict:
        return self.order(Stop())


class Agent(BaseAgent[Player]):
    """Subclass it and write `act`. Attributes of the class are set by `my_bot.py:key=value`."""

    _game = "steal-tower"
    _player_class = Player
