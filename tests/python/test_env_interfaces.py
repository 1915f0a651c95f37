"""The environments as PettingZoo and Gymnasium expect them."""

import os
import sys
import time

import gymnasium
import numpy as np
import pytest
import tomllib
from building import BUILD, run
from conftest import ROOT
from environments import GAMES, random_actions, seeds_of, small, vector
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.test.state_test import test_parallel_env as check_parallel_state

import holmgang as hg

pytestmark = pytest.mark.filterwarnings(
    "error",
    "ignore:Action space for each agent probably should be",
    "ignore:Observation numpy array is all zeros",  # That of a tank that has yet to appear.
)


def idle(env):
    return np.zeros(env.action_space.shape, int)


def python(script, status=0):
    return run(
        sys.executable,
        "-c",
        script,
        status=status,
        PYTHONPATH=BUILD / "python",
    )


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests(game):
    parallel_api_test(hg.parallel_env(game, **small(game)), num_cycles=200)
    parallel_api_test(hg.parallel_env(game, **small(game)), num_cycles=5)
    api_test(hg.env(game, **small(game)), num_cycles=200)
    parallel_seed_test(lambda: hg.parallel_env(game, **small(game)))
    seed_test(lambda: hg.env(game, **small(game)), num_cycles=10)
    check_parallel_state(hg.parallel_env(game, **small(game)))


@pytest.mark.parametrize("game", GAMES)
def test_gymnasiums_own_test(game):
    check_env(gymnasium.make(f"holmgang/{GAMES[game]}-v0", **small(game)).unwrapped)


@pytest.mark.parametrize(
    "imports", ["import gymnasium\nimport holmgang\n", "import holmgang\nimport gymnasium\n"]
)
def test_the_ids_are_registered_in_either_order_of_imports(imports):
    assert (
        python(imports + "print(gymnasium.spec('holmgang/Tanks-v0').kwargs)").stdout == "{'game': 'tanks'}\n"
    )


def test_an_id_that_names_the_package_needs_no_import_and_no_hook_is_left():
    script = """import sys, gymnasium
hooks = list(sys.meta_path)
print(gymnasium.make("holmgang:holmgang/Tanks-v0").spec.id, sys.meta_path == hooks)"""
    assert python(script).stdout == "holmgang/Tanks-v0 True\n"


def test_an_id_follows_from_the_name_and_the_title():
    from holmgang._gymnasium_ids import id_of

    assert id_of("king-of-the-hill", "King of the Hill") == "holmgang/KingOfTheHill-v0"
    assert id_of("ctf_2", "Capture the Flag") == "holmgang/Ctf2-v0"


def test_a_missing_extra_is_named():
    script = "import sys; sys.modules['pettingzoo'] = None\nimport holmgang\nholmgang.env('tanks')"
    advice = python(script, status=1).stderr
    assert "needs pettingzoo" in advice
    assert "-m pip install 'gymnasium>=1.2' 'pettingzoo>=1.25'" in advice


def test_the_advice_names_what_each_extra_holds():
    from holmgang._extras import EXTRAS

    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    declared["train"][:1] = declared["rl"]
    assert declared == EXTRAS


@pytest.mark.parametrize("max_cycles", [None, 4])
def test_all_agents_stay_and_end_together(max_cycles):
    env = hg.parallel_env("paintbol", **small())
    env.max_cycles = max_cycles
    _, first_infos = env.reset(seed=1, options={"unknown": 1})
    agents = ["blue_0", "blue_1", "red_0", "red_1"]
    steps = 0
    while env.agents:
        assert env.agents == agents
        _, rewards, terminated, truncated, infos = env.step({a: env.action_space(a).sample() for a in agents})
        steps += 1
        assert first_infos["red_1"].keys() == {"alive", "outcome", "action_masks"}
        assert infos["red_1"].keys() ^ first_infos["red_1"].keys() == (
            set() if env.agents else {"result", "stats"}
        )
    assert steps == (max_cycles or 10 * env.metadata["render_fps"])
    assert all(terminated[a] is (max_cycles is None) and truncated[a] is (max_cycles == 4) for a in agents)
    assert type(rewards["blue_0"]) is float
    assert env.step({}) == ({}, {}, {}, {}, {})


def test_next_step_resets_on_the_step_after_the_end():
    env = RecordEpisodeStatistics(vector(2, max_cycles=2))
    assert env.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    env.reset(seed=1)
    first = seeds_of(env.unwrapped)
    assert not env.step(idle(env))[3].any()
    *_, truncated, infos = env.step(idle(env))
    assert truncated.all() and (infos["episode"]["l"] == 2).all() and seeds_of(env.unwrapped) == first
    observations, rewards, terminated, truncated, _ = env.step(idle(env))
    assert not (rewards.any() or terminated.any() or truncated.any())
    twin = vector(2)
    twin.reset(seed=1)
    assert np.array_equal(observations, twin.reset()[0])


