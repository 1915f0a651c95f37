"""`holmgang evaluate`, `holmgang.evaluate`, and the report card's page."""

import base64
import gzip
import json
import re
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import pytest
from conftest import PROGRAM, ROOT
from playwright.sync_api import expect

import holmgang as hg

pytest_plugins = ["browsing"]

SECTIONS = ("opponents", "ablations", "partners", "maps")
DUEL = ("tanks", "intermediate", "--set=mode=duel", "--set=time_limit=40", "--seed=1")
TINY = ("--set=team_size=2", "--set=time_limit=3", "--set=map.size=60", "--seed=1", "--matches=2")
MARKUP = "</script><b>"
CRASHING = f"""
    from holmgang.agent import Agent

    class Crashing(Agent):
        def act(self, me):
            print("a private word")
            raise RuntimeError("{MARKUP}")
"""


def rows(holmgang, sql, db="c.db"):
    with closing(sqlite3.connect(holmgang.folder / db)) as database:
        return database.execute(sql).fetchall()


def names(card, section):
    return [row["name"] for row in card[section]]


def page_data(holmgang):
    page = (holmgang.folder / "c.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'<script id="report" type="text/plain">(.*?)</script>', page)[1])["data"]


def with_stream(data):
    packed = re.search(
        r'<script id="stream" type="text/plain">(.*?)</script>', data["replay_page"], re.DOTALL
    )
    return json.dumps(data) + gzip.decompress(base64.b64decode(packed[1])).decode()


def tiny_map(holmgang):
    holmgang("map", "generate", "island", "--set=size=60", "--seed=1", "-o", "m.hmap")
    return "--map=m.hmap", *(flag for flag in TINY if "map." not in flag)


def test_the_card_has_the_figures_of_its_database(holmgang):
    card = holmgang.json("evaluate", *DUEL, "--matches=30", "--db=c.db")
    assert card["ablations"] == card["partners"] == []
    assert "one seat" in card["details"]["partners"]["notes"][0]
    assert names(card, "maps") == ["small", "large", "open", "walled"]
    for row in card["opponents"] + card["maps"]:
        assert list(row) == ["name", "win_rate", "low", "high", "matches"]
        assert row["low"] <= row["win_rate"] <= row["high"] and row["matches"] == 30
    small = "'intermediate on small maps'"
    [(wins,)] = rows(
        holmgang, f"SELECT sum(a = {small} AND result = 1 OR b = {small} AND result_b = 1) FROM results"
    )
    assert card["maps"][0]["win_rate"] == pytest.approx(wins / 30)
    assert card["details"]["maps"]["baseline"] != "intermediate"
    # Every row has the same seeds, on test maps.
    assert {count for (count,) in rows(holmgang, "SELECT count(*) FROM matches GROUP BY seed")} == {20}
    assert all(2e9 <= seed < 3e9 for (seed,) in rows(holmgang, "SELECT map_seed FROM matches"))

    claims = {
        kind: " ".join(f["text"] for f in card["findings"] if f["kind"] == kind)
        for kind in ("strength", "neutral")
    }
    assert "beginner" in claims["strength"] and "than intermediate (" in claims["neutral"]
    loss = holmgang.json("results", "c.db", f"--match={card['typical_loss']['match']}")
    assert loss["result" if loss["a"] == "intermediate" else "result_b"] == 0


def test_two_matches_bear_out_no_finding(holmgang):
    card = holmgang.json("evaluate", *DUEL, "--matches=2")
    assert {finding["kind"] for finding in card["findings"]} == {"neutral"}


def test_it_resumes_after_a_kill_and_with_more_matches(holmgang):
    words = ["evaluate", *DUEL, "--set=team_size=2", "--jobs=1"]
    whole = holmgang.json(*words, "--matches=8", "--db=whole.db")
    holmgang(*words, "--matches=2", "--db=c.db")
    with subprocess.Popen([PROGRAM, *words, "--matches=2000", "--db=c.db"], cwd=holmgang.folder) as run:
        stored = 0
        while stored <= 22 and run.poll() is None:
            time.sleep(0.02)
            with suppress(sqlite3.OperationalError):
                [(stored,)] = rows(holmgang, "SELECT count(*) FROM matches")
        run.kill()
    resumed = holmgang.json(*words, "--matches=8", "--db=c.db")
    assert 0 < resumed["played_now"] < whole["played_now"]
    for key in (*SECTIONS, "details", "findings"):
        assert resumed[key] == whole[key]
    assert holmgang.json(*words, "--matches=8", "--db=c.db")["played_now"] == 0


def test_a_changed_agent_plays_afresh_and_a_tournament_keeps_out(holmgang):
    words = ["evaluate", "tanks", "me.toml", "--set=time_limit=1", "--matches=2", "--db=c.db"]
    holmgang.write("me.toml", 'agent = "ace"')
    first = holmgang.json(*words)
    assert first["role"] == "player"
    holmgang.write("me.toml", 'agent = "casual"')
    again = holmgang(*words, "--json")
    assert "me has changed" in again.stderr and json.loads(again.stdout)["played_now"] == first["played_now"]
    refusal = holmgang("tournament", "tanks", "ace", "easy", *words[3:], status=2)
    assert "for a report card, not a tournament" in refusal.stderr


def test_ablations_touch_only_its_own_seats_and_are_no_faults(holmgang):
    card = holmgang.json(
        "evaluate", "paintbol", "heuristic", *tiny_map(holmgang), "--with=basic", "--db=c.db"
    )
    assert names(card, "ablations") == ["talk", "hearing", "overhearing"]
    assert names(card, "partners") == ["tactician", "commander", "basic"]
    assert card["maps"] == [] and card["details"]["maps"]["notes"]
    assert rows(holmgang, "SELECT sum(invalid_actions + crashed) FROM teams") == [(0,)]
    inaudible = "SELECT name FROM agents WHERE options ->> 'audible' = 0"
    assert rows(holmgang, inaudible) == [("heuristic without talk",)]


def test_the_rules_choose_what_applies(holmgang):
    card = holmgang.json("evaluate", "paintbol", "basic", *tiny_map(holmgang), "--set=talk=false")
    assert names(card, "ablations") == ["hearing"]
    assert "'talk' is left out, because the rule talk is false." in card["details"]["ablations"]["notes"]


def test_faults_come_first_and_the_page_keeps_what_is_private(holmgang):
    bot = holmgang.write("secret-folder/bot.py", CRASHING)
    words = ["evaluate", "steal-tower", bot, "--map=m.hmap", "--matches=2", "--db=out/c.db", "-o", "c.html"]
    (holmgang.folder / "out").mkdir()
    holmgang("map", "generate", "field", "--seed=1", "-o", "m.hmap")
    first = holmgang.json(*words)["findings"][0]
    assert (first["kind"], first["text"]) == ("fault", "It crashed in 12 of 12 matches.")
    whole = with_stream(page_data(holmgang))
    for private in (str(holmgang.folder), "a private word", "RuntimeError"):
        assert private not in whole
    holmgang(*words, "--logs")
    assert MARKUP in "".join(page_data(holmgang)["logs"].values())


def test_a_policy_gets_a_card_in_python():
    policy = hg.Policy.load(ROOT / "examples/learning/paintbol.npz")
    island = hg.Map.generate("island", seed=1, size=60)
    settings = {"time_limit": 2, "team_size": 2}
    card = hg.evaluate(
        "paintbol", policy, partners=[policy, "basic"], matches=2, map=island, settings=settings
    )
    assert (card["agent"], card["database"]) == ("policy", None)
    assert names(card, "partners")[-1] == "basic"
    assert card["details"]["partners"]["notes"] == ["'partner' is left out, because it is the agent itself."]


@pytest.mark.slow
def test_every_kind_of_row_can_be_watched(holmgang, app):
    holmgang("evaluate", "paintbol", "heuristic", *TINY, "--db=c.db")
    for name in ("on steep maps", "with tactician", "without talk"):
        match = holmgang.json("results", "c.db", f"--agent=heuristic {name}")["matches"][0]["id"]
        page = app.launch("watch", "c.db", f"--match={match}")
        expect(page.locator("canvas").first).to_be_visible()
        app.stop_server()


@pytest.mark.slow
def test_the_page_plays_its_typical_loss(holmgang, app):
    holmgang("evaluate", *DUEL, "--matches=4", "-o", "c.html")
    page = app.new_tab()
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((holmgang.folder / "c.html").as_uri())
    expect(page.locator("h2").first).to_have_text("Findings")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Watch this match").click()
    expect(opened.value.locator("canvas").first).to_be_visible()
