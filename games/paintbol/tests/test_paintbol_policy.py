"""The policy that is shipped."""

from conftest import ROOT
from environments import small_map
from sdk_support import NO_FAULTS

SHIPPED = ROOT / "examples/learning/paintbol.npz"


def test_the_shipped_policy_still_plays_well(holmgang):
    """If a change of PaintBol's encoding or rules fails this, train it anew as docs/learning.md says."""
    small_map("paintbol").save(holmgang.folder / "m.hmap")
    flags = "--map=m.hmap", "--seed=1", "--set=team_size=2", "--set=lives=10"
    result = holmgang.json("match", "paintbol", SHIPPED, "random", *flags)
    assert (result["winner"], result["end"]) == (0, "elimination")
    assert all(player["faults"] == NO_FAULTS for player in result["teams"][0]["players"])
