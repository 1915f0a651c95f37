"""What `holmgang new` writes for this game."""

from conftest import Holmgang
from sdk_support import DUEL, NO_FAULTS, languages, wins_and_faults


@languages
def test_the_paintbol_starter_beats_random(holmgang: Holmgang, language: str) -> None:
    holmgang("new", "paintbol", language, "mine")
    assert wins_and_faults(holmgang, "mine", "random", 1) == (True, [NO_FAULTS] * 5)
    assert "No faults" in holmgang("check", "paintbol", "mine:min_chance=0.8", *DUEL).stdout
