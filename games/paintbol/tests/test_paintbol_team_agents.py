"""The team modes from Python agents, the starters and the learning environments."""

import pytest
from conftest import ROOT
from sdk_support import NO_FAULTS, languages, play, write_bot

import holmgang as hg

FIELD = "--map=field", "--set=map.size=100", "--set=map.density=0", "--set=team_size=2", "--seed=1"


def test_the_new_items_arrive_as_they_were_built(holmgang):
    write_bot(
        holmgang,
        """
        def act(self, me):
            banner = SiteState(2, "red", taker=None, progress=0, worth=1, denied=False, age=3)
            items = [Order(me.team, 5), banner, SeenFlag("red", Vec3(1, 2, 3))]
            if me.captain and me.turn == 0:
                print(len(me.sites), me.bases[me.team_index].team, len(me.targets), me.shielded, me.can_deny)
                me.communicate(30, items)
                me.deny(me.sites[4])
            elif me.captain and me.turn == 2:
                (echo,) = me.messages
                print(echo.items == items, echo.speaker, echo.from_captain, me.can_deny)
            elif me.turn == 1 and not me.captain and me.messages[0].from_captain:
                me.communicate(30, me.messages[0].items)
                me.take_command()
        """,
    )
    flags = "--set=mode=orders", "--set=map.size=100", "--set=team_size=2"
    assert play(holmgang, *flags, against="trick-camper").lines == [
        "6 blue 2 True True",
        "True 1 False False",
    ]


@languages
@pytest.mark.parametrize("mode", ["zones", "flag", "orders"])
def test_the_starter_scores(holmgang, language, mode):
    holmgang("new", "paintbol", language, "mine")
    rules = f"--set=mode={mode}", "--set=time_limit=40", "--set=sight_range=5", "--set=carrier_speed=4"
    team = holmgang.json("match", "paintbol", "mine", "trick-camper", *FIELD, *rules)["teams"][0]
    assert team["score"] >= 10
    assert [player["faults"] for player in team["players"]] == [NO_FAULTS] * 2


def test_a_learner_sees_objectives_by_default_and_a_policy_from_before_them_plays_on(holmgang):
    shipped = ROOT / "examples/learning/paintbol.npz"
    options = {"map": hg.Map.generate("field", seed=1, size=100), "team_size": 2}
    assert hg.vector_env("paintbol", 1, **options).encoder_options["objectives"] is False
    env = hg.vector_env("paintbol", 1, mode="orders", **options)
    assert "site_talk[5].by_captain" in env.observation_names
    assert "site[5].red_target" in env.state_names

    options |= {"mode": "orders", "teams": [None, hg.Policy.load(shipped)]}
    with pytest.raises(hg.InputError, match="make the environment with objectives=False"):
        hg.vector_env("paintbol", 1, **options)
    hg.vector_env("paintbol", 1, objectives=False, **options).reset(seed=1)
    result = holmgang.json(
        "match", "paintbol", shipped, "trick-camper", *FIELD, "--set=mode=flag", "--set=time_limit=2"
    )
    assert [player["faults"] for player in result["teams"][0]["players"]] == [NO_FAULTS] * 2


def test_describe_shows_the_defaults_of_a_mode(holmgang) -> None:
    assert "talk_range=100" in holmgang("describe", "paintbol").stdout
    assert "talk_range=200" in holmgang("describe", "paintbol", "--set", "mode=orders").stdout
