"""Measures what symbols are worth to teams of paintbol/orders-3v3-v1, and draws what they mean."""

import argparse
import warnings
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import holmgang

TASK, OPPONENT = "paintbol/orders-3v3-v1", "sergeant"
TEAM_SIZE, SITES, SYMBOLS = 3, 6, 8
WATCHED_MATCHES, WATCHED_STEPS = 24, 790


def shuffled(policy: holmgang.Policy) -> holmgang.Policy:
    """It says each symbol in place of another, and listens as before."""
    cycle = np.random.default_rng(1).permutation(SYMBOLS)
    last = policy.layers[-1]
    assert not isinstance(last, holmgang.GRU)
    weights, biases = map(np.array, last)
    for array in (weights[-SYMBOLS:], biases[-SYMBOLS:]):
        array[cycle] = array[np.roll(cycle, 1)]
    return holmgang.Policy(
        policy.game,
        [*policy.layers[:-1], (weights, biases)],
        policy.parts,
        policy.options,
        encoding_version=policy.encoding_version,
        activation=policy.activation,
        sampled=policy.sampled,
    )


def score(agent: str | holmgang.Policy, matches: int) -> str:
    (pair,) = holmgang.tournament(TASK, {"team": agent, OPPONENT: OPPONENT}, matches=matches, seed=1)["pairs"]
    return f"{pair['win_rate']:.1%} ({pair['low']:.1%} to {pair['high']:.1%})"


def mixed_score(captain: str, followers: str, matches: int) -> float:
    """A match's seed picks its test map."""
    results = (holmgang.play(TASK, [followers, OPPONENT], seats={0: captain}, seed=n) for n in range(matches))
    return sum({0: 1, None: 0.5, 1: 0}[result["winner"]] for result in results) / matches


def meanings(policy: holmgang.Policy) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """By symbol: its share of all that captains said, and the share of its hearers that chose each site."""
    env = holmgang.vector_env(TASK, WATCHED_MATCHES, map_pool="test", num_maps=WATCHED_MATCHES)
    from_captain = [env.observation_names.index(f"symbol_voice[{n}].captain") for n in range(SYMBOLS)]
    to_sites = [env.action_names["move"].index(f"site[{n}]") for n in range(SITES)]
    heard, followed = np.zeros(SYMBOLS), np.zeros((SYMBOLS, SITES))
    observations, infos = env.reset(seed=1)
    for _ in range(WATCHED_STEPS):
        actions = policy(observations, infos["action_masks"])
        heard += observations[:, from_captain].sum(0)
        followed += observations[:, from_captain].T @ (actions[:, :1] == to_sites)
        observations, _, _, _, infos = env.step(actions)
    return heard / heard.sum(), followed / np.maximum(heard, 1)[:, None]


def draw(teams: list[holmgang.Policy], path: Path) -> None:
    figure = Figure(figsize=(3.2 * len(teams) + 0.8, 3.7), layout="constrained")
    for axes, team in zip(figure.subplots(1, len(teams), squeeze=False)[0], teams, strict=True):
        usage, followed = meanings(team)
        spoken = usage >= 0.01
        image = axes.imshow(100 * followed * spoken[:, None], cmap="Blues", vmin=0, vmax=100, aspect="auto")
        for symbol, site in np.argwhere((followed >= 0.1) & spoken[:, None]):
            share = followed[symbol, site]
            colour = "white" if share > 0.55 else "black"
            axes.text(site, symbol, f"{share:.0%}", ha="center", va="center", color=colour, fontsize=8)
        labels = [f"{n} ({share:.0%})" if spoken[n] else f"{n} (unused)" for n, share in enumerate(usage)]
        axes.set_yticks(range(SYMBOLS), labels)
        axes.set_xticks(range(SITES))
        axes.set(title=f"Seed {team.notes['seed']}", xlabel="The site that a follower then makes for")
    figure.supylabel("The captain's symbol (share of its talk)", fontsize="medium")
    figure.colorbar(image, ax=figure.axes, label="% of its hearers")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teams", nargs="+", help="policies from different seeds")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--picture", type=Path, default=Path("language.png"))
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", category=RuntimeWarning)  # They are about Elo ratings.

    policies = [holmgang.Policy.load(team) for team in arguments.teams]
    draw(policies, arguments.picture)
    for team, policy in zip(arguments.teams, policies, strict=True):
        print(f"{team}, against {OPPONENT}")
        for name, agent in {
            "as it is": team,
            "muted": f"{team}:mute=true",
            "shuffled": shuffled(policy),
        }.items():
            print(f"  {name:9} {score(agent, arguments.matches)}", flush=True)
    print("Each captain, with the followers of each team")
    for captain in arguments.teams:
        scores = (mixed_score(captain, followers, arguments.matches // 2) for followers in arguments.teams)
        print(" ", *(f"{one:6.1%}" for one in scores), captain, flush=True)


if __name__ == "__main__":
    main()
