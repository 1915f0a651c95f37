"""Policies and scripts that play through the encoders, in an environment and as agents."""

import numpy as np
import pytest
from environments import hg, small
from sdk_support import NO_FAULTS


@pytest.mark.parametrize(
    ("game", "rules", "options", "bot", "team"),
    [
        ("paintbol", {"vocabulary": 2, "time_limit": 30}, {"rays": 5}, "basic", 0),
        ("steal-tower", {}, {"turns_per_step": 3}, "greedy", 1),
        ("tanks", {"mode": "duel"}, {}, "advanced", 0),
        ("tanks", {"enemies": 2, "spawn_time": 0.7}, {"turns_per_step": 4}, "ace", 1),
    ],
)
def test_a_policy_plays_the_same_match_in_an_environment_and_as_an_agent(
    holmgang, game, rules, options, bot, team
):
    def teams(learner):
        return [learner, bot] if team == 0 else [bot, learner]

    settings = small(game, **rules)
    env = hg.vector_env(game, 3, teams=teams(None), **settings, **options)
    random, parts = np.random.default_rng(1), env.single_action_space.nvec
    shapes = (16, env.single_observation_space.shape[0]), (parts.sum(), 16)
    layers = [(random.normal(size=shape) * 0.3, np.zeros(shape[0])) for shape in shapes]
    policy = hg.Policy(
        game, layers, parts, env.encoder_options, sampled=True, encoding_version=env.encoding_version
    )
    observations, _ = env.reset(seed=1)
    while not env.match(0).over:
        observations, *_ = env.step(policy(observations, env.action_masks()))
    inside = env.match(0).result()

    policy.save(holmgang.folder / "p.npz")
    settings.pop("map").save(holmgang.folder / "m.hmap")
    flags = [f"--seed={inside['seed']}", "--map=m.hmap", *(f"--set={k}={v}" for k, v in settings.items())]
    outside = holmgang.json("match", game, *teams("p.npz"), *flags)
    assert outside["hash"] == inside["hash"]
    assert all(player["faults"] == NO_FAULTS for player in outside["teams"][team]["players"])


def play_script(game, opponent, script, **options):
    """`script` takes the features by name, and gives choices by name. Returns the result and the return."""
    env = hg.vector_env(game, 1, teams=[None, opponent], **small(game, time_limit=200, **options))
    names, parts = env.observation_names, env.action_names
    (observation,), _ = env.reset(seed=1)
    total, ended = 0, False
    while not ended:
        named = script(dict(zip(names, observation, strict=True)))
        action = [choices.index(named.get(part, choices[0])) for part, choices in parts.items()]
        (observation,), (reward,), (ended,), _, _ = env.step([action])
        total += reward
    return env.match(0).result(), total


def test_steal_towers_features_and_choices_suffice_to_win():
    def gather(seen):
        return {"go": "home" if seen["me.full"] or seen["me.enough"] else "log[0]"}

    result, total = play_script("steal-tower", "markov:idle_chance=1", gather)
    assert (result["end"], result["winner"]) == ("tower", 0)
    assert total == result["teams"][0]["score"] - result["teams"][1]["score"] + 5


def test_those_of_tanks_do_too():
    def hunt(seen):
        if not (seen["foe[0].in_range"] and seen["foe[0].clear"]):
            return {"drive": "path_to_target"}
        return {"drive": "face_target", "gun": "fire" if abs(seen["foe[0].lead"]) < 0.1 else "hold"}

    result, total = play_script("tanks", "idle", hunt, mode="duel")
    assert (result["end"], result["winner"]) == ("destroyed", 0)
    assert total == pytest.approx(0.1 * result["teams"][0]["score"] + 5)


def test_an_environment_checks_the_game_version_and_options_of_a_policy():
    env = hg.vector_env("paintbol", 1, **small(noise_shortcuts=True))
    parts, inputs = env.single_action_space.nvec, len(env.observation_names)
    layers = [(np.zeros((parts.sum(), inputs)), np.zeros(parts.sum()))]
    with pytest.raises(hg.InputError, match="plays tanks, but this environment is paintbol"):
        env.assign(seats={0: hg.Policy("tanks", layers, parts, encoding_version=1)})
    now = env.encoding_version
    for version, cure in (now - 1, "train it anew"), (now + 1, "use a newer Holmgang"):
        with pytest.raises(hg.InputError, match=f"on version {version} .* has version {now}, .*; {cure}"):
            env.assign(seats={0: hg.Policy("paintbol", layers, parts, encoding_version=version)})
    for options, refusal in (
        ({"noise_shortcuts": False}, "expects noise_shortcuts=False, but here it is True"),
        ({}, "expects noise_shortcuts=False, but here it is True"),
        ({"noise_shortcuts": True, "ears": 2}, "ears"),
    ):
        with pytest.raises(hg.InputError, match=refusal):
            env.assign(seats={0: hg.Policy("paintbol", layers, parts, options, encoding_version=now)})
    same = hg.Policy(
        "paintbol", layers, parts, {"noise_shortcuts": True, "reward_win": 9}, encoding_version=now
    )
    hg.vector_env("paintbol", 1, teams=[None, same], **small(**same.options))
    with pytest.raises(hg.InputError, match="was it trained with other rules"):
        hg.vector_env("paintbol", 1, teams=[None, same], **small(vocabulary=4, **same.options))


def test_a_callable_that_returns_more_than_its_actions_is_told_so():
    def predict(observations, masks):
        return np.zeros((len(observations), 6), int), None

    env = hg.vector_env("paintbol", 1, teams=[None, predict], **small())
    env.reset(seed=1)
    with pytest.raises(hg.InputError, match="a callable's actions must be one array"):
        env.step(env.action_space.sample())
