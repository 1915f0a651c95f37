"""What `holmgang new` writes in Python and JavaScript."""

import shutil

import pytest
from conftest import ROOT, Holmgang
from sdk_support import DUEL, NO_FAULTS, languages, needs_node, play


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
    game = starter.replace("any", "paintbol")
    if starter == "any":
        shutil.copy(ROOT / "starters/any/js/bot.js", holmgang.folder)
    else:
        holmgang("new", game, "js", ".")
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
