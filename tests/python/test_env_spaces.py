"""The other forms of observations and actions: a single Discrete, masks within observations, and entities."""

import gymnasium
import numpy as np
import pytest
from environments import GAMES, small, vector
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

import holmgang as hg

pytestmark = pytest.mark.filterwarnings(
    "error",
    "ignore:Action space for each agent probably should be",
    "ignore:Observation numpy array is all zeros",
    "ignore:Action mask is not a NumPy array",  # A MultiDiscrete samples only under a tuple of them.
    "ignore:.*has an unconventional shape",  # Gymnasium takes a table of entities for a picture.
)
FORMS = [
    {"discrete_actions": True},
    {"action_mask": True},
    {"entities": True},
    {"discrete_actions": True, "action_mask": True},
    {"discrete_actions": True, "action_mask": True, "entities": True},
]


def in_parts(env, actions):
    """The choices that discrete actions stand for."""
    named = [env.discrete_actions[action] for action in actions]
    parts = env.action_names.items()
    return np.array([[names.index(one.get(part, names[0])) for part, names in parts] for one in named])


@pytest.mark.parametrize(
    ("game", "form"),
    [*(("paintbol", form) for form in FORMS), *((game, FORMS[-1]) for game in ("tanks", "steal-tower"))],
)
def test_each_form_passes_the_libraries_own_tests(game, form):
    options = small(game, max_cycles=4, **form)
    parallel_api_test(hg.parallel_env(game, **options), num_cycles=4)
    api_test(hg.env(game, **options), num_cycles=6)
    parallel_seed_test(lambda: hg.parallel_env(game, **options))
    seed_test(lambda: hg.env(game, **options))
    check_env(gymnasium.make(f"holmgang/{GAMES[game]}-v0", **options).unwrapped)


@pytest.mark.parametrize("form", FORMS)
def test_a_vector_environment_stays_in_its_spaces(form):
    env = vector(2, max_cycles=2, autoreset_mode="SameStep", **form)
    assert env.reset(seed=1)[0] in env.observation_space
    for _ in range(2):
        observations, *_, infos = env.step(env.action_space.sample())
        assert observations in env.observation_space
    assert all(last in env.single_observation_space for last in infos["final_obs"])


@pytest.mark.parametrize("game", GAMES)
def test_a_discrete_action_plays_as_its_choices_do_and_is_masked_if_one_of_them_is(game):
    env, plain = vector(2, game, discrete_actions=True, action_mask=True), vector(2, game)
    count, random = env.single_action_space.n, np.random.default_rng(1)
    assert env.discrete_actions[0] == {} and count < 100
    places = in_parts(env, range(count)) + np.cumsum([0, *plain.single_action_space.nvec[:-1]])
    seen, expected = env.reset(seed=1)[0], plain.reset(seed=1)[0]
    for _ in range(30):
        assert np.array_equal(seen["observation"], expected)
        masks = plain.action_masks()[:, places].all(axis=2)
        assert np.array_equal(seen["action_mask"], masks) and np.array_equal(env.action_masks(), masks)
        actions = random.integers(count, size=env.num_envs)
        offered = masks[np.arange(env.num_envs), actions]
        seen, expected = env.step(actions)[0], plain.step(in_parts(env, actions * offered))[0]
    assert env.match().result()["hash"] == plain.match().result()["hash"]


@pytest.mark.parametrize(
    ("game", "rules"), [*((game, {}) for game in GAMES), ("paintbol", {"mode": "orders", "vocabulary": 4})]
)
def test_every_choice_is_in_some_discrete_action(game, rules):
    env = hg.parallel_env(game, discrete_actions=True, **rules)
    used = {pair for action in env.discrete_actions for pair in action.items()}
    assert used == {(part, name) for part, names in env.action_names.items() for name in names[1:]}
    assert all("talk" in action for action in env.discrete_actions if action.keys() & {"symbol", "relay"})


