"""The commands tournament, results and watch DB, and what a database survives."""

import csv
import random
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from arena import PRELUDE, PROGRAM, wait_until
from served import Served

BOTS = ("markov", "casual", "greedy")
STARTER = """
from holmgang.steal_tower import Agent
class Bot(Agent):
    def act(self, me):
        if me.turn == 5 and {crashes}: raise ValueError("my own fault")
        trip = None if me.full else me.nearest(me.logs)
        me.move_to(trip.site if trip else me.home)
"""


@pytest.fixture
def lab(holmgang):
    """With a map file, as making maps takes longer than these matches."""
    holmgang("map", "generate", "field", "--seed=1", "-o", "f.hmap")
    return holmgang


def words(*more, matches=2, db="r.db", seconds=20):
    rules = ("--map=f.hmap", f"--set=time_limit={seconds}")
    return ["tournament", "steal-tower", *more, f"--matches={matches}", f"--db={db}", *rules]


def query(lab, sql, db="r.db"):
    with closing(sqlite3.connect(lab.folder / db)) as connection, connection:
        return connection.execute(sql).fetchall()


def content(lab, db):
    """All but turn times."""
    tables = ("results ORDER BY id", "stats", "heat_maps ORDER BY agent, heat_map")
    return [query(lab, f"SELECT * FROM {table}", db) for table in tables]


def stored(lab):
    """How many matches there are, while a run may be starting."""
    if not (lab.folder / "r.db").exists() or not query(lab, "PRAGMA user_version")[0][0]:
        return 0
    return query(lab, "SELECT count(*) FROM matches")[0][0]


def wait_for_matches(lab, run, count):
    wait_until(lambda: (lab.folder / "r.db").exists() and (stored(lab) >= count or run.poll() is not None))


def start(lab, arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([PROGRAM, *arguments], cwd=lab.folder, env=lab.environment, **pipes, **options)


def test_pairs_swap_sides_on_shared_maps_and_a_row_is_a_plain_match(holmgang):
    report = holmgang.json("tournament", "steal-tower", *BOTS, "--matches=3", "--seed=5")
    rows = query(holmgang, "SELECT a, b, result, seed, hash, pair FROM results", report["database"])
    assert report["matches"] == len({(a, b, seed) for a, b, _, seed, _, _ in rows}) == 12
    assert len({row[3] for row in rows}) == 2
    assert len({(frozenset(row[:2]), row[3], row[5]) for row in rows}) == 6
    for pair in report["pairs"]:
        points = [r if a == pair["a"] else 1 - r for a, b, r, *_ in rows if {a, b} == {pair["a"], pair["b"]}]
        assert [pair["wins"], pair["draws"], pair["losses"]] == [points.count(p) for p in (1, 0.5, 0)]
    a, b, _, seed, state_hash, _ = rows[-1]
    assert holmgang.json("match", "steal-tower", a, b, "--seed", seed)["hash"] == state_hash
    assert [path.name for path in holmgang.folder.iterdir()] == [report["database"]]


@pytest.mark.parametrize("style", ["round-robin", "swiss"])
def test_jobs_and_the_order_of_agents_change_nothing(lab, style):
    field = [*BOTS, "markov:idle_chance=0.5", "greedy:class=thief"]
    lab(*words(*field, "--jobs=1", "--seed=1", "--format", style, db="one.db"))
    lab(*words(*reversed(field), "--jobs=3", "--seed=1", "--format", style, db="three.db"))
    assert content(lab, "one.db") == content(lab, "three.db")


def test_only_what_is_missing_is_played(lab):
    def played(*more, **options):
        report = lab.json(*words(*more, **options))
        return report["played_now"], report["matches"]

    assert played(*BOTS, "--format=gauntlet") == (4, 4)
    assert played(*BOTS) == (2, 6)
    assert played(*BOTS) == (0, 6)
    assert played(*BOTS, matches=4) == (6, 12)
    assert played(*BOTS, "markov:idle_chance=0.5", matches=4) == (12, 24)
    assert played(*BOTS[:2], matches=4) == (0, 4)


def test_a_changed_agent_is_a_new_version_until_it_is_changed_back(lab):
    def run(chance):
        lab.write("ann/bot.toml", f'agent = "markov"\nidle_chance = {chance}')
        report = lab.json(*words("ann/bot.toml", "bo/bot.toml"))
        versions = query(lab, "SELECT version FROM agents WHERE name = 'ann/bot' AND NOT retired")
        return report["played_now"], report["matches"], versions

    lab.write("bo/bot.toml", 'agent = "casual"')
    assert [run(0.1), run(0.2), run(0.1)] == [(2, 2, [(1,)]), (2, 2, [(2,)]), (0, 2, [(1,)])]
    lab.folder /= "ann"
    elsewhere = ["bot.toml", "../bo/bot.toml", "--db=../r.db", "--map=../f.hmap", "--set=time_limit=20"]
    assert lab.json("tournament", "steal-tower", *elsewhere, "--matches=2")["played_now"] == 0


def test_csv_gives_the_same_ratings(lab):
    report = lab.json(*words(*BOTS, 'x,"y=markov:idle_chance=0.5', matches=6, seconds=60))
    lab("results", "r.db", "-o", "r.csv")
    with open(lab.folder / "r.csv") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0])[:3] == ["a", "b", "result"]
    picked = sum(int(row["logs_picked_a"]) + int(row["logs_picked_b"]) for row in rows)
    assert [(picked,)] == query(lab, "SELECT sum(logs_picked) FROM stats") != [(0,)]
    assert (
        lab.json("ratings", "r.csv")["ratings"] == lab.json("ratings", "r.db")["ratings"] == report["ratings"]
    )


