"""Who plays each seat of an environment's match, and under which settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from holmgang import _native
from holmgang._api.arguments import Agent, match_request, setting_list
from holmgang._policy import Policy

BatchedPolicy: TypeAlias = Callable[..., ArrayLike]
"""From rows of observations and masks to actions. It may also ask for `matches`, `seats` and `starts`."""
Player: TypeAlias = Agent | BatchedPolicy
"""An agent as on the command line, a callable, or a learner: None or its seat options."""


@dataclass(frozen=True)
class EveryTeam:
    """Stands for a list with this player for each of the fewest teams that the game takes."""

    player: Player


ALL_LEARN = EveryTeam(None)


def learns(player: Player) -> bool:
    return player is None or isinstance(player, Mapping)


def one_among_bots(game: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Fills in the game's usual bots, and gives the learner seat 0 unless it has another."""
    teams = options.get("teams") or EveryTeam(_native.default_opponent(game))
    players = [teams.player] if isinstance(teams, EveryTeam) else teams
    seats = dict(options.get("seats") or {})
    if not any(map(learns, [*players, *seats.values()])):
        seats.setdefault(0, None)
    return {**options, "teams": teams, "seats": seats}


def _check_player(player: Player, native: _native.Batch, game: str, encoding: Mapping[str, Any]) -> None:
    if not isinstance(player, Policy):
        return
    if player.game != game:
        raise _native.InputError(f"the policy plays {player.game}, but this environment is {game}")
    if misfit := player._misfit(encoding["version"]):
        raise _native.InputError(f"the policy {misfit}")
    options = player._options_among(encoding["options"])
    for key, value in native.encoder_options_with(setting_list(options, "the policy")).items():
        only_rewards = key.startswith("reward_") or key == "team_spirit"
        if not only_rewards and encoding["options"][key] != value:
            cure = "**policy.options" if key in player.options else f"{key}={value}"
            raise _native.InputError(
                f"the policy expects {key}={value}, but here it is {encoding['options'][key]};"
                f" make the environment with {cure}"
            )
    inputs, parts = len(encoding["observation"]), tuple(len(part["choices"]) for part in encoding["actions"])
    if (inputs, parts) != (player.inputs, player.parts):
        raise _native.InputError(
            f"the policy is for {player.inputs} numbers and the parts {player.parts}, but this environment"
            f" has {inputs} and {parts}; was it trained with other rules?"
        )


class Seating:
    """It never changes, so matches share it."""

    def __init__(
        self,
        native: _native.Batch,
        game: str,
        encoding: Mapping[str, Any],
        teams: Sequence[Player],
        seats: Mapping[int, Player],
        changes: Sequence[Mapping[str, str]] = (),
    ) -> None:
        """`changes` are laid over the environment's settings, and come from `setting_list`."""

        def agent(player: Player) -> Agent:
            return None if callable(player) else player

        if names := [seat for seat in seats if isinstance(seat, str)]:
            raise _native.InputError(f"the keys of seats are numbers from 0, not names such as {names[0]!r}")
        for player in (*teams, *seats.values()):
            _check_player(player, native, game, encoding)
        self.teams, self.seats, self.changes = list(teams), dict(seats), changes
        others = {seat: agent(player) for seat, player in seats.items()}
        self.config = native.seated(match_request(game, [*map(agent, teams)], 0, None, others), changes)
        self.has_programs = any(seat["program"] for seat in self.config["seats"])
        layout = self.config["layout"]
        team_of_seat = layout["team_of_seat"]
        self.names = [
            f"{layout['teams'][team]}_{team_of_seat[:seat].count(team)}"
            for seat, team in enumerate(team_of_seat)
        ]
        self.learners: list[int] = []
        self.policies: dict[int, BatchedPolicy] = {}
        for seat, team in enumerate(team_of_seat):
            player = seats.get(seat, teams[team])
            if callable(player):
                self.policies[seat] = player
                self.config["seats"][seat]["name"] = "policy"
            elif learns(player):
                self.learners.append(seat)
                self.config["seats"][seat]["name"] = "learner"
        if not self.learners:
            raise _native.InputError("no seat learns; put None among the teams or seats")
