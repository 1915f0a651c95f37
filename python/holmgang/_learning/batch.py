"""What all the environments are made of."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from holmgang import _native
from holmgang._api import InputError, Map, Match
from holmgang._api.arguments import (
    Limits,
    Path,
    Settings,
    hosting,
    match_request,
    path_bytes,
    path_text,
    refuse_map_settings,
    setting_list,
)
from holmgang._learning.engine import Engine
from holmgang._learning.seating import ALL_LEARN, BatchedPolicy, EveryTeam, Player, Seating
from holmgang._learning.seeds import Stream

Observations: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]

GIVEN_ELSEWHERE = {
    "seed": "give the seed to reset()",
    "threads": "one match uses one thread, so only vector_env and sb3_env take threads",
    **dict.fromkeys(
        ("map_size", "size", "density"), "give a map's parameters as in settings={'map.size': 120}"
    ),
}


class Batch:
    """Matches with the rules, spaces and maps in common. What it returns has a row for each learner, match by
    match, and is the caller's to keep. Subclasses give it the interface of one library or another.
    """

    task: str | None = None
    """The task that it was made from, whatever options were laid over it."""

    def __init__(
        self,
        game: str,
        num_matches: int,
        threads: int,
        /,
        *,
        teams: Sequence[Player] | EveryTeam = ALL_LEARN,
        seats: Mapping[int, Player] | None = None,
        settings: Settings | None = None,
        map: Map | Path | Sequence[Map | Path] | None = None,
        map_pool: str = "train",
        num_maps: int = 32,
        max_cycles: int | None = None,
        replay_dir: Path | None = None,
        replay_every: int = 1,
        render_mode: str | None = None,
        clocks: Limits = True,
        sandbox: Limits = False,
        **keywords: object,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"render_mode must be 'rgb_array' or None, not {render_mode!r}")
        settings = {**(settings or {}), **keywords}
        if isinstance(teams, EveryTeam):
            teams = [teams.player] * _native.fewest_teams(game, setting_list(settings, "settings"))
        request = match_request(game, [None] * len(_listed(teams)), 0, settings, None)
        request["hosting"] = hosting(clocks, sandbox)
        maps: list[Map] = []
        if isinstance(map, str | os.PathLike):
            request["map"] = path_text(map)
        elif map is not None:
            refuse_map_settings(settings)
            maps = (
                [map] if isinstance(map, Map) else [one if isinstance(one, Map) else Map(one) for one in map]
            )
            if not maps:
                raise InputError("the list of maps is empty")
        sizes = {"num_matches": num_matches, "threads": threads, "num_maps": num_maps}
        hints = dict.fromkeys(Batch.__init__.__kwdefaults__ or ()) | GIVEN_ELSEWHERE
        self._engine = Engine({"match": request, "map_pool": map_pool, "hints": hints, **sizes}, maps)
        self._facts = self._engine.native.facts()
        self._sizes = np.array([len(part["choices"]) for part in self._facts["actions"]])

        self.game = game
        self.num_matches = num_matches
        self.max_cycles = max_cycles
        self.render_mode = render_mode
        self.state_space = _box(self._facts["state"])

        seating = Seating(self._engine.native, game, self._facts, teams, seats or {})
        self._seatings = [seating] * num_matches
        self._next_seatings = [seating] * num_matches
        self._index_rows()
        self._streams = [Stream()] * num_matches
        self._cycles = np.zeros(num_matches, np.int64)
        self._started = np.zeros(num_matches, np.bool_)
        self._ended = np.zeros(num_matches, np.bool_)
        self._episodes = 0
        self._replay_every = _positive("replay_every", replay_every)
        self._replay_dir = None if replay_dir is None else os.path.abspath(path_text(replay_dir))
        if self._replay_dir is not None:
            _native.make_replay_folder(path_bytes(self._replay_dir))

    @property
    def max_cycles(self) -> int | None:
        """After this many steps an episode is truncated."""
        return self._max_cycles

    @max_cycles.setter
    def max_cycles(self, steps: int | None) -> None:
        self._max_cycles = None if steps is None else _positive("max_cycles", steps)

    @property
    def observation_names(self) -> list[str]:
        return [feature["name"] for feature in self._facts["observation"]]

    @property
    def state_names(self) -> list[str]:
        return [feature["name"] for feature in self._facts["state"]]

    @property
    def action_names(self) -> dict[str, list[str]]:
        """The parts of an action in order, each with its choices."""
        return {part["name"]: list(part["choices"]) for part in self._facts["actions"]}

    @property
    def encoder_options(self) -> dict[str, Any]:
        """With every default written out. A `Policy` needs them to see what it saw in training."""
        return dict(self._facts["options"])

    @property
    def encoding_version(self) -> int:
        """It rises when a number or a choice comes to mean something else. A `Policy` records it."""
        return int(self._facts["version"])

    def assign(
        self,
        teams: Sequence[Player] | None = None,
        seats: Mapping[int, Player] | None = None,
        *,
        matches: Iterable[int] | None = None,
    ) -> None:
        """Changes who plays these matches, or all, from the next episode of each. None changes nothing."""
        chosen = [self._checked_match(m) for m in (range(self.num_matches) if matches is None else matches)]
        changed: dict[Seating, Seating] = {}
        for old in {self._next_seatings[match] for match in chosen}:
            players = old.teams if teams is None else _listed(teams), old.seats if seats is None else seats
            changed[old] = Seating(self._engine.native, self.game, self._facts, *players)
            self._check_learners(changed[old])
        for match in set(chosen):
            self._next_seatings[match] = changed[self._next_seatings[match]]

    def match(self, index: int = 0) -> Match:
        """A copy of a match as it stands, with its seed, map and result.

        Agents' processes stay behind, so a copy that needs them can be read but not stepped.
        """
        self._require_reset()
        return Match._holding(self._engine.native.match(self._checked_match(index)))

    def _close(self) -> None:
        """Ends the threads and the agents' processes, and the episodes that need those."""
        self._ended[self._engine.native.close()] = True

    def _check_learners(self, seating: Seating) -> None:
        wanted, given = len(self._seatings[0].learners), len(seating.learners)
        if given != wanted:
            raise InputError(f"the number of learners in a match must stay {wanted}, not become {given}")

    def _checked_match(self, index: int) -> int:
        if not 0 <= operator.index(index) < self.num_matches:
            raise IndexError(f"there is no match {index}; the matches are 0 to {self.num_matches - 1}")
        return operator.index(index)

    def _new_observation_space(self) -> spaces.Box[np.float32]:
        return _box(self._facts["observation"])

    def _new_action_space(self) -> spaces.MultiDiscrete:
        return spaces.MultiDiscrete(self._sizes)

    def _pace(self) -> float:
        """Steps in a second of the game."""
        layout = self._seatings[0].config["layout"]
        return float(layout["ticks_per_second"] / layout["ticks_per_turn"] / self._facts["turns_per_step"])

    def _index_rows(self) -> None:
        """Finds the engine's rows for the learners and for each callable."""
        rows: list[int] = []
        policies: dict[int, tuple[BatchedPolicy, list[int]]] = {}
        for match, seating in enumerate(self._seatings):
            first = match * self._facts["seats"]
            rows += [first + seat for seat in seating.learners]
            for seat, policy in seating.policies.items():
                policies.setdefault(id(policy), (policy, []))[1].append(first + seat)
        self._rows: NDArray[np.intp] = np.array(rows)
        self._policies = [(policy, np.array(own)) for policy, own in policies.values()]

    def _reset(
        self,
        seed: int | Sequence[int | None] | None,
        options: Mapping[str, Any] | None,
        matches: Sequence[int],
    ) -> None:
        if not isinstance(seed, Sequence):
            streams = [self._streams[match].after_reset(seed, match) for match in matches]
        elif len(seed) == self.num_matches:
            streams = [self._streams[match].after_reset(seed[match], 0) for match in matches]
        else:
            raise InputError(f"give one seed, or one for each of the {self.num_matches} matches")
        if options and ("teams" in options or "seats" in options):
            self.assign(options.get("teams"), options.get("seats"), matches=matches)
        self._start(matches, streams)

    def _restart_ended(self) -> None:
        if matches := self._ended.nonzero()[0].tolist():
            self._start(matches, [self._streams[match] for match in matches])

    def _start(self, matches: Sequence[int], streams: Sequence[Stream]) -> None:
        starts = []
        for number, (match, stream) in enumerate(zip(matches, streams, strict=True), self._episodes):
            seed, place = stream.draw(self._facts["maps"])
            config = {**self._next_seatings[match].config, "seed": seed}
            starts.append({"match": match, "config": config, "map": place})
            if self._replay_dir is not None and number % self._replay_every == 0:
                starts[-1]["replay"] = os.path.join(self._replay_dir, f"{number:06}-{seed}.hreplay")
            if self._next_seatings[match].has_programs:
                self._started[match] = False  # Its old episode is gone, even if the new one cannot start.
        self._engine.native.start(starts)

        self._episodes += len(matches)
        reseated = any(self._seatings[match] is not self._next_seatings[match] for match in matches)
        for match, stream in zip(matches, streams, strict=True):
            self._streams[match] = stream.advanced()
            self._seatings[match] = self._next_seatings[match]
            self._cycles[match], self._started[match], self._ended[match] = 0, True, False
        if reseated:
            self._index_rows()

    def _require_reset(self) -> None:
        if not self._started.all():
            raise ResetNeeded("no episode has started; call reset() first")

    def _checked(self, actions: ArrayLike | None, rows: tuple[int, ...], whose: str) -> NDArray[Any]:
        shape = (*rows, len(self._sizes))
        try:
            given = np.asarray(actions)
        except ValueError:
            raise InputError(f"{whose} must be one array of the shape {shape}, not uneven parts") from None
        if given.shape != shape:
            raise InputError(f"{whose} must have the shape {shape}, not {given.shape}")
        if given.dtype.kind not in "iuf":
            raise InputError(f"{whose} must be whole numbers, not {given.dtype}")
        fits = (given >= 0) & (given < self._sizes)
        if given.dtype.kind == "f":
            fits &= given == np.floor(given)
        if not fits.all():
            place = tuple(np.argwhere(~fits)[0])
            row = f", row {place[0]}" if rows else ""
            raise InputError(
                f"{whose}{row}: the choice for {self._facts['actions'][place[-1]]['name']} must be a whole"
                f" number from 0 to {self._sizes[place[-1]] - 1}, not {given[place]}"
            )
        return given

    def _step(self, actions: ArrayLike, *, autoreset: bool = False) -> tuple[Flags, Flags]:
        """Takes checked actions, and says which matches terminated and which were truncated.

        With `autoreset`, a match that had ended starts anew instead of taking a step.
        """
        self._require_reset()
        if not autoreset and self._ended.any():
            raise ResetNeeded("an episode has ended; call reset() first")
        engine = self._engine
        choices = np.zeros((len(engine.rewards), len(self._sizes)), np.intc)
        choices[self._rows] = actions
        for policy, rows in self._policies:
            chosen = policy(engine.observations.take(rows, axis=0), engine.masks.take(rows, axis=0))
            choices[rows] = self._checked(chosen, rows.shape, "a callable's actions")

        playing = ~self._ended
        self._restart_ended()
        faults = engine.native.step(playing.nonzero()[0].tolist(), choices)
        self._cycles += playing
        terminated = engine.over.copy()
        self._ended = terminated | (self._cycles >= (self._max_cycles or np.inf))
        # Playing on against a player that stands still, or winning by forfeit, would teach the wrong thing.
        for match, crashed, _ in faults:
            self._ended[match] |= crashed
        if self._replay_dir is not None and self._ended.any():
            engine.native.write_replays(np.flatnonzero(self._ended).tolist())
        for _, _, message in faults:
            warnings.warn(message, RuntimeWarning, stacklevel=3)
        return terminated, self._ended & ~terminated

    def _observations(self) -> Observations:
        return self._engine.observations.take(self._rows, axis=0)

    def _masks(self) -> Flags:
        self._require_reset()
        return self._engine.masks.take(self._rows, axis=0)

    def _rewards(self) -> NDArray[np.float64]:
        return self._engine.rewards.take(self._rows, axis=0)

    def _infos(self) -> dict[str, NDArray[Any]]:
        return {
            "alive": self._engine.active.take(self._rows, axis=0),
            "outcome": self._engine.outcomes.take(self._rows, axis=0),
            "action_masks": self._engine.masks.take(self._rows, axis=0),
        }

    def _infos_by_row(self) -> list[dict[str, Any]]:
        columns = {key: rows.tolist() if rows.ndim == 1 else rows for key, rows in self._infos().items()}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def _state(self, match: int) -> Observations:
        self._require_reset()
        return np.frombuffer(self._engine.native.state(match), np.float32).copy()

    def _picture(self, match: int) -> NDArray[np.uint8]:
        self._require_reset()
        pixels = np.frombuffer(self._engine.native.picture(match), np.uint8)
        return pixels.reshape(_native.PICTURE_SIDE, _native.PICTURE_SIDE, 3).copy()


def _box(features: Sequence[Mapping[str, Any]]) -> spaces.Box[np.float32]:
    low, high = (np.array([feature[end] for feature in features], np.float32) for end in ("low", "high"))
    return spaces.Box(low, high, dtype=np.float32)


def _positive(name: str, number: int) -> int:
    if operator.index(number) < 1:
        raise InputError(f"{name} must be at least 1, not {number}")
    return operator.index(number)


def _listed(teams: Sequence[Player]) -> Sequence[Player]:
    if isinstance(teams, str) or not isinstance(teams, Sequence):
        raise TypeError("teams must be a list, with a player for each team")
    return teams
