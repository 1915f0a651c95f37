"""The figures of reports, their pages in a real browser, and tournaments in the app."""

import json
import re
import sqlite3
import statistics
from contextlib import closing
from urllib.parse import quote

import pytest
from browsing import MARKUP, App
from conftest import ROOT, Holmgang
from playwright.sync_api import Page, expect
from served import Served

pytest_plugins = ["browsing"]

SMALL_PAINTBOL = ["--set=team_size=2", "--set=time_limit=30", "--seed=1"]
QUICK_RACE = ["--set=time_limit=200", "--seed=1"]
SCRIPT = "</script><b>"

CRASHING_AGENT = f"""
    from holmgang.agent import Agent

    class Crashing(Agent):
        def act(self, me):
            raise RuntimeError("{SCRIPT}")
"""


def race(holmgang: Holmgang, *agents: str, matches: int = 2) -> None:
    holmgang("tournament", "steal-tower", *agents, *QUICK_RACE, "--matches", matches, "--db=r.db")


def query(holmgang: Holmgang, sql: str, *values: object) -> list[tuple]:
    with closing(sqlite3.connect(holmgang.folder / "r.db")) as database:
        return database.execute(sql, values).fetchall()


def open_offline(app: App, file: str) -> Page:
    requests: list[str] = []
    app.context.set_offline(True)
    app.page.on("request", lambda request: requests.append(request.url))
    app.page.goto((app.holmgang.folder / file).as_uri())
    expect(app.page.get_by_role("heading", name="To reproduce")).to_be_visible()
    assert len([url for url in requests if not url.startswith("data:")]) == 1
    assert not re.search(r"\b(NaN|undefined)\b", app.page.locator("main").text_content() or "")
    assert app.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return app.page


def figures(page: Page) -> list[str]:
    return page.locator("figure").evaluate_all("all => all.map(figure => figure.dataset.name)")


def test_roles_that_score_different_things_are_reported_apart(app: App) -> None:
    agents = ["ace", "casual", "beginner"]
    short = ["--set=time_limit=30", "--matches=2", "--seed=1", "--db=r.db"]
    app.holmgang("tournament", "tanks", *agents, *short)
    roles = app.holmgang.json("report", "r.db", "-o", "r.html")["roles"]
    for role, stat in zip(roles, ("gold", "damage_dealt"), strict=True):
        assert {agent["name"] for agent in role["agents"]} == set(agents)
        for agent in role["agents"]:
            assert agent["score"]["mean"] == pytest.approx(agent["stats"][stat])
    page = open_offline(app, "r.html")
    expect(page.get_by_role("heading", name="All stats as the second side")).to_be_visible()
    assert "Scores by pairing" not in figures(page)


def test_a_chart_of_what_never_happened_is_left_out(app: App) -> None:
    rules = ["--set=mode=zones", "--set=time_limit=30", "--map=field", "--seed=1"]
    app.holmgang("tournament", "paintbol", "commander", "trick-rusher", *rules, "--matches=2", "--db=r.db")
    app.holmgang("report", "r.db", "-o", "r.html")
    drawn = set(figures(open_offline(app, "r.html")))
    assert {"points-for-objectives", "zones", "messages-sent"} <= drawn
    assert {"lives-taken-by-each-kind-of-attack", "melee-and-stealth"} <= drawn
    assert not {"score-breakdown", "flags", "command"} & drawn