def test_an_export_with_added_marks_is_not_replaced(lab):
    lab(*words(*BOTS))
    for _ in range(2):
        lab("results", "r.db", "-o", "r.csv")
    marked = "".join(f"{line},mark\n" for line in (lab.folder / "r.csv").read_text().splitlines())
    lab.write("r.csv", marked)
    lab("results", "r.db", "-o", "r.csv", status=2)
    assert (lab.folder / "r.csv").read_text() == marked


def test_a_program_is_watched_and_its_log_read_after_its_files_are_gone(lab, arena):
    for name, crashes in (("ann", False), ("bo", True)):
        lab.write(f"{name}/bot.py", STARTER.format(crashes=crashes))
    (fault,) = lab.json(*words("ann/bot.py", "bo/bot.py", seconds=8))["faults"]
    assert (fault["name"], fault["crashes"]) == ("bo/bot", 2)
    for gone in ("ann/bot.py", "bo/bot.py", "f.hmap"):
        (lab.folder / gone).unlink()
    shown = lab("results", "r.db", "--match", fault["example"]).stdout
    assert "my own fault" in shown
    assert "time_limit=8" in shown
    assert lab.json("results", "r.db", "--match=2")["rules"]["time_limit"] == 8
    assert lab.json("results", "r.db", "--faulty", "--agent=ann/bot")["matches"] == []
    lab("results", "r.db", "--match=2", "-o", "m.hreplay")
    assert [(lab.json("replay", "verify", "m.hreplay")["hash"],)] == query(
        lab, "SELECT hash FROM matches WHERE id = 2"
    )
    lab("replay", "export", "m.hreplay", "-o", "m.jsonl")
    assert '"crashed":true' in (lab.folder / "m.jsonl").read_text()
    assert "b crashed" in lab("results", "r.db", "--faulty").stdout
    faults = lab.json("results", "r.db", "--match=2")["faults"]
    assert sorted(faults[side]["crashed"] for side in "ab") == [False, True]

    served = Served(arena, "watch", "r.db", "--match=2")
    served.stop()
    assert served.address.fragment == "/replay/r-match-2.hreplay"
    query(lab, "DELETE FROM orders")
    assert "ends differently" in lab("watch", "r.db", "--match=2", status=2).stderr


def test_broken_agents_are_all_named_and_can_be_skipped(lab):
    for name in ("ann", "bo"):
        lab.write(f"{name}/agent.toml", f'command = "./bot"\nbuild = "echo {name} slipped; exit 3"')
    lab.write("cy/bot.py", "")
    refusal = lab(*words("markov", "ann", "casual", "bo"), status=2).stderr
    assert all(part in refusal for part in ("2 agents cannot be run", "ann slipped", "bo slipped"))
    run = lab(*words("markov", "ann", "casual", "cy", "--skip-broken"))
    assert "skipping ann" in run.stderr
    assert "cy/bot.py" in run.stderr
    assert query(lab, "SELECT name FROM agents ORDER BY name") == [("casual",), ("markov",)]
    lab(*words("ann", "markov", "casual", "--skip-broken", "--format=gauntlet"), status=2)
    anchored = lab.json("report", "r.db", "--anchor=casual")["agents"]
    assert [agent["elo"] for agent in anchored if agent["name"] == "casual"] == [0]


