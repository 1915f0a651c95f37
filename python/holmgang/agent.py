"""An agent for any game, your own included. What belongs to the game comes and goes as plain dicts.

`holmgang describe GAME` lists its actions and queries, and with `--schema` all that a seat is told.
"""

from collections.abc import Mapping

from holmgang._sdk import common
from holmgang._sdk.common import (
    Clocks,
    DrawGrid,
    Drawing,
    DrawLine,
    DrawPoint,
    DrawText,
    Faults,
    MatchResult,
    Mistake,
    PlayerResult,
    TeamResult,
)
from holmgang._sdk.hints import TYPE_CHECKING, Any, export_literals
from holmgang._sdk.link import Link
from holmgang._sdk.player import BasePlayer, Verdict
from holmgang._sdk.serving import BaseAgent, serve

if TYPE_CHECKING:
    from holmgang._sdk.common import Ink

__all__ = [
    "Agent",
    "Clocks",
    "DrawGrid",
    "DrawLine",
    "DrawPoint",
    "DrawText",
    "Drawing",
    "Faults",
    "Ink",
    "MatchResult",
    "Mistake",
    "Player",
    "PlayerResult",
    "TeamResult",
    "Verdict",
    "serve",
]


class Player(BasePlayer[dict[str, Any], dict[str, Any], dict[str, Any], Mapping[str, object]]):
    """One seat, as its agent sees and commands it: `me.order({"do": "move_to", "x": 10, "z": 20})`."""

    def __init__(self, link: Link) -> None:
        super().__init__(link, link.start["rules"], link.start["map"], lambda observation: observation)
        self.game: str = link.start["game"]
        self.options: dict[str, Any] = link.start["options"]
        """This seat's, such as a class."""

    def ask(self, query: Mapping[str, object]) -> dict[str, Any]:
        """Such as `{"ask": "ground", "x": 10, "z": 20}`. A malformed query raises ValueError."""
        return dict(self._ask(query))


class Agent(BaseAgent[Player]):
    """Subclass it and write `act`. Attributes of the class are set by `my_bot.py:key=value`."""

    _player_class = Player


export_literals(globals(), common._LITERALS)