def test_the_figures_agree_with_the_database(holmgang: Holmgang) -> None:
    agents = ["basic", "heuristic", "random"]
    field = ["--map=field", "--set=map.size=40"]
    holmgang("tournament", "paintbol", *agents, *field, *SMALL_PAINTBOL, "--matches=10", "--db=r.db")
    report = holmgang.json("report", "r.db")

    keys = ("name", "elo", "low", "high", "lead")
    rated = holmgang.json("ratings", "r.db")["ratings"]
    assert [[a[key] for key in keys] for a in report["agents"]] == [[r[key] for key in keys] for r in rated]

    assert len(report["pairs"]) == 3
    for pair in report["pairs"]:
        rows = query(
            holmgang,
            "SELECT result, score_a, score_b FROM results WHERE a = ? AND b = ? UNION ALL "
            "SELECT 1 - result, score_b, score_a FROM results WHERE b = ? AND a = ?",
            *[pair["a"], pair["b"]] * 2,
        )
        results, *scores = zip(*rows, strict=True)
        assert [pair["wins"], pair["draws"], pair["losses"]] == [results.count(r) for r in (1, 0.5, 0)]
        for side, own in zip(("score_a", "score_b"), scores, strict=True):
            assert pair[side] == pytest.approx({"mean": statistics.mean(own), "sd": statistics.stdev(own)})

    titles = [chart["title"] for chart in report["charts"]]
    for agent in report["agents"]:
        [(hits, shots, taken)] = query(
            holmgang,
            "SELECT sum(shot_hits), sum(shots_fired), sum(lives_taken) FROM stats "
            "JOIN teams USING (match_id, team) JOIN agents ON agents.id = agent WHERE name = ?",
            agent["name"],
        )
        charts = dict(zip(titles, agent["charts"], strict=True))
        assert charts["Score breakdown"]["value"] == pytest.approx(agent["score"]["mean"])
        assert charts["Accuracy"]["value"] == pytest.approx(hits / shots)
        assert agent["stats"]["lives_taken"] * agent["matches"] == pytest.approx(taken)
        assert sum(agent["heat_maps"][report["heat_maps"].index("Where it hits from")]) == taken


def test_a_retired_version_is_named_and_left_out(holmgang: Holmgang) -> None:
    race(holmgang, "greedy", "bot=markov")
    race(holmgang, "greedy", "bot=casual")
    report = holmgang.json("report", "r.db")
    assert (report["matches"], report["retired"]) == (2, ["bot@1"])


def heat_maps(holmgang: Holmgang) -> dict[str, list[list[int]] | None]:
    return {agent["name"]: agent["heat_maps"] for agent in holmgang.json("report", "r.db")["agents"]}


def test_heat_maps_count_the_matches_that_ratings_do(holmgang: Holmgang) -> None:
    race(holmgang, "greedy", "casual", "bot=markov")
    first = heat_maps(holmgang)
    race(holmgang, "greedy", "casual", "bot=casual")
    changed = heat_maps(holmgang)
    race(holmgang, "greedy", "casual", "bot=markov")
    assert heat_maps(holmgang) == first != changed
    (holmgang.folder / "r.db").unlink()
    race(holmgang, "greedy", "casual", "bot=casual")
    assert heat_maps(holmgang) == changed


def test_bad_input_is_refused_and_nothing_is_lost(holmgang: Holmgang) -> None:
    race(holmgang, "greedy", "casual")
    holmgang.write("notes.txt", "mine")
    chain = holmgang.write("chain.csv", "1")
    for arguments, cause in [
        (["report", "r.db"], "-o FILE.html"),
        (["report", "none.db", "-o", "r.html"], "none.db"),
        (["report", "notes.txt", "-o", "r.html"], "notes.txt"),
        (["report", "r.db", "-o", "r.db"], "r.db"),
        (["report", "r.db", "-o", "notes.txt"], "not a .html file"),
        (["chain", "analyse", chain, "--report", chain], "chain.csv"),
    ]:
        assert cause in holmgang(*arguments, status=2).stderr
    assert holmgang.json("report", "r.db")["matches"] == 2
    assert ((holmgang.folder / "notes.txt").read_text(), chain.read_text()) == ("mine", "1")
    assert not (holmgang.folder / "r.html").exists()


