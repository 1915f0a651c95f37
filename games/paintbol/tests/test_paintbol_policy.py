"""The policies that are shipped."""

import pytest
from conftest import ROOT
from environments import small_map
from sdk_support import NO_FAULTS

import holmgang as hg

SHIPPED = ROOT / "examples/learning/paintbol.npz"


def test_the_shipped_policy_still_plays_well(holmgang):
    """If a change of PaintBol's encoding or rules fails this, train it anew as docs/training.md says."""
    small_map("paintbol").save(holmgang.folder / "m.hmap")
    flags = "--map=m.hmap", "--seed=1", "--set=team_size=2", "--set=lives=10"
    result = holmgang.json("match", "paintbol", SHIPPED, "random", *flags)
    assert (result["winner"], result["end"]) == (0, "elimination")
    assert all(player["faults"] == NO_FAULTS for player in result["teams"][0]["players"])


def shipped_for(task):
    return SHIPPED.with_name(f"{task}.npz")


def scores(task, agent, opponent):
    result = hg.play(f"paintbol/{task}", [agent, opponent], seed=1)
    assert all(player["faults"] == NO_FAULTS for player in result["teams"][0]["players"])
    return [team["score"] for team in result["teams"]]


@pytest.mark.parametrize(("task", "opponent"), [("deathmatch-5v5-v1", "basic"), ("zones-5v5-v1", "random")])
def test_a_shipped_team_fits_its_task_and_beats_a_weak_bot(task, opponent):
    hg.vector_env(f"paintbol/{task}", 1, teams=[None, hg.Policy.load(shipped_for(task))])
    own, other = scores(task, shipped_for(task), opponent)
    assert own > other


def test_the_team_that_learned_a_language_needs_it():
    team = shipped_for("orders-3v3-v1")
    talking, muted = (scores("orders-3v3-v1", agent, "sergeant")[0] for agent in (team, f"{team}:mute=true"))
    assert talking > 1.5 * muted
