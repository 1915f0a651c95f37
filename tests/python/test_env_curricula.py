"""What changes from one episode to the next, what the last infos tell, and what callables remember."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from environments import digest_of_play, last_choices, random_actions, small, vector

import holmgang as hg

DUPLICATES = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
POOL = {"settings": {"map.size": 60}, "team_size": 1, "num_maps": 1}


def idle(env):
    return np.zeros(env.action_space.shape, int)


def rule(env, name):
    return [env.match(index).config["rules"][name] for index in range(env.num_matches)]


def test_settings_at_a_reset_give_the_episodes_of_an_environment_made_with_them():
    changed = hg.vector_env("paintbol", 2, **POOL)
    changed.reset(options={"time_limit": 2, "settings": {"map.size": 70}})
    changed.reset(seed=1, options={"reward_win": 3, "lives": np.int64(2)})
    made = hg.vector_env(
        "paintbol", 2, **POOL | {"settings": {"map.size": 70}}, time_limit=2, reward_win=3, lives=2
    )
    made.reset(seed=1)
    assert changed.match().map.size == (70, 70)
    assert digest_of_play(changed, 10) == digest_of_play(made, 10)


def test_every_kind_of_environment_applies_them():
    single = gymnasium.make("holmgang/PaintBol-v0", **small())
    for env in (single, hg.env("paintbol", **small()), hg.parallel_env("paintbol", **small())):
        env.reset(seed=1, options={"lives": 2, "options": 1, 7: "a wrapper's"})
        assert rule(env.unwrapped, "lives") == [2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vocabulary": 3}, "vocabulary=3 would change the observation space"),
        ({"mode": "zones"}, "would change the observation space"),
        ({"noise_shortcuts": True}, "change the encoder's noise_shortcuts"),
        ({"team_size": 2}, "need 4 seats, but the environment has 2"),
        ({"lives": -1}, "lives"),
        ({"time_limt": 5}, "did you mean 'time_limit'"),
        ({"settings": {"unheard_of": 1}}, "unheard_of"),
        ({"map.sise": 70}, "did you mean 'size'"),
        ({"peak": 5}, "give it as 'map.peak'"),
        ({"map_size": 70}, "map.size"),
        ({"rules": {"lives": 1}}, "each rule by its name"),
        ({"map_pool": "test"}, "map_pool cannot change with an episode"),
    ],
)
def test_what_cannot_be_applied_is_refused_and_nothing_changes(options, message):
    env = hg.vector_env("paintbol", 1, **POOL)
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    with pytest.raises(hg.InputError, match=message):
        env.reset(seed=2, options={"grenades": 1, **options})
    assert np.array_equal(env.reset()[0], twin.reset()[0])
    assert env.match().config == twin.match().config


def test_a_map_that_is_made_already_takes_no_parameters_and_a_state_does_not_grow():
    with pytest.raises(hg.InputError, match="made already"):
        vector(1).reset(options={"map.size": 80})
    with pytest.raises(hg.InputError, match="logs=9 would outgrow the state space"):
        vector(1, "steal-tower").reset(options={"logs": 9})


def test_the_other_team_may_shrink_and_leaves_zeros_in_the_state(tmp_path, holmgang):
    options = {"teams": [None, "beginner"], "seats": {1: lambda seen, masks: np.ones((len(seen), 4))}}
    env = vector(1, "tanks", max_cycles=5, replay_dir=tmp_path / "replays", **options)
    made = vector(1, "tanks", enemies=2, **options)
    env.reset(seed=1, options={"enemies": 2})
    made.reset(seed=1)
    for _ in range(5):
        assert np.array_equal(env.step(idle(env) + 1)[0], made.step(idle(made) + 1)[0])
    state = dict(zip(env.state_names, env.state()[0], strict=True))
    assert [state.pop(name) for name in made.state_names] == made.state()[0].tolist()
    assert state and not any(state.values())
    [file] = (tmp_path / "replays").iterdir()
    assert hg.Replay(file).result() == made.match().result()
    with pytest.raises(hg.InputError, match="learners in a match must stay 2, not become 1"):
        vector(1, teams=[None, "basic"]).reset(options={"team_size": 1})


@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
def test_the_hook_chooses_for_the_very_episode_that_starts(mode):
    calls = []

    def choose(match, result):
        calls.append((match, result and result["seed"]))
        return {"teams": [None, "random" if result else "basic"], "lives": len(calls)} if match else None

    env = vector(2, teams=[None, "heuristic"], max_cycles=1, autoreset_mode=mode, on_episode_start=choose)
    env.reset(seed=1)
    first = [env.match(index).config for index in range(2)]
    assert [config["seats"][2]["agent"] for config in first] == ["heuristic", "basic"]
    for _ in range(1 if mode == "SameStep" else 2):
        env.step(idle(env))
    assert calls == [(0, None), (1, None), (0, first[0]["seed"]), (1, first[1]["seed"])]
    assert rule(env, "lives") == [5, 4] and env.match(1).config["seats"][2]["agent"] == "random"

    env.on_episode_start = lambda match, result: env.assign(settings={"lives": 7}, matches=[match])
    env.reset()
    assert rule(env, "lives") == [7, 7]
    env.on_episode_start = lambda match, result: {"unheard_of": 1}
    with pytest.raises(hg.InputError, match="unheard_of"):
        env.reset()


def by_last_seed(match, result):
    seed = result["seed"] if result else match
    return {"map.size": 60 + 10 * (seed % 2), "run_speed": 4 + seed % 1000 / 1000}


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_a_curriculum_goes_on_alike_in_a_copy(duplicate):
    env = hg.vector_env("paintbol", 4, max_cycles=3, on_episode_start=by_last_seed, **POOL)
    env.reset(seed=1)
    digest_of_play(env, 5)
    assert len(set(rule(env, "run_speed"))) == 4
    assert digest_of_play(duplicate(env), 20) == digest_of_play(env, 20)


def test_only_the_last_infos_carry_the_result_and_each_seats_stats():
    env = hg.parallel_env("paintbol", **small(seats={0: "basic"}, time_limit=1))
    _, infos = env.reset(seed=1)
    throw = [
        names.index("grenade_ahead") if part == "attack" else 0 for part, names in env.action_names.items()
    ]
    while env.agents:
        assert "result" not in infos["red_0"]
        *_, infos = env.step({agent: np.multiply(throw, agent == "red_1") for agent in env.agents})
    result = env.match().result()
    assert result["end"] != "unfinished" and infos["blue_1"]["result"] == result
    stats = [infos[agent]["stats"] for agent in ("red_0", "red_1")]
    assert stats == [player["stats"] for player in result["teams"][1]["players"]] and stats[0] != stats[1]

    plain = hg.parallel_env("paintbol", **small(max_cycles=1, results=False))
    _, first = plain.reset(seed=1)
    assert plain.step(dict.fromkeys(plain.agents, throw))[4]["red_0"].keys() == first["red_0"].keys()


@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
def test_a_vector_environment_marks_the_rows_that_have_a_result(mode):
    env = vector(2, teams=[None, "basic"], autoreset_mode=mode)
    env.assign(settings={"time_limit": 1}, matches=[1])
    env.reset(seed=1)
    seed = env.match(1).config["seed"]
    assert not {"result", "final_info"} & env.step(idle(env))[4].keys()
    infos = env.step(idle(env))[4]
    last = infos["final_info"] if mode == "SameStep" else infos
    assert last["_result"].tolist() == last["_stats"].tolist() == [False, False, True, True]
    assert last["result"][3]["seed"] == seed and last["stats"][3]["grenades_left"] == 3
    assert "result" not in env.step(idle(env))[4]


def test_gymnasiums_own_vector_environment_takes_a_win_beside_an_unfinished_match():
    def make(limit):
        options = small(
            "steal-tower", teams=[None, "greedy"], time_limit=limit, turns_per_step=50, max_cycles=3
        )
        return lambda: gymnasium.make("holmgang/StealTower-v0", **options)

    env = gymnasium.vector.SyncVectorEnv([make(30), make(600)])
    env.reset(seed=1)
    infos = [env.step(idle(env))[4] for _ in range(3)][-1]
    assert [result["winner"] for result in infos["result"]] == [1, None]


@pytest.mark.parametrize(("mode", "period"), [("SameStep", 2), ("NextStep", 3)])
def test_a_callable_that_asks_learns_each_rows_match_and_seat_and_when_it_starts(mode, period):
    calls = []

    def opponent(observations, masks, matches, *, seats, starts=None):
        calls.append((matches.tolist(), seats.tolist(), starts.tolist()))
        return last_choices(observations, masks)

    def plain(observations, masks, seats="its own"):
        assert seats == "its own"
        return last_choices(observations, masks)

    env = vector(3, teams=[None, opponent], autoreset_mode=mode)
    env.assign([None, plain], matches=[0])
    env.assign(settings={"time_limit": 1}, matches=[2])
    env.reset(seed=1)
    for step in range(5):
        env.step(idle(env))
        assert calls[step] == ([1, 1, 2, 2], [2, 3, 2, 3], [step == 0] * 2 + [step % period == 0] * 2)


def recurrent_policy(size):
    env, random = vector(1), np.random.default_rng(size)
    inputs, parts = len(env.observation_names), env.single_action_space.nvec
    shapes = [(3 * size, inputs), (3 * size, size), 3 * size, 3 * size]
    gru = hg.GRU(*(random.normal(0, 0.3, shape) for shape in shapes))
    layers = [gru, (random.normal(size=(parts.sum(), size)), np.zeros(parts.sum()))]
    return hg.Policy("paintbol", layers, parts, env.encoder_options, encoding_version=env.encoding_version)


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_a_recurrent_policy_remembers_each_seats_episode_also_in_a_copy(duplicate):
    policy, random = recurrent_policy(4), np.random.default_rng(1)
    options = {"max_cycles": 8, "autoreset_mode": "SameStep"}
    both, one = vector(2, **options), vector(2, teams=[None, policy], **options)
    one.assign(settings={"time_limit": 2}, matches=[0])
    both.assign(settings={"time_limit": 2}, matches=[0])
    observations, _ = both.reset(seed=1)
    one.reset(seed=1)
    # A wider memory arrives while the other match is under way.
    one.assign([None, recurrent_policy(6)], matches=[0])
    blue = np.array([name.startswith("blue") for name in both.agents])
    memory = np.zeros((8, 4))
    for step in range(20):
        actions, memory = policy.step(observations, both.action_masks(), memory)
        actions[blue] = random_actions(one, random)
        observations, _, terminated, truncated, _ = both.step(actions)
        memory[terminated | truncated] = 0
        one.step(actions[blue])
        assert one.match(1).result()["hash"] == both.match(1).result()["hash"]
        if step == 5:
            one = duplicate(one)
