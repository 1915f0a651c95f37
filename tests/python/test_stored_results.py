"""Results databases that releases wrote, which stay in tests/pinned/samples for good."""

import lzma
import shutil
import sqlite3
from contextlib import closing

import pytest
from conftest import ROOT

from holmgang import Replay

SAMPLES = ROOT / "tests/pinned/samples"
TERMS = ("--map=field", "--set=time_limit=20", "--matches=2", "--db=r.db")
PAINTBOL = ("tournament", "paintbol", *TERMS, "--set=map.size=40", "--set=team_size=2")
TANKS = ("tournament", "tanks", *TERMS, "--set=map.size=60")
PROGRAMS = ("hunter.py", "quitter=hunter.py:last_turn=12")

RATINGS = {
    "v1-paintbol.db": {
        "tactician": [249.641, -192.063, 691.346, 5],
        "heuristic": [118.257, -266.368, 502.882, 4],
        "hunter": [-13.127, -389.599, 363.346, 3],
        "quitter": [-354.772, -783.056, 73.512, 0],
    },
    "v1-tanks.db": {
        "beginner": [283.829, -125.736, 693.393, 4],
        "advanced": [0, -334.332, 334.332, 2],
        "ace": [-283.829, -693.393, 125.736, 0],
    },
    "v2-paintbol.db": {
        "bot": [186.392, -122.797, 495.581, 4],
        "quitter": [-93.196, -527.193, 340.801, 0],
        "twin": [-93.196, -527.193, 340.801, 0],
    },
}
"""Each agent's elo, low, high and points, as the program that wrote the file gave them."""


def copy_sample(holmgang, name):
    shutil.copy(SAMPLES / "hunter.py", holmgang.folder)
    return shutil.copy(SAMPLES / name, holmgang.folder / "r.db")


def query(file, sql):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(sql).fetchall()


