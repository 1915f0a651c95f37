"""Environments that are made from the name of a task."""

import pickle

import gymnasium
import pytest

import holmgang as hg
from holmgang import _native

DUEL = "paintbol/duel-v1"


def started(env, seed=1):
    env.reset(seed=seed)
    return env.unwrapped.match()


@pytest.mark.parametrize(
    "make",
    [
        hg.parallel_env,
        hg.env,
        lambda name, **options: hg.vector_env(name, 2, **options),
        lambda name, **options: gymnasium.make(name, **options).unwrapped,
        lambda name, **options: gymnasium.make_vec(name, 2, **options),
    ],
)
def test_every_kind_of_environment_takes_a_task(make):
    task = _native.task(DUEL)
    env = make(DUEL, num_maps=1)
    match = started(env)
    assert env.task == DUEL
    assert task["rules"].items() <= match.config["rules"].items()
    assert task["encoder"].items() <= env.unwrapped.encoder_options.items()
    assert [seat["name"] for seat in match.config["seats"]] == ["learner", task["opponents"][0]]
    assert match.map.size[0] == task["map"]["size"]


def test_a_game_is_no_task():
    assert hg.parallel_env("paintbol").task is None
    assert hg.env("paintbol").task is None


def test_options_are_laid_over_those_of_the_task():
    teams = [None, "random"]
    env = hg.vector_env(DUEL, 1, teams=teams, time_limit=7, settings={"map.size": 100}, reward_win=3)
    match = started(env)
    assert (match.config["rules"]["time_limit"], match.config["rules"]["team_size"]) == (7, 1)
    assert match.config["seats"][1]["agent"] == "random"
    assert match.map.size == (100, 100)
    assert env.encoder_options["reward_win"] == 3
    assert pickle.loads(pickle.dumps(env)).task == DUEL


def test_a_map_replaces_the_maps_of_the_task():
    own = hg.Map.generate("island", seed=7, size=140)
    assert started(hg.parallel_env(DUEL, map=own)).map.hash == own.hash


def test_gymnasium_gives_the_learner_teammates():
    match = started(gymnasium.make(DUEL, team_size=2, num_maps=1))
    assert [seat["name"] for seat in match.config["seats"]].count("learner") == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("paintbol/dual-v1", "did you mean 'duel-v1'"),
        ("paintbol/duel", "needs a version; its versions are: duel-v1"),
        ("paintbol/duel-v99", "has no such version; its versions are: duel-v1"),
        ("duel-v1", "did you mean 'paintbol/duel-v1'"),
        ("paintball/duel-v1", "did you mean 'paintbol'"),
    ],
)
def test_a_wrong_name_gets_the_right_one(name, message):
    with pytest.raises(hg.InputError, match=message):
        hg.parallel_env(name)
