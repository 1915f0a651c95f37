"""What the environments' episodes are: their seeds, maps, players and replays, and their copies."""

import copy
import gc
import math
import multiprocessing
import os
import pickle
import signal
import threading

import numpy as np
import pytest
from environments import (
    GAMES,
    digest_of_play,
    last_choices,
    random_actions,
    seeds_of,
    send_digest,
    small,
    vector,
)
from gymnasium.error import ResetNeeded

import holmgang as hg

DUPLICATES = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
POOL = {"settings": {"map.size": 100}, "team_size": 1, "num_maps": 2}


def under_way(**options):
    env = vector(**{"threads": 2, "teams": [None, "heuristic"], "seats": {3: last_choices}, **options})
    env.reset(seed=3)
    digest_of_play(env, 7)
    return env


@pytest.mark.parametrize("game", GAMES)
def test_whole_episodes_repeat_from_a_seed_at_any_thread_count(game):
    def digest(seed, threads):
        env = vector(3, game, threads=threads)
        env.reset(seed=seed)
        first = seeds_of(env)
        played = digest_of_play(env, round(12 * env.metadata["render_fps"]))
        assert not set(first) & set(seeds_of(env))
        return played

    assert digest(1, 1) == digest(1, 2) == digest(1, 5) != digest(2, 1)


def test_a_seed_starts_a_stream_and_neighbouring_seeds_share_no_episode():
    env = vector()

    def stream(seed):
        return [one for given in (seed, None, None) if env.reset(seed=given) for one in seeds_of(env)]

    assert stream(1) == stream(1)
    assert len({*stream(1), *stream(2), *stream(2**70)}) == 27
    single = hg.parallel_env("paintbol", **small())
    single.reset(seed=2)
    env.reset(seed=[1, 2, 3])
    assert seeds_of(single) == seeds_of(env)[1:2]


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_copies_of_an_unseeded_environment_play_different_episodes(duplicate):
    env = vector(1)
    copies = [duplicate(env), duplicate(env)]
    env.reset()
    copies += [duplicate(env), env]
    assert len({seeds_of(one)[0] for one in copies if one.reset()}) == 4


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_a_duplicate_goes_on_alike_and_apart(duplicate):
    env = under_way()
    assert digest_of_play(duplicate(env)) == digest_of_play(env)

    aec = hg.env("paintbol", **small())
    aec.reset(seed=1)
    aec.step(aec.action_space("blue_0").sample())
    twin = duplicate(aec)
    for agent in aec.agent_iter():
        action = None if aec.terminations[agent] else aec.action_space(agent).sample()
        aec.step(action)
        twin.step(action)
    assert twin.unwrapped.match().result() == aec.unwrapped.match().result()


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_it_goes_on_alike_in_a_child_process(method):
    env = under_way(seats={})
    context = multiprocessing.get_context(method)
    ours, theirs = context.Pipe()
    child = context.Process(target=send_digest, args=(env, theirs), daemon=True)
    child.start()
    theirs.close()
    assert ours.recv() == digest_of_play(env)
    child.join()
    assert child.exitcode == 0


def test_bad_actions_change_nothing():
    env = under_way()
    twin = copy.deepcopy(env)
    good = np.zeros(env.action_space.shape)

    def spoiled(value):
        actions = good.copy()
        actions[-1, -1] = value
        return actions

    for actions, message in [
        (good[1:], "must have the shape"),
        (good.ravel(), "must have the shape"),
        (None, "must have the shape"),
        (good.astype(str), "whole numbers"),
        *[(spoiled(value), "row 5: the choice for") for value in (np.nan, np.inf, -1, 0.5, 2**32)],
        (np.tile(env.single_action_space.nvec, (6, 1)), "row 0: the choice for"),
    ]:
        with pytest.raises(ValueError, match=message):
            env.step(actions)
    assert digest_of_play(env) == digest_of_play(twin)


