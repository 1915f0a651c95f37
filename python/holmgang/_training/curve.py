"""The learning curve: how training episodes went, by opponent."""

import csv
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import TypedDict

from matplotlib.figure import Figure

from holmgang._training.arena import Episode


class Point(TypedDict):
    steps: int
    cpu_seconds: float
    opponent: str
    episodes: int
    win_rate: float
    reward: float


def points_of(episodes: Sequence[Episode], steps: int, cpu_seconds: float) -> list[Point]:
    points = []
    for opponent in sorted({episode.opponent for episode in episodes}):
        own = [episode for episode in episodes if episode.opponent == opponent]
        points.append(
            Point(
                steps=steps,
                cpu_seconds=round(cpu_seconds, 1),
                opponent=opponent,
                episodes=len(own),
                win_rate=round(fmean(episode.points for episode in own), 4),
                reward=round(fmean(episode.reward for episode in own), 4),
            )
        )
    return points


def write_table(curve: Sequence[Point], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(Point.__annotations__))
        writer.writeheader()
        # The apostrophe keeps a spreadsheet from taking a name for a formula.
        writer.writerows(
            {**point, "opponent": "'" * (point["opponent"][:1] in "=+-@\t\r") + point["opponent"]}
            for point in curve
        )


def draw(curve: Sequence[Point], title: str, path: Path) -> None:
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    wins, rewards = figure.subplots(1, 2)
    for opponent in sorted({point["opponent"] for point in curve}):
        own = [point for point in curve if point["opponent"] == opponent]
        millions = [point["steps"] / 1e6 for point in own]
        label = opponent.replace("$", r"\$")
        wins.plot(millions, [100 * point["win_rate"] for point in own], marker=".", label=label)
        rewards.plot(millions, [point["reward"] for point in own], marker=".")
    wins.set(ylabel="Wins in training, %", ylim=(-2, 102))
    rewards.set(ylabel="A seat's reward in an episode")
    if curve:
        wins.legend(title="Against", fontsize="small")
    else:
        wins.set_title("No match has ended yet", fontsize="medium")
    for axes in (wins, rewards):
        axes.set(xlabel="Million agent-steps", xlim=(0, None))
        axes.grid(alpha=0.3)
    figure.suptitle(title)
    figure.savefig(path)
