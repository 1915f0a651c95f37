"""Tasks on the command line, and the pins that keep a released one as it is."""

import json
import os
import sqlite3
from contextlib import closing

import pytest
from conftest import ROOT

import holmgang as hg
from holmgang import _native

DUEL = "paintbol/duel-v1"
SHORT = ("--task=duel-v1", "--set=time_limit=1")


def map_of(name, pool, **options):
    env = hg.vector_env(name, 1, map_pool=pool, num_maps=1, **options)
    env.reset(seed=0)
    return env.match().map


def rows(holmgang, sql):
    with closing(sqlite3.connect(holmgang.folder / "r.db")) as database:
        return database.execute(sql).fetchall()


def as_pinned(now, pinned):
    """Without the settings that were added since, whose defaults keep the old way."""
    if isinstance(now, dict) and isinstance(pinned, dict):
        return {key: as_pinned(now[key], pinned[key]) for key in pinned if key in now}
    if isinstance(now, list) and isinstance(pinned, list) and len(now) == len(pinned):
        return [as_pinned(*pair) for pair in zip(now, pinned, strict=True)]
    return now


@pytest.mark.parametrize("name", _native.task_names())
def test_a_released_task_never_changes(holmgang, name):
    """HOLMGANG_UPDATE_PINS=1 adds what is new. To change a task before its release, delete its pin first."""
    now = holmgang.json("describe", name)
    del now["summary"], now["training"]
    now["first_maps"] = {pool: map_of(name, pool).hash for pool in ("train", "test")}
    game, own_name = name.split("/")
    pin = ROOT / "games" / game / "tests/tasks" / f"{own_name}.json"
    if pin.exists():
        pinned = json.loads(pin.read_text())
        assert as_pinned(now, pinned) == pinned, "keep the task as it was, and add a new version"
    if os.environ.get("HOLMGANG_UPDATE_PINS"):
        pin.parent.mkdir(exist_ok=True)
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in now.items())
        pin.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    assert pin.exists() and json.loads(pin.read_text()) == now, "run this test with HOLMGANG_UPDATE_PINS=1"


def test_tasks_are_listed_and_described(holmgang):
    task = _native.task(DUEL)
    assert {"name": DUEL, "summary": task["summary"]} in holmgang.json("list", "tasks")["tasks"]
    described = holmgang.json("describe", "paintbol", "--task=duel-v1")
    assert described == holmgang.json("describe", DUEL)
    assert described["rules"] == hg.Match(DUEL, [None]).config["rules"]
    assert (len(set(described["train_maps"])), len(set(described["test_maps"]))) == (64, 100)
    assert not set(described["train_maps"]) & set(described["test_maps"])
    assert "\n  team_size=1\n" in holmgang("describe", DUEL).stdout

    env = hg.vector_env(DUEL, 1)
    encoding = holmgang.json("describe", DUEL, "--encoding")
    assert {option["name"]: option["default"] for option in encoding["options"]} == env.encoder_options
    assert sum(group["count"] * len(group["fields"]) for group in encoding["observation"]) == len(
        env.observation_names
    )


def test_the_seed_of_a_match_picks_a_test_map(holmgang):
    done = holmgang(
        "match", "paintbol", "random", f"--task={DUEL}", "--seed=700", "--replay=m.hreplay", "--json"
    )
    assert done.stderr == ""
    result = json.loads(done.stdout)
    assert [team["players"][0]["agent"] for team in result["teams"]] == [
        "random",
        *_native.task(DUEL)["opponents"],
    ]
    assert result == hg.play(DUEL, ["random"], seed=700)
    first = map_of(DUEL, "test").hash
    assert hg.Replay(holmgang.folder / "m.hreplay").map.hash == first != map_of(DUEL, "train").hash
    assert hg.Match(DUEL, [None], seed=300).map.hash == first != hg.Match(DUEL, [None], seed=301).map.hash


