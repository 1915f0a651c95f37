"""What all the environments are made of."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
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
from holmgang._learning.actions import Combination, Flags
from holmgang._learning.callables import Callables
from holmgang._learning.changes import Changes, EpisodeHook, changes_in, meant_for_us
from holmgang._learning.description import Description
from holmgang._learning.engine import Engine
from holmgang._learning.lineage import Lineage
from holmgang._learning.observations import Observations, Rows
from holmgang._learning.seating import ALL_LEARN, EveryTeam, Player, Seating
from holmgang._learning.seeds import Stream

GIVEN_ELSEWHERE = {
    "seed": "give the seed to reset()",
    "rules": "give each rule by its name",
    **dict.fromkeys(("opponent", "opponents"), "give the players as in teams=[None, 'NAME']"),
    "task": "give a task's name in place of the game's",
    "threads": "one match uses one thread, so only vector_env and sb3_env take threads",
    **dict.fromkeys(
        ("map_size", "size", "density"), "give a map's parameters as in settings={'map.size': 120}"
    ),
}


class Batch(Description):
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
        discrete_actions: bool | Sequence[Combination] = False,
        action_mask: bool = False,
        entities: bool = False,
        results: bool = True,
        on_episode_start: EpisodeHook | None = None,
        **keywords: object,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"render_mode must be 'rgb_array' or None, not {render_mode!r}")
        if on_episode_start is not None and not callable(on_episode_start):
            raise TypeError("on_episode_start must be a function of a match's index and its last result")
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
        hints = dict.fromkeys(OPTIONS) | GIVEN_ELSEWHERE
        self._engine = Engine({"match": request, "map_pool": map_pool, "hints": hints, **sizes}, maps)
        self._describe(self._engine.native.facts(), discrete_actions, action_mask, entities)

        self.game = game
        self.num_matches = num_matches
        self.max_cycles = max_cycles
        self.render_mode: str | None = render_mode
        self.on_episode_start = on_episode_start
        """Called as each episode is about to start. It may return options, as for `reset`."""
        self._gives_results = results

        seating = Seating(self._engine.native, game, self._facts, teams, seats or {})
        self._seatings = [seating] * num_matches
        self._next_seatings = [seating] * num_matches
        self._callables = Callables(num_matches, self._facts["seats"], self._observation_form, self._actions)
        self._index_rows()
        self._streams = [Stream()] * num_matches
        self._lineage = Lineage()
        self._results: dict[int, dict[str, Any]] = {}  # By match, of episodes that have ended.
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

    def assign(
        self,
        teams: Sequence[Player] | None = None,
        seats: Mapping[int, Player] | None = None,
        *,
        settings: Settings | None = None,
        matches: Iterable[int] | None = None,
    ) -> None:
        """Changes the players or settings of these matches, or all, from the next episode of each.

        None changes nothing. `settings` are rules, rewards and map parameters, laid over earlier ones.
        """
        chosen = [self._checked_match(m) for m in (range(self.num_matches) if matches is None else matches)]
        for match, seating in zip(
            chosen, self._seatings_for(chosen, Changes(teams, seats, settings)), strict=True
        ):
            self._next_seatings[match] = seating

    def match(self, index: int = 0) -> Match:
        """A copy of a match as it stands, with its seed, map and result.

        Agents' processes stay behind, so a copy that needs them can be read but not stepped.
        """
        self._require_reset()
        return Match._holding(self._engine.native.match(self._checked_match(index)))

    def _close(self) -> None:
        """Ends the threads and the agents' processes, and the episodes that need those."""
        self._ended[self._engine.native.close()] = True

    def _seatings_for(self, matches: Sequence[int], changes: Changes | None) -> list[Seating]:
        olds = [self._next_seatings[match] for match in matches]
        changed = {old: self._changed(old, changes) for old in dict.fromkeys(olds)}
        return [changed[old] for old in olds]

    def _changed(self, old: Seating, changes: Changes | None) -> Seating:
        if changes is None:
            return old
        for key in changes.settings or {}:
            if key in self._facts["map_parameters"] and key not in self._setting_names():
                raise InputError(f"{key!r} is a parameter of the map; give it as 'map.{key}'")
        settings = {
            one["key"]: one for one in (*old.changes, *setting_list(changes.settings or {}, "settings"))
        }
        new = Seating(
            self._engine.native,
            self.game,
            self._facts,
            old.teams if changes.teams is None else _listed(changes.teams),
            old.seats if changes.seats is None else changes.seats,
            list(settings.values()),
        )
        self._check_learners(new)
        return new

    def _setting_names(self) -> list[str]:
        return [*self._seatings[0].config["rules"], *self._facts["options"]]

    def _changes_at_reset(self, options: Mapping[str, Any] | None) -> Changes | None:
        if isinstance(options, Mapping):
            names = [*self._setting_names(), *self._facts["map_parameters"], *OPTIONS, *GIVEN_ELSEWHERE]
            options = meant_for_us(options, names)
        return changes_in(options, OPTIONS)

    def _check_learners(self, seating: Seating) -> None:
        wanted, given = len(self._seatings[0].learners), len(seating.learners)
        if given != wanted:
            raise InputError(f"the number of learners in a match must stay {wanted}, not become {given}")

    def _checked_match(self, index: int) -> int:
        if not 0 <= operator.index(index) < self.num_matches:
            raise IndexError(f"there is no match {index}; the matches are 0 to {self.num_matches - 1}")
        return operator.index(index)

    def _pace(self) -> float:
        """Steps in a second of the game."""
        layout = self._seatings[0].config["layout"]
        return float(layout["ticks_per_second"] / layout["ticks_per_turn"] / self._facts["turns_per_step"])

    def _index_rows(self) -> None:
        """Finds the engine's rows for the learners and for each callable."""
        width = self._facts["seats"]
        rows = [match * width + seat for match, one in enumerate(self._seatings) for seat in one.learners]
        self._rows: NDArray[np.intp] = np.array(rows)
        self._callables.seat(self._seatings)

    def _reset(
        self,
        seed: int | Sequence[int | None] | None,
        options: Mapping[str, Any] | None,
        matches: Sequence[int],
    ) -> None:
        if isinstance(seed, Sequence) and len(seed) != self.num_matches:
            raise InputError(f"give one seed, or one for each of the {self.num_matches} matches")
        streams = [
            self._streams[match].after_reset(
                *((seed[match], 0) if isinstance(seed, Sequence) else (seed, match)),
                self._lineage,
                abandons=not self._ended[match],
            )
            for match in matches
        ]
        self._start(matches, streams, self._changes_at_reset(options))

    def _restart_ended(self) -> None:
        if matches := self._ended.nonzero()[0].tolist():
            self._start(matches, [self._streams[match] for match in matches])

    def _start(
        self, matches: Sequence[int], streams: Sequence[Stream], changes: Changes | None = None
    ) -> None:
        """If it raises, the changes are not kept."""
        answers = [self._ask_hook(match) for match in matches]  # First, since the hook may call `assign`.
        seatings = list(map(self._changed, self._seatings_for(matches, changes), answers))
        orders = list(zip(matches, streams, seatings, strict=True))
        starts = []
        for number, (match, stream, seating) in enumerate(orders, self._episodes):
            seed, place = stream.draw(self._facts["maps"])
            config = {**seating.config, "seed": seed}
            starts.append({"match": match, "changes": seating.changes, "config": config, "map": place})
            if self._replay_dir is not None and number % self._replay_every == 0:
                starts[-1]["replay"] = os.path.join(self._replay_dir, f"{number:06}-{seed}.hreplay")
            if seating.has_programs:
                self._started[match] = False  # Its old episode is gone, even if the new one cannot start.
        self._engine.native.start(starts)

        self._episodes += len(matches)
        self._lineage.played()
        reseated = any(self._seatings[match] is not seating for match, _, seating in orders)
        for match, stream, seating in orders:
            self._streams[match] = stream.advanced()
            self._seatings[match] = self._next_seatings[match] = seating
            self._cycles[match], self._started[match], self._ended[match] = 0, True, False
            self._results.pop(match, None)
        if reseated:
            self._index_rows()

    def _ask_hook(self, match: int) -> Changes | None:
        if self.on_episode_start is None:
            return None
        result = self._result(match) if self._ended[match] and self._started[match] else None
        return changes_in(self.on_episode_start(match, result), OPTIONS)

    def _require_reset(self) -> None:
        if not self._started.all():
            raise ResetNeeded("no episode has started; call reset() first")

    def _step(self, actions: ArrayLike, *, autoreset: bool = False) -> tuple[Flags, Flags]:
        """Takes checked actions, and says which matches terminated and which were truncated.

        With `autoreset`, a match that had ended starts anew instead of taking a step.
        """
        self._require_reset()
        if not autoreset and self._ended.any():
            raise ResetNeeded("an episode has ended; call reset() first")
        engine = self._engine
        choices = np.zeros((len(engine.rewards), len(self._actions.sizes)), np.intc)
        choices[self._rows] = self._actions.choices(actions, engine.masks, self._rows)
        self._callables.choose(engine, self._cycles, choices)
        self._lineage.played()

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
        observations = self._observation_form.of(self._engine.observations.take(self._rows, axis=0))
        if not self._masks_in_observations:
            return observations
        return {"observation": observations, "action_mask": self._actions.for_sampling(self._masks())}

    def _masks(self) -> Flags:
        self._require_reset()
        return self._actions.masks(self._engine.masks.take(self._rows, axis=0))

    def _rewards(self) -> NDArray[np.float64]:
        return self._engine.rewards.take(self._rows, axis=0)

    def _infos(self) -> dict[str, NDArray[Any]]:
        return {
            "alive": self._engine.active.take(self._rows, axis=0),
            "outcome": self._engine.outcomes.take(self._rows, axis=0),
            "action_masks": self._actions.masks(self._engine.masks.take(self._rows, axis=0)),
        }

    def _infos_by_row(self) -> list[dict[str, Any]]:
        """For a batch of one match."""
        columns = {key: rows.tolist() if rows.ndim == 1 else rows for key, rows in self._infos().items()}
        infos = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        if self._ended[0]:
            for row, ending in self._endings().items():
                infos[row] |= ending
        return infos

    def _endings(self) -> dict[int, dict[str, Any]]:
        """By row, what the infos gain where an episode has ended."""
        endings: dict[int, dict[str, Any]] = {}
        for match in np.flatnonzero(self._ended).tolist() if self._gives_results else ():
            result, learners = self._result(match), self._seatings[match].learners
            stats = {
                player["seat"]: player["stats"] for team in result["teams"] for player in team["players"]
            }
            for row, seat in enumerate(learners, match * len(learners)):
                endings[row] = {"result": result, "stats": stats[seat]}
        return endings

    def _result(self, match: int) -> dict[str, Any]:
        if match not in self._results:
            self._results[match] = self._engine.native.result(match)
        return self._results[match]

    def _states(self) -> Rows:
        self._require_reset()
        rows = bytearray().join(map(self._engine.native.state, range(self.num_matches)))
        return np.frombuffer(rows, np.float32).reshape(self.num_matches, -1)

    def _picture(self, match: int) -> NDArray[np.uint8]:
        self._require_reset()
        pixels = np.frombuffer(self._engine.native.picture(match), np.uint8)
        return pixels.reshape(_native.PICTURE_SIDE, _native.PICTURE_SIDE, 3).copy()


OPTIONS = tuple(Batch.__init__.__kwdefaults__ or ())


def _positive(name: str, number: int) -> int:
    if operator.index(number) < 1:
        raise InputError(f"{name} must be at least 1, not {number}")
    return operator.index(number)


def _listed(teams: Sequence[Player]) -> Sequence[Player]:
    if isinstance(teams, str) or not isinstance(teams, Sequence):
        raise TypeError("teams must be a list, with a player for each team")
    return teams