def test_what_does_not_fit_is_refused_and_left_alone(lab):
    lab(*words(*BOTS, "--seed=1"))
    query(lab, "CREATE TABLE mine (x)", "foreign.db")
    lab.write("text.db", "Notes that are long enough to be looked at as a database.\n" * 20)
    (lab.folder / "newer.db").write_bytes((lab.folder / "r.db").read_bytes())
    query(lab, "PRAGMA user_version = 5", "newer.db")
    (lab.folder / "cut.db").write_bytes((lab.folder / "r.db").read_bytes()[:9000])
    before = {path.name: path.read_bytes() for path in lab.folder.iterdir()}
    for arguments, cause in [
        (words(*BOTS, "--seed=2"), "seed 1, not 2"),
        (words(*BOTS, seconds=30), "time_limit=20"),
        ([word for word in words(*BOTS) if word != "--map=f.hmap"], "generator 'field'"),
        (words(*BOTS, db="foreign.db"), "another program's"),
        (words(*BOTS, db="text.db"), "not a results database"),
        (words(*BOTS, db="newer.db"), "newer"),
        (words(*BOTS, db="cut.db"), "damaged"),
        (words("markov", db="new.db"), "from 2"),
        (words("markov", "cmd:no-such-program", db="new.db"), "no-such-program"),
        (words(*BOTS, "--format=swis"), "did you mean 'swiss'"),
        (["results", "newer.db"], "newer"),
        (["watch", "r.db"], "--match"),
        (["watch", "r.db", "--match=99"], "no match 99"),
    ]:
        assert cause in lab(*arguments, status=2).stderr
    assert {path.name: path.read_bytes() for path in lab.folder.iterdir()} == before
    query(lab, "UPDATE tournament SET rules_version = 0")
    assert "version 0 of the rules" in lab(*words(*BOTS), status=2).stderr


