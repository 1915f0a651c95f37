"""The environments under Stable-Baselines3 and SuperSuit."""

import copy
import multiprocessing
import pickle

import numpy as np
import pytest
from environments import seeds_of, small, vector

import holmgang as hg


def idle(env):
    return np.zeros(env.action_space.shape, int)


@pytest.mark.train
def test_stable_baselines3():
    from sb3_contrib import MaskablePPO
    from stable_baselines3 import PPO
    from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

    env = hg.sb3_env("paintbol", 2, **small(max_cycles=1, render_mode="rgb_array"))
    twin = vector(2, max_cycles=1)
    env.seed(5)
    assert np.array_equal(env.reset(), twin.reset(seed=5)[0])
    observations, _, dones, infos = env.step(idle(twin))
    assert dones.all() and all(info["TimeLimit.truncated"] for info in infos)
    assert np.array_equal([info["terminal_observation"] for info in infos], twin.step(idle(twin))[0])
    assert infos[7]["result"] == twin.match(1).result()
    assert infos[7]["stats"] == infos[7]["result"]["teams"][1]["players"][1]["stats"]
    assert np.array_equal(observations, twin.step(idle(twin))[0])
    assert np.array_equal(env.env_method("action_masks"), twin.action_masks())
    assert env.render().ndim == 3

    env.set_attr("max_cycles", None)
    for algorithm in (PPO, MaskablePPO):
        model = algorithm("MlpPolicy", VecNormalize(VecMonitor(env)), n_steps=32, n_epochs=1, seed=1)
        model.learn(256)
        assert {episode["l"] for episode in model.ep_info_buffer} == {10 * env.metadata["render_fps"]}


@pytest.mark.train
@pytest.mark.parametrize(
    "form",
    [
        {"action_mask": True},
        {"entities": True},
        {"discrete_actions": True, "action_mask": True, "entities": True},
    ],
)
def test_stable_baselines3_trains_on_each_form_but_exports_only_the_plain_one(form):
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import VecMonitor

    env = hg.sb3_env("paintbol", 1, **small(max_cycles=3, **form))
    assert {key: rows[0] for key, rows in env.reset().items()} in env.observation_space
    model = MaskablePPO("MultiInputPolicy", VecMonitor(env), n_steps=4, batch_size=16, n_epochs=1).learn(16)
    assert [episode["l"] for episode in model.ep_info_buffer] == [3] * 4
    with pytest.raises(hg.InputError, match="cannot be exported"):
        hg.sb3_policy(model)


@pytest.mark.train
def test_set_options_reaches_each_match():
    env = hg.sb3_env("paintbol", 2, **small(teams=[None, "basic"]))
    for options, lives in [({"lives": 2}, [2, 2]), ([{}] * 2 + [{"lives": 4}] * 2, [2, 4])]:
        env.set_options(options)
        env.reset()
        assert [env.env.match(index).config["rules"]["lives"] for index in range(2)] == lives
    env.set_options([{"lives": row + 1} for row in range(4)])
    with pytest.raises(hg.InputError, match="the same options"):
        env.reset()


def seeds_through_supersuit(seed, workers, before):
    """Of two episodes in each of four copies. The seed comes `before` the wrapping, or else after it."""
    import supersuit

    env = hg.parallel_env("paintbol", **small(max_cycles=1))
    if before:
        env.reset(seed=seed)
    copies = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 4, num_cpus=workers)
    try:
        copies.reset(seed=None if before else seed)
        actions = np.zeros((copies.num_envs, *copies.action_space.shape), int)
        return [info["result"]["seed"] for _ in range(2) for info in copies.step(actions)[4][::4]]
    finally:
        copies.close()


@pytest.mark.train
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize("before", [True, False])
@pytest.mark.parametrize("workers", [0, 2])
def test_supersuits_copies_play_different_episodes_that_repeat(workers, before):
    seeds = seeds_through_supersuit(1, workers, before)
    assert len(set(seeds)) == 8
    assert seeds_through_supersuit(1, workers, before) == seeds
    assert not set(seeds_through_supersuit(100, workers, before)) & set(seeds)


def next_seed(env, seed=None):
    env.reset(seed=seed)
    return seeds_of(env)[0]


def test_only_further_pickles_that_abandon_their_episode_part_ways():
    env = hg.parallel_env("paintbol", **small(max_cycles=1))
    env.reset(seed=1)
    pickles = [pickle.dumps(env) for _ in range(3)]
    expected = next_seed(copy.deepcopy(env))
    seeds = [next_seed(pickle.loads(one)) for one in pickles]
    assert seeds[0] == expected and len(set(seeds)) == 3
    assert {next_seed(pickle.loads(one), 2) for one in pickles} == {next_seed(copy.deepcopy(env), 2)}

    stepped = pickle.loads(pickles[2])
    for one in (env, stepped):
        one.step(dict.fromkeys(one.agents, [0] * len(one.action_names)))
    checkpoints = [pickle.loads(pickle.dumps(env)) for _ in range(2)]
    assert {next_seed(one) for one in (env, stepped, *checkpoints)} == {expected}


def send_seeds_of_two_pickles(env, pipe):
    pipe.send([next_seed(pickle.loads(pickle.dumps(env))) for _ in range(2)])


@pytest.mark.slow
def test_pickles_part_ways_in_spawned_workers_too():
    env, seeds = hg.parallel_env("paintbol", **small()), []
    env.reset(seed=1)
    context = multiprocessing.get_context("spawn")
    for _ in range(2):
        ours, theirs = context.Pipe()
        child = context.Process(target=send_seeds_of_two_pickles, args=(env, theirs), daemon=True)
        child.start()
        theirs.close()
        seeds += ours.recv()
        child.join()
    assert len(set(seeds)) == 4