def test_the_page_works_offline_and_names_stay_text(app: App) -> None:
    app.holmgang("map", "generate", "field", "--set=size=40", "--seed=1", "-o", "m.hmap")
    agents = ["basic", app.holmgang.write(f"{MARKUP}.py", CRASHING_AGENT)]
    # Nobody is seen, and so nobody is hit.
    terms = "--map=m.hmap", *SMALL_PAINTBOL, "--set=sight_range=1"
    app.holmgang("tournament", "paintbol", *agents, *terms, "--matches=2", "--db=r.db")
    app.holmgang("report", "r.db", "-o", "r.html", "--logs")
    page = open_offline(app, "r.html")
    assert figures(page) == [
        "ratings",
        "win-matrix",
        "scores-by-pairing",
        "score-breakdown",
        "where-it-spends-its-time",
        "where-it-hits-from",
        "where-it-is-hit",
        "turn-times",
    ]
    expect(page.locator("#standings tbody tr").last).to_contain_text(f"{MARKUP}winless")
    expect(page.locator("main > section > p").first).to_have_text(
        re.compile(
            f"^'basic' has the highest rating, but .*'{re.escape(MARKUP)}' crashed in 2 of its 2 matches.$"
        )
    )
    expect(page.locator("#faults pre")).to_contain_text(f"RuntimeError: {SCRIPT}")
    expect(page.locator("#to-reproduce pre")).to_contain_text("--seed")
    assert page.locator("img").evaluate_all("all => all.map(map => map.naturalWidth)") == [160] * 6


def test_a_report_has_no_agents_text_and_no_folder_unless_asked(holmgang: Holmgang, arena) -> None:
    private = holmgang.folder / "my private"
    holmgang.write("my private/m.toml", 'agent = "markov"')
    holmgang("map", "generate", "field", "--seed=1", "-o", private / "m.hmap")
    talker = arena.mock('for turn in turns(): log("in the log"); act(turn, {"do": "in_the_error"})')
    (holmgang.folder / "out").mkdir()
    terms = ["--matches=2", "--set=time_limit=2", "--map", private / "m.hmap", "--db=out/r.db"]
    holmgang("tournament", "steal-tower", private / "m.toml", talker, *terms)

    server = Served(arena, "serve", holmgang.folder / "out")
    try:
        served = server.raw(f"/api/tournaments/r.db/report?token={server.token}")[1]
    finally:
        server.stop()
    printed = holmgang("report", "out/r.db", "-o", "r.html", "--json").stdout
    for report in (printed, (holmgang.folder / "r.html").read_text(), served):
        assert "it gave an invalid action" in report
        assert ".../m.hmap" in report
        for secret in ("in the log", "in_the_error", "my private", holmgang.folder.name):
            assert secret not in report
    asked = holmgang("report", "out/r.db", "--logs", "--json").stdout
    assert "in the log" in asked
    assert "in_the_error" in asked


@pytest.mark.slow
def test_a_large_field_gets_matrices_of_scores(app: App) -> None:
    race(app.holmgang, *[f"{'long-' * 10}{n}=markov:idle_chance=0.{n}" for n in range(9)])
    app.holmgang("report", "r.db", "-o", "r.html")
    page = open_offline(app, "r.html")
    assert {"mean-scores", "standard-deviations-of-scores"} <= set(figures(page))
    page.get_by_label("List the pairings of").select_option(index=3)
    expect(page.locator("#pairings tbody tr")).to_have_count(8)


@pytest.mark.slow
def test_a_ladder_shows_every_keys_value(app: App) -> None:
    tuned = ["--tune=aim_error=20..0", "--tune=map.density=0..1", "--as-written", "--set=time_limit=0.1"]
    words = [
        "balance",
        "tanks",
        f"{SCRIPT}=ace",
        "idle",
        *tuned,
        "--target=0.5",
        "--tolerance=0.25",
        "--seed=1",
    ]
    (rung,) = app.holmgang.json(*words, "--set=mode=duel", "--set=map.size=60", "-o", ".")["results"]
    page = open_offline(app, "balance.html")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{SCRIPT} against idle")
    answers = page.locator("#answers table").first
    assert answers.locator("th").all_text_contents()[1:3] == ["aim_error (degrees)", "map.density"]
    assert [float(cell) for cell in answers.locator("td").all_text_contents()[1:3]] == [
        *rung["values"].values()
    ]
    expect(page.locator("figure")).to_contain_text("map.density")