def columns(file):
    tables = query(file, "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
    return {table: [row[1] for row in query(file, f"PRAGMA table_info({table})")] for (table,) in tables}


def heat_maps(holmgang):
    return {agent["name"]: agent["heat_maps"] for agent in holmgang.json("report", "r.db")["agents"]}


@pytest.mark.parametrize("name", RATINGS)
def test_a_sample_is_rated_as_it_was_and_reading_leaves_it_alone(holmgang, name):
    file = copy_sample(holmgang, name)
    rated = holmgang.json("ratings", "r.db")["ratings"]
    found = {r["name"]: [round(r[key], 3) for key in ("elo", "low", "high", "points")] for r in rated}
    assert found == RATINGS[name]
    holmgang("results", "r.db", "-o", "r.csv")
    assert holmgang.json("ratings", "r.csv")["ratings"] == rated
    holmgang("report", "r.db", "-o", "r.html")
    assert file.read_bytes() == (SAMPLES / name).read_bytes()


def test_version_1_resumes_with_every_row_and_column_kept(holmgang):
    file = copy_sample(holmgang, "v1-paintbol.db")
    old = shutil.copy(file, holmgang.folder / "old.db")
    holmgang(*PAINTBOL, "heuristic", "tactician", "--seed=2", status=2)
    assert file.read_bytes() == old.read_bytes()

    assert holmgang.json(*PAINTBOL, "heuristic", "tactician", *PROGRAMS)["played_now"] == 0
    assert holmgang.json("ratings", "r.db") == holmgang.json("ratings", "old.db")
    for table, names in columns(old).items():
        if table not in ("tournament", "agents"):
            rows = f"SELECT {', '.join(names)} FROM {table}"
            assert query(file, rows) == query(old, rows), table
    assert query(file, "SELECT DISTINCT result + result_b FROM results") == [(1,)]
    assert holmgang.json(*PAINTBOL, "heuristic", "tactician", "basic")["played_now"] == 4

    holmgang(
        *PAINTBOL[:2], "heuristic", "basic", "--map=field", "--set=time_limit=1", "--matches=2", "--db=new.db"
    )
    # A tournament keeps the stats that it began with. Later ones are for rules that it cannot have.
    assert columns(file) == {**columns(holmgang.folder / "new.db"), "stats": columns(old)["stats"]}
    assert query(file, "PRAGMA user_version") == [(2,)]


def test_a_database_that_names_no_navigation_goes_on_with_its_own(holmgang):
    # This is the name that version 0.1 gives a database of these settings.
    file = copy_sample(holmgang, "v1-paintbol.db").rename(holmgang.folder / "paintbol-12f38a.db")
    again = [word for word in PAINTBOL if word != "--db=r.db"] + ["heuristic", "tactician"]
    played = "SELECT id, seed, hash FROM matches"
    whole = query(file, played)
    query(
        file, "DELETE FROM matches WHERE id IN (SELECT id FROM results WHERE a || b = 'tacticianheuristic')"
    )
    assert len(query(file, played)) == len(whole) - 1

    refusal = holmgang(*again, f"--db={file}", "--set=navigation=quick", status=2).stderr
    assert 'with navigation="coarse", not "quick"' in refusal
    assert (
        "with voices=false, not true"
        in holmgang(*again, f"--db={file}", "--set=voices=true", status=2).stderr
    )
    assert "was begun with navigation=coarse" in holmgang(*again).stderr
    assert query(file, played) == whole
    assert "--set navigation=coarse" in query(file, "SELECT command FROM tournament")[0][0]


def test_each_navigation_has_a_database_of_its_own(holmgang):
    command = [word for word in PAINTBOL if word != "--db=r.db"] + ["heuristic", "basic", "--seed=1"]
    usual = holmgang.json(*command)["database"]
    coarse = holmgang.json(*command, "--set=navigation=coarse")["database"]
    hashes = [query(holmgang.folder / name, "SELECT hash FROM matches") for name in (usual, coarse)]
    assert hashes[0] != hashes[1]
    assert "navigation" in holmgang(*command, f"--db={usual}", "--set=navigation=coarse", status=2).stderr
    assert "navigation" not in holmgang(*command).stderr


def test_version_2_resumes_with_its_double_forfeits_and_heat_by_opponent(holmgang):
    copy_sample(holmgang, "v2-paintbol.db")
    counts = {name: [sum(cells) for cells in maps] for name, maps in heat_maps(holmgang).items()}
    assert counts == {"bot": [22, 10, 6], "quitter": [18, 6, 8], "twin": [18, 6, 8]}
    resumed = holmgang.json(*PAINTBOL, "bot=basic", PROGRAMS[1], "twin=hunter.py:last_turn=12")
    assert resumed["played_now"] == 0
    assert [pair["double_forfeits"] for pair in resumed["pairs"]] == [0, 0, 2]


def test_a_migration_that_fails_leaves_version_1(holmgang):
    file = copy_sample(holmgang, "v1-tanks.db")
    query(file, "CREATE TABLE unsplit_heat (mine)")
    before = file.read_bytes()
    assert "unsplit_heat" in holmgang(*TANKS, "ace", "advanced", status=2).stderr
    assert file.read_bytes() == before


def test_version_1_with_roles_resumes_as_it_was_scheduled(holmgang):
    file = copy_sample(holmgang, "v1-tanks.db")
    scheduled = "SELECT id, a, b, seed, hash FROM matches"
    whole = query(file, scheduled)
    query(file, "DELETE FROM matches WHERE id IN (2, 3)")
    assert "a new --db plays both roles" in holmgang(*TANKS, "ace", "advanced", "beginner").stderr
    assert query(file, scheduled) == whole
    holmgang(*TANKS, "ace", "idle")
    assert query(file, "SELECT a FROM results WHERE 'idle' IN (a, b)") == [("ace",)] * 2


def test_version_1_heat_that_cannot_be_split_is_not_shown(holmgang):
    file = copy_sample(holmgang, "v1-tanks.db")
    whole = heat_maps(holmgang)
    query(file, "UPDATE agents SET retired = 1 WHERE name = 'beginner'")
    assert heat_maps(holmgang) == {"ace": None, "advanced": None}

    holmgang(*TANKS, "ace", "advanced=idle")
    of_new_matches = heat_maps(holmgang)
    holmgang(*TANKS, "ace", "advanced=advanced", "beginner")
    assert heat_maps(holmgang) == whole
    file.unlink()
    holmgang(*TANKS, "ace", "advanced=idle", "--role=player", "--seed=1")
    assert heat_maps(holmgang) == of_new_matches


def test_version_3_keeps_its_task_and_rebuilds_its_matches(holmgang):
    file = copy_sample(holmgang, "v3-paintbol.db")
    warning = "not results of the task paintbol/duel-v1: time_limit=10"
    assert warning in holmgang("ratings", "r.db").stderr
    holmgang("results", "r.db", "--match=2", "-o", "m.hreplay")
    rebuilt = holmgang.json("replay", "verify", "m.hreplay")["hash"]
    assert query(file, "SELECT hash FROM matches WHERE id = 2") == [(rebuilt,)]


def test_version_4_rebuilds_a_mixed_team_with_its_journal(holmgang):
    copy_sample(holmgang, "v4-paintbol.db")
    holmgang("results", "r.db", "--match=1", "-o", "m.hreplay")
    replay = Replay(holmgang.folder / "m.hreplay")
    assert [entry["kind"] for entry in replay.journal() if entry["kind"] != "print"] == ["refused", "crash"]
    assert replay.frames()["agent_state"][1, replay.journal()[0]["seat"]] == "talking"


def test_a_report_card_of_version_4_resumes(holmgang):
    file = holmgang.folder / "r.db"
    file.write_bytes(lzma.decompress((SAMPLES / "v4-card.db.xz").read_bytes()))
    terms = ["--matches=2", "--set=time_limit=5", "--seed=1", "--db=r.db"]
    card = holmgang.json("evaluate", "steal-tower", "casual", *terms)
    assert card["played_now"] == 0
    assert {row["matches"] for row in card["maps"]} == {2}
    holmgang(
        "results", "r.db", f"--match={query(file, 'SELECT max(id) FROM matches')[0][0]}", "-o", "m.hreplay"
    )
    assert holmgang.json("replay", "verify", "m.hreplay")["verified"]


def test_a_fork_of_version_3_verifies_and_has_its_journal(holmgang):
    assert holmgang.json("replay", "verify", SAMPLES / "v3.hreplay")["verified"]
    replay = Replay(SAMPLES / "v3.hreplay")
    *_, last_print, crash = replay.journal()
    assert (last_print["time"], last_print["text"]) == (3, "turn 6")
    assert crash["traceback"].endswith("ValueError: a sample fault")
    assert replay.thinking()[-1]["time"] == 2.5