def test_pettingzoo_blames_the_agent_with_the_bad_action():
    env = hg.env("paintbol", **small())
    good = np.zeros(env.action_space("blue_0").shape, int)
    with pytest.raises(ResetNeeded):
        env.step(good)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="the action of blue_0"):
        env.step(good - 1)
    with pytest.raises(ValueError, match="exactly the keys"):
        env.unwrapped.step({"blue_0": good})
    for _ in range(4):
        env.step(good)
    assert env.unwrapped.match().time > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_cycle": 3}, "did you mean 'max_cycles'"),
        ({"seed": 1}, "give the seed to reset"),
        ({"settings": {"max_cycles": 3}}, "as a keyword of its own"),
        ({"map_size": 120}, "map.size"),
        ({"size": 120}, "map.size"),
        ({"teams": [None, "mine.npz"]}, "file or folder"),
        ({"seats": {"blue_0": "basic"}}, "numbers from 0"),
        ({"team_sprit": 1}, "did you mean 'team_spirit'"),
        ({"team_size": 0}, "team_size"),
        ({"teams": [None, "basci"]}, "did you mean 'basic'"),
        ({"teams": [None, "cmd:./gone"]}, "no program"),
        ({"teams": ["basic", "basic"]}, "no seat learns"),
        ({"seats": {10: None}}, "no seat 10"),
        ({"settings": {"map.sise": 1}}, "did you mean 'size'"),
        ({"map": []}, "empty"),
        ({"num_maps": 0}, "num_maps"),
        ({"threads": 0}, "threads"),
        ({"max_cycles": 0}, "max_cycles"),
        ({"render_mode": "human"}, "rgb_array"),
        ({"replay_dir": __file__}, "test_env_episodes"),
    ],
)
def test_bad_options_are_refused_at_once(options, message):
    with pytest.raises(hg.InputError, match=message):
        hg.vector_env("paintbol", 1, **options)


def test_a_callable_plays_its_seats_as_a_learner_would():
    both, one = vector(), vector(teams=[None, last_choices])
    observations, _ = both.reset(seed=1)
    one.reset(seed=1)
    blue = np.array([name.startswith("blue") for name in both.agents])
    random = np.random.default_rng(1)
    for _ in range(30):
        actions = last_choices(observations, both.action_masks())
        actions[blue] = random_actions(one, random)
        observations = both.step(actions)[0]
        assert np.array_equal(one.step(actions[blue])[0], observations[blue])
    assert one.match(2).result()["hash"] == both.match(2).result()["hash"]


def test_players_change_at_a_reset_or_with_a_matchs_next_episode():
    def names(env, match=0):
        return [seat["name"] for seat in env.match(match).config["seats"]]

    env = vector(2, teams=[None, "basic"], max_cycles=1)
    env.reset(seed=1, options={"teams": ["random", None]})
    assert env.agents == ["red_0", "red_1"] * 2
    env.assign([None, lambda observations, masks: np.zeros(3)], matches=[1])
    idle = np.zeros(env.action_space.shape, int)
    env.step(idle)
    assert names(env, 1) == ["random", "random", "learner", "learner"]
    env.step(idle)
    assert (names(env, 0)[0], names(env, 1)) == ("random", ["learner", "learner", "policy", "policy"])
    with pytest.raises(ValueError, match="a callable's actions must have the shape"):
        env.step(idle)
    with pytest.raises(ValueError, match="must stay 2, not become 4"):
        env.reset(options={"teams": [None, None]})

    parallel = hg.parallel_env("paintbol", **small())
    assert list(parallel.reset(options={"seats": {0: "basic", 3: last_choices}})[0]) == ["blue_1", "red_0"]


def test_pools_are_shared_by_name_and_disjoint_otherwise():
    def maps_of(env):
        env.reset(seed=1)
        return {env.match(index).map.hash for index in range(env.num_matches)}

    train = hg.vector_env("paintbol", 8, **POOL)
    assert len(maps_of(train)) == 2
    assert maps_of(hg.vector_env("paintbol", 8, **POOL)) == maps_of(train)
    assert not maps_of(hg.vector_env("paintbol", 8, map_pool="test", **POOL)) & maps_of(train)
    assert len(saved := pickle.dumps(train)) < 8 * len(pickle.dumps(train.match()))
    assert digest_of_play(pickle.loads(saved), 5) == digest_of_play(train, 5)