def test_a_chain_is_drawn_beside_its_simulation(app: App) -> None:
    text = (ROOT / "examples/published_chain.csv").read_text().replace("Win", SCRIPT)
    arguments = ["--start=Idle", "--simulate=1000", "--seed=1", "--report=c.html"]
    found = app.holmgang.json("chain", "analyse", app.holmgang.write("c.csv", text), *arguments)
    page = open_offline(app, "c.html")
    assert figures(page) == ["absorption", "steps-to-absorption", "the-chain", "distribution-over-time"]
    expect(page.locator(".graph .chance")).to_have_count(13)
    simulated = found["simulation"]["absorption"][SCRIPT]["value"]
    expect(page.locator("tr", has_text=f"end in {SCRIPT}")).to_contain_text(f"0.469518{simulated:.6f}")


@pytest.mark.slow
@pytest.mark.parametrize("matrix", ["1", "0,1\n1,0", "\n".join([",".join(["0.025"] * 40)] * 40)], ids=len)
def test_unusual_chains_are_drawn(app: App, matrix: str) -> None:
    app.holmgang("chain", "analyse", app.holmgang.write("c.csv", matrix), "--report=c.html")
    large = ["transition-matrix"] if len(matrix) > 100 else []
    assert figures(open_offline(app, "c.html")) == ["the-chain", *large, "distribution-over-time"]


@pytest.mark.slow
def test_the_app_leads_to_a_report_and_to_a_match(app: App) -> None:
    race(app.holmgang, "greedy", "casual", "markov")
    page = app.launch("serve")
    page.get_by_role("region", name="Tournaments").get_by_text("r.db").click()
    page.get_by_label("Opponent").select_option(label="markov")
    expect(page.get_by_role("status")).to_contain_text("4 matches")
    page.get_by_role("link", name="Read the report").click()
    expect(page.locator("#standings tbody tr")).to_have_count(3)
    page.go_back()
    page.get_by_role("link", name="Watch match").first.click()
    expect(page.locator(".roster")).to_contain_text("markov")


def test_the_server_offers_only_its_own_folders_results(holmgang: Holmgang, arena) -> None:
    race(holmgang, "greedy", "casual", matches=4)
    (holmgang.folder / "link.db").symlink_to("r.db")
    holmgang.write("notes.db", "text")
    with closing(sqlite3.connect(holmgang.folder / "other.db")) as other:
        other.execute("CREATE TABLE t (x)")
    server = Served(arena, "serve", holmgang.folder)
    try:
        assert [file["name"] for file in server.ask("catalogue")["tournaments"]] == ["r.db"]
        assert server.raw("/api/tournaments/r.db/report")[0] == 403
        for name in ("link.db", "notes.db", "other.db", f"../{holmgang.folder.name}/r.db"):
            server.ask(f"tournaments/{quote(name, safe='')}/report", status=404)
            server.ask(f"replays/{quote(name, safe='')}%2F1", status=404)
        server.ask("replays/r.db%2F99", status=400)

        [(greedy,)] = query(holmgang, "SELECT id FROM agents WHERE name = 'greedy'")
        wanted = {"name": "r.db", "agent": greedy, "opponent": 0, "points": 1, "page": 0}
        won = query(holmgang, "SELECT id, hash FROM matches WHERE result = (a = ?) ORDER BY id", greedy)
        assert [match["id"] for match in server.ask("results", wanted)["matches"]] == [row[0] for row in won]
        stream = server.raw(f"/api/replays/r.db%2F{won[0][0]}?token={server.token}")[1]
        assert json.loads(stream.splitlines()[-1])["result"]["hash"] == won[0][1]
    finally:
        server.stop()
