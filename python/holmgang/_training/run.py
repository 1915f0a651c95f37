"""A whole training: it resumes, shows progress, keeps checkpoints and writes the policy."""

import shutil
import sys
import time
from collections.abc import Mapping
from dataclasses import astuple
from datetime import timedelta
from pathlib import Path
from typing import Any

from holmgang._training import curve
from holmgang._training.arena import Episode
from holmgang._training.checkpoints import Checkpoints
from holmgang._training.recipe import Recipe
from holmgang._training.trainer import Trainer

MILESTONES = 20
"""At each, the curve gains a point, and the policy is kept and joins the pool of opponents."""
SECONDS_BETWEEN_SAVES = 15


class Run:
    def __init__(
        self, task: Mapping[str, Any], recipe: Recipe, seed: int, threads: int, checkpoints: Checkpoints
    ) -> None:
        self._task, self._recipe, self._seed, self._checkpoints = task, recipe, seed, checkpoints
        self.folder = checkpoints.folder
        saved = self._checkpoints.load() or {}
        self.curve: list[curve.Point] = saved.get("curve", [])
        self._milestones: list[int] = saved.get("milestones", [])
        self._episodes = [Episode(*one) for one in saved.get("episodes", [])]
        self._earlier_cpu_seconds = saved.get("cpu_seconds", 0.0)
        files = (self._checkpoints.policy_file(steps).absolute() for steps in self._milestones)
        self._selves = [file for file in files if file.exists()]
        self._trainer = Trainer(task, recipe, seed, threads, self._selves, saved.get("trainer"))
        self._first_step, self.role = self.steps, self._trainer.role
        self._saved_at = self._started_at = time.monotonic()
        self._is_new = not saved

    @property
    def steps(self) -> int:
        return self._trainer.steps

    @property
    def cpu_seconds(self) -> float:
        """Of this process and of those before it."""
        return float(self._earlier_cpu_seconds + time.process_time())

    def finish(self, output: Path) -> None:
        total = self._recipe.steps
        try:
            if self._is_new:
                self._keep_earlier(output)
                self._save()
            while (before := self.steps) < total:
                self._episodes += self._trainer.learn()
                if self.steps * MILESTONES // total > before * MILESTONES // total:
                    self._pass_milestone()
                elif time.monotonic() > self._saved_at + SECONDS_BETWEEN_SAVES:
                    self._save()
                if sys.stderr.isatty():
                    print(self._progress(), end="\x1b[K\r", file=sys.stderr, flush=True)
        finally:
            self._trainer.close()
        self._write_policy(output)
        self._write_curve()

    def _keep_earlier(self, output: Path) -> None:
        if output.exists() and output.stat().st_size > 0:
            kept = shutil.copy(output, self.folder / "replaced.npz")
            print(f"{output} will be replaced, so it is copied to {kept}", file=sys.stderr)

    def _pass_milestone(self) -> None:
        file = self._checkpoints.policy_file(self.steps).absolute()
        self._write_policy(file)
        self._selves.append(file)
        self._milestones.append(self.steps)
        points = curve.points_of(self._episodes, self.steps, self.cpu_seconds)
        self.curve += points
        self._episodes = []
        self._save()
        self._write_curve()
        wins = ", ".join(f"{point['win_rate']:.0%} against {point['opponent']}" for point in points)
        print(f"{self._progress()}  {f'wins {wins}' if wins else 'no match has ended'}", file=sys.stderr)

    def _progress(self) -> str:
        total = self._recipe.steps
        speed = (self.steps - self._first_step) / (time.monotonic() - self._started_at)
        left = timedelta(seconds=round(max(0, total - self.steps) / speed))
        return (
            f"{min(1, self.steps / total):4.0%} {self.steps:>11,} steps  {speed:>7,.0f} a second  {left} left"
        )

    def _save(self) -> None:
        self._checkpoints.save(
            {
                "trainer": self._trainer.state(),
                "curve": self.curve,
                "milestones": self._milestones,
                "episodes": [astuple(episode) for episode in self._episodes],
                "cpu_seconds": self.cpu_seconds,
            }
        )
        self._saved_at = time.monotonic()

    def _write_policy(self, file: Path) -> None:
        self._trainer.policy({"task": self._task["name"], "seed": self._seed, "steps": self.steps}).save(file)

    def _write_curve(self) -> None:
        curve.write_table(self.curve, self.folder / "curve.csv")
        curve.draw(self.curve, f"{self._task['name']}, seed {self._seed}", self.folder / "curve.png")
