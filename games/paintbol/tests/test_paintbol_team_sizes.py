"""Teams of different sizes, under the rule red_team_size."""

import functools

import numpy as np
import pytest

import holmgang as hg

MODES = ["deathmatch", "zones", "flag", "orders"]


@functools.cache
def field():
    return hg.Map.generate("field", seed=1, size=100, density=0)


def rules(mode, blue, red, **more):
    return {"mode": mode, "team_size": blue, "red_team_size": red, "time_limit": 20, **more}


@pytest.mark.parametrize("sizes", [(2, 5), (4, 2)])
@pytest.mark.parametrize("mode", MODES)
def test_every_bot_plays_either_side_without_a_fault(holmgang, mode, sizes):
    bots = [agent["name"] for agent in holmgang.json("describe", "paintbol")["agents"]]
    assert "commander" in bots
    for bot in bots:
        result = hg.play("paintbol", [bot, bot], seed=1, map=field(), settings=rules(mode, *sizes))
        assert tuple(len(team["players"]) for team in result["teams"]) == sizes
        faults = [player["faults"] for team in result["teams"] for player in team["players"]]
        assert bot == "random" or not any(any(one.values()) for one in faults), bot


@pytest.mark.parametrize("sizes", [(2, 5), (5, 2)])
def test_a_red_captain_has_every_player_of_its_team_score(sizes):
    settings = rules("orders", *sizes, time_limit=60)
    teams = ["trick-camper", "commander"]
    results = [hg.play("paintbol", teams, seed=seed, map=field(), settings=settings) for seed in range(8)]
    scores = np.array([[player["score"] for player in result["teams"][1]["players"]] for result in results])
    assert scores.sum(axis=0).all()


def test_a_lone_player_takes_a_rich_zone_whatever_the_size_of_the_other_team():
    settings = rules("zones", 3, 1, zones=1, time_limit=60)
    result = hg.play("paintbol", ["trick-camper", "recruit"], seed=1, map=field(), settings=settings)
    assert result["teams"][1]["players"][0]["stats"]["zones_captured"] == 1


def test_the_same_size_plays_as_no_size_does():
    def teams(**more):
        settings = {"mode": "zones", "team_size": 3, "time_limit": 30, **more}
        return hg.play("paintbol", ["commander", "tactician"], seed=1, map=field(), settings=settings)[
            "teams"
        ]

    assert teams(red_team_size=3) == teams()


def test_unequal_teams_are_roles_and_each_must_fit_the_mode():
    def layout(*sizes, **more):
        return hg.Match("paintbol", [None, None], map=field(), settings=rules(*sizes, **more)).config[
            "layout"
        ]

    assert layout("flag", 2, 2)["symmetric"] and not layout("flag", 2, 3)["symmetric"]
    assert layout("flag", 1, 3)["team_of_seat"] == [0, 1, 1, 1]
    with pytest.raises(hg.InputError, match="needs a red_team_size of 2 or more"):
        layout("orders", 3, 1)
    with pytest.raises(hg.InputError, match="not 17; raise base_radius, or lower red_team_size"):
        layout("flag", 3, 17, base_radius=5)


def test_the_encoder_ranks_each_team_by_its_own_size_and_pays_for_the_mean_enemy():
    options = rules("zones", 2, 3, time_limit=60, reward_points=0, reward_win=0)
    env = hg.vector_env("paintbol", 1, map=field(), **options)
    observations, _ = env.reset(seed=1)
    assert observations[:, env.observation_names.index("role.rank")].tolist() == [0, 1, 0, 0.5, 1]
    actions, returns = np.zeros(env.action_space.shape, int), np.zeros(5)
    actions[:, 0] = [env.action_names["move"].index(f"site[{site}]") for site in range(5)]
    while not env.match().over:
        returns += env.step(actions)[1]
    blue, red = (team["score"] for team in env.match().result()["teams"])
    assert blue > 0 and red > 0
    assert returns == pytest.approx([-red / 3] * 2 + [-blue / 2] * 3)


def test_a_curriculum_may_grow_the_enemy_up_to_the_size_that_it_was_made_with():
    env = hg.parallel_env("paintbol", map=field(), teams=[None, "basic"], team_size=2, red_team_size=3)
    for size in (1, 3):
        env.reset(seed=1, options={"red_team_size": size})
        assert len(env.match().config["seats"]) == 2 + size and env.state() in env.state_space
