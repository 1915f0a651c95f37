"""An agent that meets its game as the learning environments show it: rows of numbers in, choices out.

`holmgang describe GAME --encoding` lists them.
"""

from array import array
from binascii import a2b_base64
from collections.abc import Iterable
from operator import index
from typing import Any, SupportsIndex

from holmgang import agent
from holmgang._sdk.link import Link
from holmgang._sdk.serving import BaseAgent, serve
from holmgang._sdk.values import encode

__all__ = ["Agent", "Player", "serve"]

_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Player(agent.Player):
    """It is asked once for each step of its encoder. Reading `observation` costs a query."""

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.features = array("f")
        """This step's observation. `numpy.asarray` takes it without a copy."""
        self.mask = b""
        """For each choice of each part in turn: 1 if it would do something, else 0."""
        self.encoding: dict[str, Any] = {}
        """The encoder's `version`, `options`, `observation` groups and `actions`, as in the protocol."""
        self._choices: list[int] | None = None
        self.use_encoder()

    def use_encoder(self, **options: object) -> None:
        """For `start`. A bad option raises ValueError."""
        if self._message["type"] != "start":
            raise RuntimeError("the encoder can be chosen only in start")
        self.encoding = self.ask({"ask": "encoding", "options": options})
        del self.encoding["type"], self.encoding["answer"]

    def choose(self, choices: Iterable[SupportsIndex]) -> None:
        """One for each part of an action. A masked choice does nothing, and is no fault."""
        if self._message["type"] != "step":
            raise RuntimeError("choices can be made only in act")
        numbers, parts = [index(choice) for choice in choices], self.encoding["actions"]
        if len(numbers) != len(parts):
            raise ValueError(f"an action has {len(parts)} choices, not {len(numbers)}")
        for number, part in zip(numbers, parts, strict=True):
            if not 0 <= number < len(part["choices"]):
                last = len(part["choices"]) - 1
                raise ValueError(f"the choice for {part['name']} must be from 0 to {last}, not {number}")
        self._choices = numbers

    def _ready(self) -> bytes:
        return b'{"type":"ready","encoder":%b}' % encode(self.encoding["options"])

    def _begin_turn(self, message: Any) -> None:
        super()._begin_turn(message)
        if message["type"] == "step":
            self.features = array("f", a2b_base64(message["features"]))
            self.mask = message["mask"].encode().translate(_FROM_DIGITS)

    def _end_turn(self) -> bytes:
        act = super()._end_turn()
        choices, self._choices = self._choices, None
        return act if choices is None else b'%b,"choices":%b}' % (act[:-1], str(choices).encode())


class Agent(BaseAgent[Player]):
    """Subclass it and write `act`. Attributes of the class are set by `my_bot.py:key=value`."""

    _player_class = Player
