from collections.abc import Callable, Mapping

import numpy as np

from holmgang import _native
from holmgang._api.arguments import Agent, Limits, Path, hosting, match_request, path_bytes
from holmgang._api.maps import Map, wrapped
from holmgang._api.matches import Match
from holmgang._api.tables import Arrays, Columns, Record, flattened

NOT_EVENTS = frozenset({"header", "action", "drawing", "journal", "thinking", "frame", "result"})


class Replay:
    """A recorded match. Reading it simulates nothing, so old replays and other people's games open too."""

    def __init__(self, path: Path) -> None:
        """Reads a `.hreplay` file."""
        self._path = path_bytes(path)
        self._native = _native.Replay.load(self._path)

    @property
    def config(self) -> Record:
        """The `game`, `seed`, `rules`, `layout` and `seats`, with every default written out."""
        return self._native.config()

    @property
    def map(self) -> Map:
        return wrapped(self._native.map())

    @property
    def origin(self) -> Record | None:
        """Where a fork came from: `replay`, `match`, `hash`, `tick`, `time` and the changed `seats`."""
        return self._native.origin()

    def match_at(
        self,
        seconds: float,
        *,
        seats: Mapping[int, Agent] | Mapping[str, Agent] | Mapping[int | str, Agent] | None = None,
        clocks: Limits = True,
        sandbox: Limits | None = None,
    ) -> Match:
        """The match at that moment, to play on. Each agent has been shown what its seat sensed until then.

        `seats` go to other agents, or with None to you. So do those that a person or a script had.
        Unless you say otherwise, there is a sandbox if the replay names a program that you have never run.
        """
        by_seat = {seat: agent for place, agent in (seats or {}).items() for seat in self._seats_at(place)}
        request = match_request(self.config["game"], [], 0, None, by_seat)
        request["hosting"] = hosting(clocks, False if sandbox is None else sandbox)
        return Match._holding(
            _native.Match.fork(self._native, self._path, seconds, request, sandbox is not None)
        )

    def _seats_at(self, place: int | str) -> list[int]:
        """A team's name stands for all its seats."""
        if not isinstance(place, str):
            return [place]
        teams, team_of_seat = self.config["layout"]["teams"], self.config["layout"]["team_of_seat"]
        if place not in teams:
            raise _native.InputError(f"seats: there is no team {place!r}; the teams are {', '.join(teams)}")
        return [seat for seat, team in enumerate(team_of_seat) if teams[team] == place]

    def result(self) -> Record:
        """As `holmgang match --json` prints it."""
        return self._native.result()

    def events(self, *, flat: bool = True) -> list[Record]:
        """Rows for `pandas.DataFrame`, in order: `type`, `time`, and the event's fields, such as `to.x`.

        Unless `flat`, they are nested, exactly as `Match.step` and the JSON Lines export give them.
        """
        return self._rows(lambda kind: kind not in NOT_EVENTS, flat)

    def actions(self) -> list[Record]:
        """Likewise every order that was accepted, with its `time`, `seat` and `do`."""
        return self._rows(lambda kind: kind == "action")

    def journal(self) -> list[Record]:
        """What programs printed, and every seat's faults: `time`, `tick`, `seat`, `kind` and `text`.

        `kind` is `print`, `timeout`, `refused` with its `order`, `crash` with its `traceback`, or `dropped`
        with a `count` of what was not kept.
        """
        return self._rows(lambda kind: kind == "journal", flat=False)

    def thinking(self) -> list[Record]:
        """Each turn of each program: `time`, `seat`, and the CPU `seconds` that it took."""
        return self._rows(lambda kind: kind == "thinking")

    def frames(self) -> Arrays:
        """`time`, indexed by tick, and the players' fields and `agent_state`, indexed `[tick, seat]`.

        A point has one more axis. Where a field is absent, text is empty and anything else is NaN; a field
        that is absent throughout is left out. Ticks count from the replay's first.
        """
        seats = len(self.config["seats"])
        times: list[float] = []
        columns = Columns()

        def add(frame: Record) -> None:
            first = len(times) * seats
            times.append(frame["time"])
            for place, player in enumerate(frame.get("players", [])):
                columns.add(first + player.pop("seat", place), player)
            for seat, state in enumerate(frame["agent_states"]):
                columns.add(first + seat, {"agent_state": state})

        self._native.visit_records(lambda kind: kind == "frame", add)
        return {**columns.arrays(len(times), seats), "time": np.array(times)}

    def __repr__(self) -> str:
        return f"<Replay of {self.config['game']}, seed {self.config['seed']}>"

    def _rows(self, wanted: Callable[[str], bool], flat: bool = True) -> list[Record]:
        rows: list[Record] = []
        self._native.visit_records(wanted, lambda record: rows.append(flattened(record) if flat else record))
        return rows