def test_a_tournament_goes_round_the_test_maps_with_other_luck(holmgang):
    terms = ("tournament", "paintbol", "random", "basic", *SHORT, "--set=map.size=100", "--db=r.db")
    holmgang(*terms, "--matches=2")
    result = holmgang.json(*terms, "--matches=204")
    assert (result["task"], result["played_now"]) == (DUEL, 202)
    seeds, maps = zip(
        *rows(holmgang, "SELECT seed, map_seed FROM matches WHERE id = pair ORDER BY id"), strict=True
    )
    assert (len(set(seeds)), len(set(maps[:100])), maps[100:]) == (102, 100, maps[:2])
    assert all(seed % 100 == map_seed % 100 for seed, map_seed in zip(seeds, maps, strict=True))


def test_a_database_keeps_its_task_and_rebuilds_its_matches(holmgang):
    terms = ("tournament", "paintbol", "basic", "random", "--matches=2", "--db=r.db")
    assert holmgang.json(*terms, "--task=duel-v1")["task_changes"] == []
    assert rows(holmgang, "SELECT name, changes FROM task") == [(DUEL, "[]")]
    assert f"with --task {DUEL}, not without a task" in holmgang(*terms, status=2).stderr
    assert "time_limit=" in holmgang(*terms, *SHORT, status=2).stderr
    assert "--task duel-v1" in rows(holmgang, "SELECT command FROM tournament")[0][0]

    stored = holmgang.json("results", "r.db", "--match=1")
    again = holmgang.json(
        "match", "paintbol", stored["a"], stored["b"], "--task=duel-v1", f"--seed={stored['seed']}"
    )
    assert again["hash"] == stored["hash"]
    holmgang("results", "r.db", "--match=1", "-o", "m.hreplay")
    assert holmgang.json("replay", "verify", "m.hreplay")["hash"] == stored["hash"]


def test_other_settings_do_not_pass_as_the_task(holmgang):
    warning = f"these are not results of the task {DUEL}: time_limit=1"
    for command in (["match"], ["compare", "--matches=2"], ["tournament", "--matches=2", "--db=r.db"]):
        assert holmgang(*command, "paintbol", "random", "basic", *SHORT).stderr.count(warning) == 1
    assert warning in holmgang("ratings", "r.db").stderr
    assert holmgang("match", "paintbol", "basic", "--task=duel-v1", "--set=team_size=1").stderr == ""


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("match paintbol basic --task=dual-v1", "did you mean 'duel-v1'"),
        ("match paintbol basic --task=duel", "its versions are: duel-v1"),
        ("describe paintbol/duel", "its versions are: duel-v1"),
        (f"compare tanks idle ace --task={DUEL}", f"'{DUEL}' is not a task of tanks"),
        ("match paintbol basic --task=duel-v1 --map=field", "has maps of its own"),
        ("tournament paintbol basic random --matches=2 --task=duel-v1 --map=island", "has maps of its own"),
        ("match paintbol basic basic basic --task=duel-v1", "has 2 teams, not 3"),
        (f"describe {DUEL} --set=team_size=2", "not for a task"),
    ],
)
def test_what_does_not_go_with_a_task_is_refused(holmgang, words, message):
    assert message in holmgang(*words.split(), status=2).stderr


def test_python_refuses_another_map_for_a_match_of_a_task():
    for own in ("field", hg.Map.generate("field", seed=1)):
        for start in (hg.play, hg.Match):
            with pytest.raises(hg.InputError, match="has maps of its own"):
                start(DUEL, ["basic"], map=own)


def test_where_roles_differ_a_tournament_rates_the_tasks_own(holmgang):
    terms = "tanks", "idle", "mixed", "--task=assault-v1", "--set=time_limit=1", "--matches=2", "--db=r.db"
    (pair,) = holmgang.json("tournament", *terms)["pairs"]
    assert (pair["a"], pair["wins"], pair["losses"]) == ("idle", 0, 2)
