"""What `holmgang new` writes for this game."""

import pytest
from conftest import Holmgang
from sdk_support import languages, play


@languages
@pytest.mark.parametrize("kind", ["builder", "thief", "strongman"])
def test_the_steal_tower_starter_finishes_a_tower(holmgang: Holmgang, language: str, kind: str) -> None:
    holmgang("new", "steal-tower", language, "mine")
    played = play(holmgang, agent=f"mine:class={kind}", against="markov:idle_time=60", game="steal-tower")
    assert played.lines == []
    assert played.result["winner"] == 0
    assert played.result["end"] != "time_limit"
