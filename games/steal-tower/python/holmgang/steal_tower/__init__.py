"""Steal Tower agents: subclass `Agent`, and in `act(self, me)` command the `Player`."""

from holmgang.steal_tower._orders import Action, Answer, MoveTo, PathQuery, Query, Route, Stop
from holmgang.steal_tower._player import Agent, Player, Trip
from holmgang.steal_tower._senses import (
    Activity,
    Briefing,
    Class,
    Observation,
    Rules,
    SeenBuilder,
    Shape,
    Site,
    SiteKind,
    Storey,
    Talents,
    Tally,
    Trampoline,
)

__all__ = [
    "Action",
    "Activity",
    "Agent",
    "Answer",
    "Briefing",
    "Class",
    "MoveTo",
    "Observation",
    "PathQuery",
    "Player",
    "Query",
    "Route",
    "Rules",
    "SeenBuilder",
    "Shape",
    "Site",
    "SiteKind",
    "Stop",
    "Storey",
    "Talents",
    "Tally",
    "Trampoline",
    "Trip",
]