@pytest.mark.parametrize("style", ["round-robin", "swiss"])
def test_kills_at_random_moments_lose_and_repeat_nothing(lab, style):
    field = (*BOTS, "--seed=1", "--format", style)
    total = lab.json(*words(*field, matches=300, db="whole.db"))["matches"]
    chance = random.Random(1)
    for moment in [0, *sorted(chance.sample(range(total * 2 // 3), 6))]:
        run = start(lab, words(*field, matches=300))
        wait_for_matches(lab, run, moment)
        seen = stored(lab)
        run.kill()
        run.communicate()
        if seen:
            assert query(lab, "SELECT count(*) FROM matches")[0][0] >= seen
    kept = stored(lab)
    assert lab.json(*words(*field, matches=300))["played_now"] == total - kept
    assert content(lab, "r.db") == content(lab, "whole.db")


def test_a_full_disk_loses_and_repeats_nothing(lab):
    arguments = words(*BOTS, "--seed=1", matches=100)
    lab(*words(*BOTS, "--seed=1", matches=100, db="whole.db"))
    for room in (1000, 30_000, 200_000):
        run = start(
            lab, arguments, preexec_fn=lambda n=room: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n))
        )
        said = run.communicate()[1]
        assert (run.returncode, "r.db" in said) == (1, True), said
    kept = query(lab, "SELECT count(*) FROM matches")[0][0]
    assert f"{kept} of 300 matches are safe" in said
    assert lab.json(*arguments)["played_now"] == 300 - kept
    assert content(lab, "r.db") == content(lab, "whole.db")


def assault(*more, db):
    rules = ("--map=f.hmap", "--set=time_limit=10", "--seed=1")
    return ["tournament", "tanks", *more, "--matches=2", f"--db={db}", *rules]


@pytest.mark.parametrize("style", ["round-robin", "swiss"])
def test_both_roles_are_played_so_equal_agents_rate_alike_in_any_order(lab, style):
    field = [f"{name}=advanced" for name in "wxyz"]
    run = lab(*assault(*field, "--format", style, db="one.db"))
    assert "role" not in run.stderr
    assert {rating["elo"] for rating in lab.json("ratings", "one.db")["ratings"]} == {0}
    lab(*assault(*reversed(field), "--format", style, db="other.db"))
    assert content(lab, "one.db") == content(lab, "other.db")


def test_one_role_can_be_asked_for_and_a_database_keeps_it(lab):
    assert "played 'enemy'" in lab(*assault("random", "idle", "--role=enemy", db="r.db")).stderr
    assert "a new --db plays both" in lab(*assault("random", "idle", "ace", db="r.db")).stderr
    assert query(lab, "SELECT DISTINCT b, a FROM results ORDER BY b, a") == [
        ("idle", "ace"),
        ("random", "ace"),
        ("random", "idle"),
    ]
    assert "--role enemy" in lab.json("report", "r.db")["command"]
    refusal = lab(*assault("random", "idle", "--role=player", db="r.db"), status=2).stderr
    assert "with --role enemy, not with --role player" in refusal
    assert "same role" in lab(*words(*BOTS, "--role=blue", db="new.db"), status=2).stderr


def test_compare_plays_both_roles_unless_one_is_asked_for(lab):
    command = (
        "compare",
        "tanks",
        "advanced",
        "advanced",
        "--map=f.hmap",
        "--set=time_limit=10",
        "--matches=4",
    )
    both = lab.json(*command)
    assert (both["design"], both["pentanomial"]) == ("swapped sides", [0, 0, 2, 0, 0])
    assert lab.json(*command, "--role=enemy")["design"] == "fixed roles"


def test_a_double_forfeit_is_a_loss_for_each_and_no_part_of_the_fit(lab):
    arguments = words(*BOTS, "--seed=1", matches=6, seconds=60)
    lab(*arguments)
    (lab.folder / "without.db").write_bytes((lab.folder / "r.db").read_bytes())
    query(lab, "DELETE FROM matches WHERE id <= 3", "without.db")
    query(lab, "UPDATE matches SET result = 0, result_b = 0, ending = 'forfeit' WHERE id <= 3")
    without = {rating["name"]: rating for rating in lab.json("ratings", "without.db")["ratings"]}

    summary = lab.json(*arguments)
    lab("results", "r.db", "-o", "r.csv")
    assert (
        summary["ratings"]
        == lab.json("ratings", "r.db")["ratings"]
        == lab.json("ratings", "r.csv")["ratings"]
    )
    assert summary["ratings"] == [{**without[r["name"]], "matches": 12} for r in summary["ratings"]]
    assert sum(rating["points"] for rating in summary["ratings"]) == 18 - 3
    report = lab.json("report", "r.db")
    for agent in report["agents"]:
        assert agent["wins"] + agent["draws"] / 2 == without[agent["name"]]["points"]
    for pair in summary["pairs"] + report["pairs"]:
        sides = "SELECT result, result_b FROM results WHERE a = '{0}' AND b = '{1}' UNION ALL "
        sides += "SELECT result_b, result FROM results WHERE a = '{1}' AND b = '{0}'"
        rows = query(lab, sides.format(pair["a"], pair["b"]))
        assert [pair["wins"], pair["draws"], pair["losses"], pair["double_forfeits"]] == [
            *([own for own, _ in rows].count(points) for points in (1, 0.5, 0)),
            rows.count((0, 0)),
        ]
    assert "both lose" in lab("results", "r.db", "--match=1").stdout
    assert lab.json("results", "r.db")["matches"][0]["result_b"] == 0


def test_after_a_kill_the_file_alone_has_the_matches(lab):
    run = start(lab, words(*BOTS, matches=100_000))
    wait_for_matches(lab, run, 2)
    with closing(sqlite3.connect(lab.folder / "r.db")) as reader:
        reader.execute("BEGIN")
        [(seen,)] = reader.execute("SELECT count(*) FROM matches")
        run.kill()
        run.communicate()
    (lab.folder / "copy.db").write_bytes((lab.folder / "r.db").read_bytes())
    assert query(lab, "PRAGMA integrity_check", "copy.db") == [("ok",)]
    assert len(lab.json("results", "copy.db")["matches"]) == seen >= 2


def test_a_run_waits_for_a_slow_reader_and_lets_others_read(lab):
    lab(*words(*BOTS))
    with closing(sqlite3.connect(lab.folder / "r.db")) as reader:
        half_read = reader.execute("SELECT * FROM matches")
        run = start(lab, words(*BOTS, matches=4))
        assert "waiting for another program" in run.stderr.readline()
        assert len(lab.json("results", "r.db")["matches"]) == 6
        half_read.close()
    run.communicate()
    assert (run.returncode, stored(lab)) == (0, 12)


def test_a_running_tournament_can_be_read_but_not_joined_and_stops_on_ctrl_c(lab):
    lab(*words(*BOTS))
    lab.write(
        "stuck.py", PRELUDE + f"for turn in turns(): open('{lab.folder}/.started', 'w'); time.sleep(600)"
    )
    run = start(lab, words(*BOTS, "cmd:python3 stuck.py", "--no-clocks", "--no-sandbox"))
    try:
        wait_until((lab.folder / ".started").exists)
        assert "another running tournament" in lab(*words(*BOTS), status=2).stderr
        assert len(lab.json("ratings", "r.db")["ratings"]) == 3
        run.send_signal(signal.SIGINT)
        assert "6 of 12 matches are safe in r.db" in run.communicate(timeout=60)[1]
    finally:
        run.kill()
    assert run.returncode == -signal.SIGINT
    assert [path.name for path in lab.folder.glob("r.db*")] == ["r.db"]


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_database_is_read_in_a_folder_that_cannot_be_written(lab, journal):
    lab(*words(*BOTS))
    query(lab, f"PRAGMA journal_mode = {journal}")
    confined = ["bwrap", "--ro-bind", "/", "/", "--chdir", lab.folder, PROGRAM, "results", "r.db"]
    done = subprocess.run(confined, capture_output=True, text=True, check=False)
    if done.stderr.startswith("bwrap:"):
        pytest.skip(done.stderr)
    assert len(done.stdout.splitlines()) == 1 + 6, done.stderr
