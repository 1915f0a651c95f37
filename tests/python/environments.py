"""For the tests of the learning environments."""

import functools
import hashlib

import numpy as np

import holmgang as hg

GAMES = {"paintbol": "PaintBol", "steal-tower": "StealTower", "tanks": "Tanks"}
RULES = {
    "paintbol": {"team_size": 2, "time_limit": 10},
    "steal-tower": {"time_limit": 10},
    "tanks": {"time_limit": 10},
}


@functools.cache
def small_map(game):
    if game == "paintbol":
        return hg.Map.generate("island", seed=7, size=100)
    return hg.Match(game, [None, None], seed=7).map


def small(game="paintbol", **options):
    """Options for short episodes on one map, whose navmesh all tests share."""
    return {"map": small_map(game), **RULES[game], **options}


def vector(matches=3, game="paintbol", **options):
    return hg.vector_env(game, matches, **small(game, **options))


def random_actions(env, random):
    return random.integers(env.single_action_space.nvec, size=env.action_space.shape)


def digest_of_play(env, steps=50):
    """Of all that a vector environment returns while fixed random actions are played, and a match's hash."""
    random, digest = np.random.default_rng(1), hashlib.sha256()
    for _ in range(steps):
        *arrays, infos = env.step(random_actions(env, random))
        for array in (*arrays, infos["action_masks"], infos["outcome"], env.state()):
            digest.update(array.tobytes())
    return digest.hexdigest(), env.match().result()["hash"]


def send_digest(env, pipe):
    pipe.send(digest_of_play(env))


def seeds_of(env):
    return [env.match(index).config["seed"] for index in range(env.num_matches)]


def last_choices(observations, masks):
    """A policy that depends on nothing but its arguments, for PaintBol's default actions."""
    return np.outer(observations.sum(axis=1) > 0, action_sizes() - 1)


@functools.cache
def action_sizes():
    return vector(1).single_action_space.nvec