def test_a_list_gives_discrete_actions_of_ones_own():
    listed = [
        {"move": ["left", "right"], "gait": "*"},
        {},
        {"attack": "shoot_head"},
        {"attack": "shoot_head"},
    ]
    env = vector(1, discrete_actions=listed)
    moves = [{"move": move, "gait": gait} for move in ("left", "right") for gait in ("crouch", "walk", "run")]
    assert env.discrete_actions == [{}, *moves, {"attack": "shoot_head"}]
    env.reset(seed=1)
    for actions, message in [([0, 0, 8, 0], "row 2: .* from 0 to 7, not 8"), ([[0]] * 4, "the shape")]:
        with pytest.raises(hg.InputError, match=message):
            env.step(actions)
    for wrong, message in [
        ([{"walk": "*"}], "no part 'walk'; the parts are move"),
        ([{"gait": "fly"}], "gait has no choice 'fly'"),
        ([{"gait": 1}], "gait has no choice '1'"),
        ([dict.fromkeys(env.action_names, "*") | {"relay": ["nothing", "senses"]}], "more than 10000"),
        ("all", "a list of dicts"),
        ([], "a list of dicts"),
    ]:
        with pytest.raises(hg.InputError, match=message):
            vector(1, discrete_actions=wrong)


def test_the_mask_in_an_observation_is_that_for_sampling_each_part():
    env = hg.parallel_env("paintbol", **small(action_mask=True))
    observations, infos = env.reset(seed=1)
    space, mask = env.action_space("red_1"), observations["red_1"]["action_mask"]
    assert np.array_equal(np.concatenate(mask), infos["red_1"]["action_masks"])
    assert not all(map(all, mask))
    for _ in range(20):
        assert all(part[choice] for part, choice in zip(mask, space.sample(mask), strict=True))


@pytest.mark.parametrize("game", GAMES)
def test_the_groups_cover_a_flat_observation_in_order(game):
    env = vector(1, game)
    names = []
    for group in env.observation_groups:
        slots = [f"{group.name}[{slot}]" for slot in range(group.count)] if group.count > 1 else [group.name]
        assert group.offset == len(names)
        names += [f"{slot}.{feature}" for slot in slots for feature in group.features]
        assert group.slice == slice(group.offset, len(names))
    assert names == env.observation_names


def test_entities_hold_the_flat_numbers_and_say_which_slots_are_filled():
    options = {"mode": "flag", "team_size": 3, "ally_slots": 4, "report_slots": 0, "field_of_view": 360}
    options |= {"settings": {"map.size": 150}, "num_maps": 1}
    env, flat = (hg.vector_env("paintbol", 1, entities=entities, **options) for entities in (True, False))
    seen, rows = env.reset(seed=1)[0], flat.reset(seed=1)[0]
    assert "report" not in seen and "ally_role" not in seen
    assert sum(seen[kind].size for kind in env.entity_names) == rows.size
    for feature, name in [("distance", "ally[1].distance"), ("role.shielded", "ally_role[1].shielded")]:
        own = seen["ally"][:, 1, env.entity_names["ally"].index(feature)]
        assert np.array_equal(own, rows[:, flat.observation_names.index(name)])
    assert np.array_equal(seen["ally_mask"], seen["ally"][..., env.entity_names["ally"].index("seen")])
    assert seen["ally_mask"][:, 0].any() and not seen["ally_mask"][:, 2:].any() and seen["me_mask"].all()


def test_a_callable_sees_and_acts_as_the_learners_do_but_a_policy_as_its_encoder_does():
    calls = []

    def opponent(observations, masks):
        calls.append((observations["enemy"].shape[:2], masks.shape))
        return np.ones(len(masks), int)

    plain = vector(1)
    parts, inputs = plain.single_action_space.nvec, len(plain.observation_names)
    layers = [(np.zeros((parts.sum(), inputs)), np.zeros(parts.sum()))]
    policy = hg.Policy("paintbol", layers, parts, plain.encoder_options, encoding_version=1)
    env = vector(3, teams=[None, opponent], seats={3: policy}, **FORMS[-1])
    env.reset(seed=1)
    env.step(env.action_space.sample())
    assert calls == [((3, env.encoder_options["enemy_slots"]), (3, env.single_action_space.n))]
