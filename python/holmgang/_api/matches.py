from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence

from holmgang import _native
from holmgang._api.arguments import (
    Agent,
    Limits,
    Path,
    Settings,
    chosen_seed,
    game_and_task,
    hosting,
    match_request,
    path_text,
    refuse_map_settings,
)
from holmgang._api.maps import Map, wrapped
from holmgang._api.tables import Record


class Match:
    """A match that you step yourself. Its dicts are those of the agent protocol.

    A copy or a pickle, bots included, goes on exactly as the original would. While an agent's process runs,
    making one raises TypeError.
    A seat that does not exist raises IndexError.
    """

    def __init__(
        self,
        game: str,
        teams: Sequence[Agent],
        *,
        seed: int | None = None,
        map: Map | Path | None = None,
        settings: Settings | None = None,
        seats: Mapping[int, Agent] | None = None,
        clocks: Limits = True,
        sandbox: Limits = False,
    ) -> None:
        """As for `play`. For seats that you drive, give None or seat options."""
        game, task = game_and_task(game)
        request = match_request(game, teams, seed, settings, seats)
        request["hosting"] = hosting(clocks, sandbox)
        if isinstance(map, Map):
            refuse_map_settings(settings)
            if task is not None:
                raise _native.InputError(f"the task {task} has maps of its own, so no other map goes with it")
        elif map is not None:
            request["map"] = path_text(map)
        self._native = _native.Match.start(request, map._native if isinstance(map, Map) else None, task)

    @property
    def config(self) -> Record:
        """The `game`, `seed`, `rules`, `layout` and `seats`, with every default written out."""
        return self._native.config()

    @property
    def map(self) -> Map:
        return wrapped(self._native.map())

    @property
    def time(self) -> float:
        """In game seconds."""
        return self._native.time()

    @property
    def over(self) -> bool:
        return self._native.over()

    def active(self, seat: int) -> bool:
        """Whether the seat would be asked to act now."""
        return self._native.active(seat)

    def briefing(self, seat: int) -> Record:
        """What the seat is told at the start."""
        return self._native.briefing(seat)

    def observe(self, seat: int, *, costly: bool = True) -> Record:
        """What the seat senses now. Without the `costly` sensors it is faster."""
        return self._native.observe(seat, costly)

    def ask(self, seat: int, query: Mapping[str, object]) -> Record:
        """Answers a query such as `{"ask": "path", "to": {"x": 10, "z": 20}}`."""
        return self._native.ask(seat, query)

    def submit(self, seat: int, action: Mapping[str, object]) -> None:
        """Orders an action, such as `{"do": "stop"}`, for the next step.

        A refused one raises InputError with the reason. It does nothing but count among the seat's faults.
        """
        self._native.submit(seat, action)

    def step(self) -> list[Record]:
        """Plays on to the next turn, and returns the events on the way. After the end it does nothing.

        An agent's crash, and its first timeout, give a RuntimeWarning. A crashed player stands still.
        """
        events, faults = self._native.step()
        for message in faults:
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return events

    def close(self) -> None:
        """Ends its agents' processes, as its end or dropping it does. It can still be read."""
        self._native.close()

    def resample_hidden(self, seat: int, *, seed: int | None = None) -> None:
        """Draws anew all that the seat cannot know, so that a search on a copy does not peek.

        Other seats lose their pending orders, and their bots start afresh.
        """
        self._native.resample_hidden(seat, chosen_seed(seed))

    def restore(self, saved: Match) -> None:
        """Becomes a copy of `saved`, such as an earlier copy of this match."""
        self._native = saved._native.copy()

    def frame(self) -> Record:
        """All that a spectator sees now."""
        return self._native.frame()

    def result(self) -> Record:
        """How the match ended, or how it stands, as `holmgang match --json` prints it."""
        return self._native.result()

    def __repr__(self) -> str:
        return f"<Match of {self.config['game']} at {self.time:g} s>"

    @classmethod
    def _holding(cls, native: _native.Match) -> Match:
        match = cls.__new__(cls)
        match._native = native
        return match

    def __copy__(self) -> Match:
        return self._holding(self._native.copy())

    def __deepcopy__(self, memo: object) -> Match:
        return self.__copy__()

    def __getstate__(self) -> bytes:
        return self._native.encode()

    def __setstate__(self, state: bytes) -> None:
        self._native = _native.Match.decode(state)