def test_unplayable_maps_give_way_to_others():
    # More than half of the islands of this size lack room for 100 players.
    crowded = hg.vector_env("paintbol", 8, team_size=50, num_maps=4, settings={"map.size": 60})
    crowded.reset(seed=1)
    assert len({crowded.match(index).map.hash for index in range(8)}) > 2
    hopeless = hg.vector_env("paintbol", 1, team_size=50, settings={"map.size": 50, "map.peak": 200})
    with pytest.raises(hg.InputError, match="16 maps in a row were unplayable: the map has"):
        hopeless.reset()


def test_ctrl_c_interrupts_the_making_of_maps_and_loses_nothing():
    env = hg.vector_env("paintbol", 10_000, threads=2, **{**POOL, "num_maps": 10_000})
    gc.collect()  # Python drops an interrupt that lands in the finaliser of an earlier test's garbage.
    timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        env.reset(seed=1)
    with pytest.raises(ResetNeeded):
        env.match()


@pytest.mark.parametrize("game", GAMES)
def test_replays_hold_the_episodes_and_verify(game, holmgang, tmp_path):
    env = vector(
        2, game, replay_dir=tmp_path / "replays", replay_every=2, seats={1: hg._native.default_opponent(game)}
    )
    env.reset(seed=1)
    digest_of_play(env, 5)
    env, random = copy.deepcopy(env), np.random.default_rng(1)
    while not env.match().over:
        env.step(random_actions(env, random))
    [file] = (tmp_path / "replays").iterdir()
    assert hg.Replay(file).result() == env.match().result()
    holmgang("replay", "verify", file)


@pytest.mark.parametrize("overhearing", [False, True])
def test_a_symbol_reaches_exactly_those_in_range(overhearing):
    env = hg.parallel_env(
        "paintbol", **small(team_size=8, vocabulary=3, talk_range=40, overhearing=overhearing)
    )
    env.reset(seed=1)
    parts = env.action_names
    silence = [0] * len(parts)
    shout = [{"talk": parts["talk"].index("shout"), "symbol": 1 + 2}.get(part, 0) for part in parts]
    heard = [env.observation_names.index(f"symbol[{symbol}].heard") for symbol in range(3)]
    places = [(one["position"]["x"], one["position"]["z"]) for one in env.match().frame()["players"]]
    agents = dict(zip(env.agents, places, strict=True))
    audiences = set()
    for speaker, place in agents.items():
        observations, *_ = env.step({agent: shout if agent == speaker else silence for agent in agents})
        near = {agent for agent, at in agents.items() if agent != speaker and math.dist(at, place) <= 40}
        expected = {agent for agent in near if overhearing or agent[0] == speaker[0]}
        assert {agent for agent in agents if observations[agent][heard[2]]} == expected
        assert not any(observations[agent][heard[:2]].any() for agent in agents)
        audiences.add(len(expected))
    assert len(audiences) > 1


def hunter(env):
    """Makes for the middle, and shoots whenever it may."""
    parts = env.action_names
    flat = [choice for choices in parts.values() for choice in choices]
    shot, move = parts["attack"].index("shoot_chest"), parts["move"].index("to_middle")

    def policy(observations, masks):
        actions = np.zeros((len(masks), len(parts)), int)
        actions[:, list(parts).index("move")] = move
        actions[:, list(parts).index("attack")] = shot * masks[:, flat.index("shoot_chest")]
        return actions

    return policy


def test_self_play_pays_points_and_the_win_and_team_spirit_shares_them():
    def returns(team_spirit):
        env = vector(1, time_limit=60, team_spirit=team_spirit, reward_win=100)
        policy, total = hunter(env), np.zeros(4)
        observations, infos = env.reset(seed=1)
        while not env.match().over:
            observations, rewards, _, _, infos = env.step(policy(observations, infos["action_masks"]))
            total += rewards
        return total.reshape(2, 2), infos["outcome"].reshape(2, 2), env.match().result()

    own, outcomes, result = returns(0)
    points = np.array([[one["stats"]["hit_points"] for one in team["players"]] for team in result["teams"]])
    assert points.sum(axis=1).all()
    assert outcomes[result["winner"]].tolist() == [1, 1] and outcomes.sum() == 0
    assert own == pytest.approx(points - points.mean(axis=1)[::-1, None] + 100 * outcomes)
    assert returns(1)[0] == pytest.approx(own.mean(axis=1, keepdims=True).repeat(2, axis=1))
