"""Steal Tower's words, as in include/holmgang/steal_tower/player.hpp."""

from collections.abc import Iterable

from holmgang._sdk.body import Body
from holmgang._sdk.hints import cast
from holmgang._sdk.player import Verdict
from holmgang._sdk.records import Record
from holmgang._sdk.values import as_vec2
from holmgang.geometry import Point, Vec3, ground_distance
from holmgang.steal_tower import _types
from holmgang.steal_tower._types import (
    Loot,
    LootQuery,
    MoveTo,
    PathQuery,
    Route,
    SeenBuilder,
    Site,
    Stop,
    Talents,
)


class Trip(Record):
    site: Site
    length: float


class Player(_types.Player, Body[_types.Briefing, _types.Observation]):
    """One builder. What it knows or sees is an attribute; what it asks or does is a call."""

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
        return self._loot()[rival.seat]

    @property
    def open_warehouses(self) -> list[Site]:
        """Those with loot for it."""
        return [rival.warehouse for rival, logs in zip(self.builders, self._loot(), strict=True) if logs > 0]

    def _loot(self) -> list[int]:
        return [0] * len(self.builders) if self._link.ended else cast(Loot, self.ask(LootQuery())).logs

    # What I can ask. Paths use trampolines where that is shorter.

    def path_to(self, point: Point) -> Route:
        """The way that `move_to` would take, without its start. It is not `complete` if it stops short."""
        return cast(Route, self.ask(PathQuery(as_vec2(point))))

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
