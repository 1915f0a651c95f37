"""Makes the learning environments. Import these names from `holmgang` itself."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from holmgang._extras import require
from holmgang._learning.tasks import recipe_for

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from holmgang._learning.multi_agent import AECEnv, ParallelEnv
    from holmgang._learning.sb3 import VecEnv
    from holmgang._learning.vector import VectorEnv
    from holmgang._policy import Policy


def parallel_env(game: str, **options: Any) -> ParallelEnv:
    """A PettingZoo environment in which all learners act at once. By default every seat learns.

    `game` may be a task, such as "paintbol/duel-v1". Its first team learns, and options change it.

    Options are the game's rules and its encoder's options by name, and `teams`, `seats`, `settings`, `map`,
    `map_pool`, `num_maps`, `max_cycles`, `replay_dir`, `replay_every`, `render_mode`, `clocks` and `sandbox`.
    """
    require("rl", "this environment", "pettingzoo", "gymnasium")
    from holmgang._learning.multi_agent import ParallelEnv

    game, task, options = recipe_for(game, options)
    made = ParallelEnv(game, **options)
    made.task = task
    return made


def env(game: str, **options: Any) -> AECEnv:
    """As `parallel_env`, with PettingZoo's AEC interface."""
    parallel = parallel_env(game, **options)
    from holmgang._learning.multi_agent import AECEnv

    made = AECEnv(parallel)
    made.task = parallel.task
    return made


def vector_env(
    game: str,
    num_matches: int,
    *,
    threads: int | None = None,
    autoreset_mode: AutoresetMode | str = "NextStep",
    **options: Any,
) -> VectorEnv:
    """A Gymnasium vector environment with a row for each learning seat of each match.

    Matches are stepped on `threads` threads, by default one for each core. Options are as for `parallel_env`.
    """
    require("rl", "this environment", "gymnasium")
    from holmgang._learning.vector import VectorEnv

    game, task, options = recipe_for(game, options)
    made = VectorEnv(game, num_matches, threads, autoreset_mode, **options)
    made.task = task
    return made


def sb3_env(game: str, num_matches: int, *, threads: int | None = None, **options: Any) -> VecEnv:
    """As `vector_env`, with the interface of Stable-Baselines3's VecEnv."""
    require("train", "this environment", "stable_baselines3")
    from holmgang._learning.sb3 import VecEnv

    made = VecEnv(vector_env(game, num_matches, threads=threads, autoreset_mode="SameStep", **options))
    made.task = made.env.task
    return made


def sb3_policy(model: Any, *, sampled: bool = True, notes: Mapping[str, object] | None = None) -> Policy:
    """The actor of a model that was trained on one of these environments, which then needs no PyTorch."""
    require("train", "this environment", "stable_baselines3", "sb3_contrib")
    from holmgang._learning.sb3_export import policy_of

    return policy_of(model, sampled, notes)


def _make_vec(game: str, num_envs: int, max_episode_steps: int | None = None, **options: Any) -> VectorEnv:
    """For `gymnasium.make_vec`."""
    from holmgang._learning.seating import one_among_bots

    options.setdefault("max_cycles", None if max_episode_steps == -1 else max_episode_steps)  # -1: no limit.
    game, task, options = recipe_for(game, options, one_learner=True)
    made = vector_env(game, num_envs, **one_among_bots(game, options))
    made.task = task
    return made
