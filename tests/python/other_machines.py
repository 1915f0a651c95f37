"""What a build for another machine must do to the same bits as this one."""

import pytest
from building import run_json
from conftest import PROGRAM

# By game and mode: the agents, and settings that keep the match short.
MATCHES = {
    ("paintbol", "deathmatch"): "tactician heuristic --set time_limit=90 --set map.size=150",
    ("paintbol", "zones"): "commander sergeant --set time_limit=90 --set map.size=150",
    ("paintbol", "flag"): "commander recruit --set time_limit=90 --set map.size=150",
    ("paintbol", "orders"): "commander commander --set time_limit=90 --set map.size=150",
    ("steal-tower", None): "markov greedy:class=thief casual",
    ("tanks", "assault"): "ace mixed --set time_limit=60",
    ("tanks", "duel"): "advanced casual --set time_limit=60 --set team_size=2",
}

in_every_mode = pytest.mark.parametrize(("game", "mode"), MATCHES)
of_every_generator = pytest.mark.parametrize("generator", ["island", "field", "perlin", "diamond-square"])


def every_mode():
    found = set()
    for game in (entry["name"] for entry in run_json(PROGRAM, "list")["games"]):
        choices = {rule["name"]: rule.get("choices") for rule in run_json(PROGRAM, "describe", game)["rules"]}
        found |= {(game, mode) for mode in choices.get("mode", [None])}
    return found


def check_match(here, there, game, mode):
    """`here` and `there` run a command in the same folder, and give its JSON."""
    match = [
        "match",
        game,
        *MATCHES[game, mode].split(),
        "--seed=11",
        *([f"--set=mode={mode}"] if mode else []),
    ]
    expected = here(*match, "--replay=here.hreplay")["hash"]
    assert there(*match, "--replay=there.hreplay")["hash"] == expected
    assert there("replay", "verify", "here.hreplay")["hash"] == expected
    assert here("replay", "verify", "there.hreplay")["hash"] == expected


def check_map(here, there, *making):
    here("map", *making, "-o", "here.hmap")
    there("map", *making, "-o", "there.hmap")
    assert here("map", "info", "there.hmap")["hash"] == there("map", "info", "here.hmap")["hash"]
