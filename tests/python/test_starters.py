"""What `holmgang new` writes in Python and JavaScript."""

import shutil

import pytest
from building import faults_in
from conftest import ROOT, Holmgang
from sdk_support import DUEL, NO_FAULTS, play, wins_and_faults

needs_node = pytest.mark.skipif(shutil.which("node") is None, reason="there is no node")
languages = pytest.mark.parametrize("language", ["python", pytest.param("js", marks=needs_node)])


@languages
def test_the_paintbol_starter_beats_random(holmgang: Holmgang, language: str) -> None:
    holmgang("new", "paintbol", language, "mine")
    assert wins_and_faults(holmgang, "mine", "random", 1) == (True, [NO_FAULTS] * 5)
    assert "No faults" in holmgang("check", "paintbol", "mine:min_chance=0.8", *DUEL).stdout


@languages
@pytest.mark.parametrize("kind", ["builder", "thief", "strongman"])
def test_the_steal_tower_starter_finishes_a_tower(holmgang: Holmgang, language: str, kind: str) -> None:
    holmgang("new", "steal-tower", language, "mine")
    played = play(holmgang, agent=f"mine:class={kind}", against="markov:idle_time=60", game="steal-tower")
    assert played.lines == []
    assert played.result["winner"] == 0
    assert played.result["end"] != "time_limit"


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


@languages
@pytest.mark.parametrize("game", ["paintbol", "steal-tower", "tanks"])
def test_the_starter_for_any_game_plays_and_logs(holmgang: Holmgang, language: str, game: str) -> None:
    played = play(holmgang, "--set", "time_limit=1", agent=str(ROOT / "starters/any" / language), game=game)
    assert any("position" in line for line in played.lines)
    assert played.records("frame")[-1]["agent_states"][0] == "idle"


@needs_node
@pytest.mark.parametrize("kind", ["module", "commonjs"])
@pytest.mark.parametrize("starter", ["any", "paintbol", "steal-tower", "tanks"])
def test_javascript_runs_under_either_kind_of_package(holmgang: Holmgang, starter: str, kind: str) -> None:
    holmgang.write("package.json", f'{{"type": "{kind}"}}')
    shutil.copy(
        ROOT / ("starters/any" if starter == "any" else f"games/{starter}/starters") / "js/bot.js",
        holmgang.folder,
    )
    game = starter.replace("any", "paintbol")
    assert play(holmgang, "--set", "time_limit=1", agent="bot.js", game=game).faults == NO_FAULTS


@needs_node
def test_a_javascript_parameter_takes_the_type_of_its_default(holmgang: Holmgang) -> None:
    script = (ROOT / "starters/any/js/bot.js").read_text()
    script = script.replace("parameters = {}", 'parameters = { tag: "a", rate: 1 }')
    holmgang.write("bot.js", script.replace("start.rules, start.map, observation", "parameters"))
    played = play(holmgang, "--set", "time_limit=1", agent="bot.js:tag=1.10,rate=2.50")
    assert played.lines == ["{ tag: '1.10', rate: 2.5 }"]
    for wrong, error in (("rate=fast", "must be of type number"), ("tga=1", "no parameter 'tga'")):
        assert error in holmgang("match", "paintbol", f"bot.js:{wrong}", "random", *DUEL, status=2).stderr
