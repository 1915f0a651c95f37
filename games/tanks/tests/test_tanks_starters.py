"""What `holmgang new` writes for this game."""

import pytest
from building import faults_in
from conftest import Holmgang
from sdk_support import languages


@languages
def test_the_tanks_starter_beats_a_parked_tank_from_every_seat(holmgang: Holmgang, language: str) -> None:
    holmgang("new", "tanks", language, "mine")
    for winner, words in (
        (0, ["mine:reach=20", "idle", "--set=mode=duel"]),
        (0, ["mine", "idle", "--set=kills_to_win=2"]),
        (1, ["idle", "mine:level=advanced", "--set=enemies=2"]),
    ):
        result = holmgang.json("match", "tanks", *words, "--seed=1")
        assert (result["winner"], faults_in(result)) == (winner, [])
        assert result["end"] != "time_limit"
    assert "No faults" in holmgang("check", "tanks", "mine", "--set=time_limit=20", "--seed=1").stdout


@pytest.mark.slow
def test_the_tanks_starter_beats_a_parked_tank_in_both_modes(holmgang):
    holmgang("new", "tanks", "cpp", "my_tank")
    for mode in "assault", "duel":
        rules = (f"--set=mode={mode}", "--set=kills_to_win=2")
        result = holmgang.json("match", "tanks", "./my_tank", "idle", *rules, "--seed=1")
        assert (result["winner"], faults_in(result)) == (0, [])