def test_same_step_gives_the_final_observation_beside_the_first():
    same, later = vector(2, max_cycles=1, autoreset_mode=AutoresetMode.SAME_STEP), vector(2, max_cycles=1)
    same.reset(seed=1)
    later.reset(seed=1)
    observations, _, _, truncated, infos = same.step(idle(same))
    final, *_, final_infos = later.step(idle(later))
    assert truncated.all() and infos["_final_obs"].all()
    assert np.array_equal(np.stack(infos["final_obs"]), final)
    assert np.array_equal(infos["final_info"]["action_masks"], final_infos["action_masks"])
    assert np.array_equal(observations, later.step(idle(later))[0])


def test_without_autoreset_a_mask_picks_the_matches():
    env = vector(2, max_cycles=1, autoreset_mode="Disabled")
    env.reset(seed=1)
    final = env.step(idle(env))[0]
    with pytest.raises(ResetNeeded):
        env.step(idle(env))
    with pytest.raises(ValueError, match="all the rows of a match"):
        env.reset(options={"reset_mask": np.arange(8) < 3})
    observations, _ = env.reset(options={"reset_mask": np.arange(8) < 4})
    assert (env.match(0).time, env.match(1).time > 0) == (0, True)
    assert np.array_equal(observations[4:], final[4:]) and not np.array_equal(observations[:4], final[:4])


def test_make_vec_is_native_with_one_learner_in_each_match():
    env = gymnasium.make_vec("holmgang/PaintBol-v0", 3, **small())
    assert env.reset(seed=1)[0] in env.observation_space
    assert env.unwrapped.agents == ["blue_0"] * 3
    with pytest.raises(ValueError, match="one learner, not 2"):
        gymnasium.make("holmgang/PaintBol-v0", **small(teams=[None, "basic"]))


@pytest.mark.parametrize("game", GAMES)
def test_rows_stay_in_their_spaces_and_are_never_reused(game):
    env, random = vector(2, game), np.random.default_rng(1)
    observations, infos = env.reset(seed=1)
    kept = [(array, array.copy()) for array in (observations, infos["action_masks"], env.state())]
    for _ in range(30):
        assert env.step(random_actions(env, random))[0] in env.observation_space
        assert env.state()[1] in env.state_space
    assert all(np.array_equal(array, copy) for array, copy in kept)
    assert len(env.observation_names) == observations.shape[1]
    assert sum(map(len, env.action_names.values())) == env.action_masks().shape[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_picture_shows_each_team_where_it_stands(game):
    env = hg.parallel_env(game, **small(game, render_mode="rgb_array"))
    env.reset(seed=1)
    picture, match = env.render(), env.match()
    assert (picture.shape, picture.dtype) == ((512, 512, 3), np.uint8)
    for seat, colour in ((0, [0x35, 0x85, 0xF7]), (len(env.agents) // 2, [0xF2, 0x49, 0x3D])):
        at = match.frame()["players"][seat]["position"]
        row, column = (int(at[axis] * 512 / max(match.map.size)) for axis in "zx")
        assert picture[row, column].tolist() == colour


def test_gymnasium_derives_its_other_render_modes():
    env = gymnasium.make("holmgang/StealTower-v0", render_mode="rgb_array_list", **small("steal-tower"))
    env.reset(seed=1)
    env.step(env.action_space.sample())
    assert [frame.shape[2] for frame in env.render()] == [3, 3]


@pytest.mark.parametrize(("given", "limit"), [(3, 3), (-1, None)])
def test_make_vec_takes_a_limit_on_steps_as_make_does(given, limit):
    env = gymnasium.make_vec("holmgang/StealTower-v0", max_episode_steps=given, **small("steal-tower"))
    assert env.max_cycles == limit


@pytest.mark.parametrize(
    "make", [vector, lambda: gymnasium.make("holmgang/PaintBol-v0", **small()).unwrapped]
)
def test_an_assigned_generator_decides_the_episodes(make):
    def two_episodes(seed):
        env = make()
        env.np_random = np.random.default_rng(seed)
        return [seeds_of(env) for _ in range(2) if env.reset()]

    first, second = two_episodes(1)
    assert first != second
    assert two_episodes(1) == [first, second] != two_episodes(2)


def test_closing_a_vector_environment_ends_its_threads():
    env = vector(3, threads=3)
    before = set(os.listdir("/proc/self/task"))
    env.reset(seed=1)
    started = set(os.listdir("/proc/self/task")) - before
    assert len(started) >= 2
    env.close()
    # A thread that has been joined can stay listed for a moment.
    deadline = time.monotonic() + 10
    while started & set(os.listdir("/proc/self/task")):
        assert time.monotonic() < deadline


def test_without_teams_there_are_the_fewest_that_the_game_takes(monkeypatch):
    from holmgang import _native

    settings = [{"key": "time_limit", "value": "30"}, {"key": "team_spirit", "value": "1"}]
    assert _native.fewest_teams("steal-tower", settings) == 2
    monkeypatch.setattr(_native, "fewest_teams", lambda game, settings: 3)
    assert len(hg.parallel_env("steal-tower").possible_agents) == 3
    alone = gymnasium.make("holmgang/StealTower-v0")
    alone.reset(seed=1)
    assert len(alone.unwrapped._seatings[0].teams) == 3
