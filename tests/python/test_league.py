"""A league's settings, students, trials, marks and final, through the teacher's commands."""

import csv
import shutil
import sqlite3
import stat
import time
from contextlib import closing

import pytest
from conftest import PROGRAM, ROOT
from leagues import CRASHER, IDLER, WORKER, League


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def utc(seconds):
    return time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(seconds))


def test_from_a_roster_to_final_marks_and_an_appeal(holmgang):
    league = League(holmgang, ["Ada", "Bob", "Cyd", "Dan"])
    league.edit("rank_bonus = 0", "rank_bonus = 5")
    league.hand_in(Ada=WORKER, Bob=IDLER, Cyd=CRASHER)
    assert league.grades()["Ada"]["mark"] is None
    league.hand_in(Bob=CRASHER)
    grades = league.grades("run")
    assert [row["status"] for row in grades.values()] == ["ok", "ok", "broken", "missing"]
    assert (grades["Bob"]["upload"], grades["Bob"]["mark"], grades["Ada"]["bonus"]) == (1, 0, 5)
    assert grades["Ada"]["elo"] > grades["Bob"]["elo"] and grades["Dan"]["elo"] is None
    assert not any(row["final"] for row in grades.values())
    assert grades["Cyd"]["note"] == "the last upload is broken: ValueError: no luck"
    assert "has not been played" in league("appeal", "Ada", status=2).stderr

    grades = league.grades("run", "--final")
    assert all(row["final"] for row in grades.values())
    [against] = grades["Ada"]["staff"]
    assert grades["Ada"]["mark"] == pytest.approx(5 + 100 * min(1, against["points"] / 2 / 0.75), abs=0.01)
    maps = dict(league.sql("SELECT kind, count(DISTINCT map_seed) FROM matches WHERE NOT rival GROUP BY 1"))
    assert maps == {"trial": 1, "ranked": 1, "final": 1}
    assert league.sql("SELECT count(DISTINCT map_seed) FROM matches WHERE NOT rival") == [(3,)]
    assert league.json("appeal", "ada@example.edu")["same"]
    league.sql("UPDATE matches SET hash = '0' WHERE kind = 'final' AND number = 1")
    assert [match["same"] for match in league.json("appeal", "Ada", status=1)["matches"]] == [True, False]

    league("export", "-o", "code", "--all")
    assert (holmgang.folder / "code/002-bob/2/bot.py").read_text() == CRASHER
    trials = [(row["name"], row["trial"]) for row in rows_of(holmgang.folder / "code/uploads.csv")]
    assert trials == [("Ada", "works"), ("Bob", "works"), ("Bob", "broken"), ("Cyd", "broken")]


def test_the_deadline_takes_the_last_working_upload_before_it(holmgang):
    now = int(time.time())
    league = League(holmgang, ["Ada", "Bob"], f"--deadline={utc(now - 100)}")
    league.edit("peers = 2", "peers = 0")
    league.hand_in(Ada=IDLER)
    league.hand_in(Ada=WORKER, Bob=WORKER)
    # As if they had come through the site: the first at the very deadline, and the others after it.
    league.sql("UPDATE submissions SET sender = entrant, time = ? + (id > 1)", now - 100)
    grades = league.grades("run")
    assert (grades["Ada"]["upload"], grades["Ada"]["final"]) == (1, True)
    assert (grades["Bob"]["status"], grades["Bob"]["note"]) == ("missing", "the last upload is late")

    league.edit(r"\[extensions\]", f'[extensions]\n"Bob@example.edu" = "{utc(now + 1000)}"')
    grades = league.grades("run")
    assert (grades["Bob"]["status"], grades["Bob"]["final"], grades["Ada"]["final"]) == ("ok", False, True)


def test_links_are_private_and_names_stay_text(holmgang):
    holmgang.write("class.csv", 'name,email\n"=SUM(1,2)",a@example.edu\nZoë,z@example.edu\n')
    holmgang("league", "new", "league", "tanks", "--roster=class.csv", "--url=https://example.edu/ai/")
    folder = holmgang.folder / "league"
    holmgang("league", "grades", "league", "-o", "grades.csv")
    for file in folder / "links.csv", holmgang.folder / "grades.csv":
        assert file.read_bytes().startswith(b"\xef\xbb\xbfname,")
        assert [row["name"] for row in rows_of(file)] == ["'=SUM(1,2)", "Zoë"]
    assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}
    site, token = rows_of(folder / "links.csv")[0]["link"].split("#")
    assert (site, len(token)) == ("https://example.edu/ai/", 40)
    assert token.encode() not in (folder / "league.db").read_bytes()

    before = (folder / "league.db").read_bytes()
    assert "exists" in holmgang("league", "new", "league", "tanks", "--roster=class.csv", status=2).stderr
    assert (
        "not a file of grades" in holmgang("league", "grades", "league", "-o", "class.csv", status=2).stderr
    )
    assert (folder / "league.db").read_bytes() == before


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--deadline=2031-03-30 02:30 Europe/Oslo", "does not exist"),
        ("--deadline=2071-10-25 02:30 Europe/Oslo", "comes twice"),
        ("--deadline=2031-03-14 23:59", "needs a time zone"),
        ("--deadline=2031-03-14 23:59 EST", "no time zone's name"),
        ("--deadline=2031-03-14 23:59 Europe/Olso", "unknown time zone"),
        ("--deadline=2031-02-30 12:00 UTC", "expected a date"),
        ("--deadline=2031-03-14", "expected a date"),
        ("--url=example.edu", "expected an address"),
        ("--set=time_limt=3", "time_limit"),
        ("--role=enemy", "same role"),
    ],
)
def test_a_bad_flag_makes_no_league(holmgang, flag, cause):
    holmgang.write("class.csv", "name\nAda\n")
    done = holmgang("league", "new", "league", "steal-tower", "--roster=class.csv", flag, status=2)
    assert cause in done.stderr and flag.split("=")[0] in done.stderr
    assert not (holmgang.folder / "league").exists()


@pytest.mark.parametrize(
    ("deadline", "late"),
    [("2031-07-01 14:00 Europe/Oslo", "false"), ("2031-07-01T06:59:59-05:00", "true")],
)
def test_a_deadline_is_in_its_zone(holmgang, deadline, late):
    league = League(holmgang, ["Ada"], f"--deadline={deadline}")
    league.hand_in(Ada=IDLER)
    league.sql("UPDATE submissions SET sender = 1, time = unixepoch('2031-07-01 12:00')")
    league("export", "-o", "code")
    assert rows_of(holmgang.folder / "code/uploads.csv")[0]["late"] == late


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("aliases = false", "sandbox = false", "unknown key 'sandbox'"),
        ("aliases = false", "limits.share = ['/']", "unknown limit 'share'"),
        ("aliases = false", "deadline = 2031-03-14T23:59:00Z", "in quotes"),
        ("final = 2", "final = 3", "even number"),
        ("time_limit = 40", "time_limit = -1", "time_limit"),
        ('agent = "easy"', 'agent = "eesy"', "did you mean 'easy'"),
        ('agent = "easy"', 'agent = "lost.py"', "no such file"),
        ("marks = 100", "mark = 100", "did you mean 'marks'"),
        ('# "Ada Lovelace"', '"Ada"', "needs a deadline"),
    ],
)
def test_a_fault_in_the_settings_is_named_with_its_line(holmgang, old, new, cause):
    league = League(holmgang)
    lines = (league.folder / "league.toml").read_text().splitlines()
    [line] = [number for number, text in enumerate(lines, 1) if old in text]
    league.edit(old, new)
    error = league("grades", status=2).stderr
    assert f"league.toml:{line}:" in error and cause in error


def test_a_new_roster_keeps_links_and_uploads(holmgang):
    league = League(holmgang, ["Ada", "Bob"])
    league.hand_in(Ada=IDLER, Bob=IDLER)
    links = "SELECT link FROM students WHERE id = 1"
    before = league.sql(links)
    holmgang.write("new.csv", "name,email\nAda King,ADA@example.edu\nCyd,cyd@example.edu\n")
    changes = league.json("roster", "new.csv")
    assert (changes["added"], changes["absent"]) == (["Cyd"], ["Bob"])
    assert list(league.links("links-2.csv")) == ["Cyd"] and league.sql(links) == before
    assert list(league.grades()) == ["Ada King", "Bob", "Cyd"]
    assert league.json("roster", "new.csv", "--drop")["links"] is None
    assert list(league.grades()) == ["Ada King", "Cyd"]
    assert league.json("export", "--all", "-o", "all")["uploads"] == 2
    assert league.json("export", "Ada King", "-o", "code")["uploads"] == 1

    assert league.json("link", "ada king")["links"][0]["link"] not in league.links().values()
    assert league.sql(links) != before
    assert "did you mean 'Cyd'" in league("link", "Cyf", status=2).stderr


def test_a_new_roster_changes_only_what_it_says(holmgang):
    def enrol(text, status=0):
        holmgang.write("new.csv", text)
        return league("roster", "new.csv", status=status)

    def played():
        league("grades", "-o", "grades.csv")
        return [(row["team"], row["upload"], row["ID"]) for row in rows_of(holmgang.folder / "grades.csv")]

    league = League(holmgang, ["Ada", "Bob", "Cyd"], "--set=time_limit=1")
    league.hand_in(Ada=IDLER, Bob=IDLER)
    league("run")
    assert "'Ada' pass to 'Red'" in enrol("name,ID,team\nAda,1,Red\nBob,2,Red\nCyd,3,TBD\n").stdout
    assert played() == [("Red", "2", "1"), ("Red", "2", "2"), ("", "", "3")]
    enrol("name,team\nAda,Blue\nBob,Blue\n")
    enrol("name\nAda\n")
    assert played() == [("Blue", "2", "1"), ("Blue", "2", "2"), ("", "", "3")]
    assert "'Blue' no longer count" in enrol("name,team\nBob,\n").stdout

    for namesake in ("name,ID\nAda,9\n", "name,email\nAda,other@example.edu\n"):
        assert "two students would be called 'Ada'" in enrol(namesake, status=2).stderr
    enrol("name,email\nAda,other@example.edu\nBob,bob@example.edu\nCyd,cyd@example.edu\n")
    assert played() == [("Blue", "2", "1"), ("", "", "2"), ("", "", "3")]


def test_an_old_download_displaces_later_work_only_on_the_teachers_word(holmgang):
    league = League(holmgang, ["Ada"])
    league.hand_in(Ada=IDLER)
    league.hand_in(Ada=WORKER)
    [left] = league.json("import", "import-1", status=1)["unmatched"]
    assert "upload 1 again" in left["reason"] and league.sql("SELECT count(*) FROM submissions") == [(2,)]
    assert league.json("import", "import-1", "--match=Ada=Ada")["imported"][0]["new"]


def test_a_staff_bot_that_crashes_gives_no_marks(holmgang):
    league = League(holmgang, ["Ada"], staff="ours.py")
    (league.folder / "ours.py").write_text(IDLER.replace("pass", "assert me.time < 10, 'no luck'"))
    league.hand_in(Ada=IDLER)
    error = league("run", status=2).stderr
    assert "the staff bot 'ours' crashed" in error and "no luck" in error
    assert league.grades()["Ada"]["mark"] is None


def test_a_students_program_sees_no_league_and_no_engine(holmgang):
    league = League(holmgang, ["Ada"], staff="secret.py")
    (league.folder / "secret.py").write_text(WORKER)
    checks = f"""
import glob, os, subprocess
assert os.listdir("/agent") and not os.path.exists({str(league.folder)!r})
assert not os.path.exists("/agent/secret.py")
assert not glob.glob({holmgang.environment["XDG_CACHE_HOME"]!r} + "/*/*scratch*")
assert subprocess.getstatusoutput({str(PROGRAM.resolve())!r} + " --version")[0] != 0
"""
    league.hand_in(Ada=checks + IDLER)
    assert league.grades("run")["Ada"]["status"] == "ok", league.sql("SELECT log FROM submissions")

    # Marks are against the staff's file as it is now.
    (league.folder / "secret.py").write_text("import nothing\n" + IDLER)
    assert league.grades()["Ada"]["mark"] is None
    assert "the staff bot 'secret'" in league("run", status=2).stderr


def test_a_missing_interpreter_marks_nobody_broken(holmgang):
    league = League(holmgang, ["Ada"])
    league.hand_in(Ada=IDLER)
    error = league("run", status=2, env={"HOLMGANG_PYTHON": "no-python"}).stderr
    assert "upload 1 of Ada cannot play" in error
    assert league.sql("SELECT trial FROM submissions") == [("waiting",)]


@pytest.mark.parametrize(("flags", "teams"), [((), [0, 1]), (("--role=enemy",), [1, 1])])
def test_teams_with_roles(holmgang, flags, teams):
    league = League(holmgang, ["Ada"], "--set=time_limit=5", *flags, game="tanks", staff="idle")
    league.hand_in(Ada=IDLER.replace("steal_tower", "tanks"))
    assert league.grades("run")["Ada"]["staff"][0]["matches"] == 2
    assert [team for (team,) in league.sql("SELECT team FROM matches WHERE kind = 'ranked'")] == teams


def test_a_league_of_version_1_opens_and_repeats_its_final(holmgang):
    folder = shutil.copytree(ROOT / "tests/pinned/samples/v1-league", holmgang.folder / "league")
    before = (folder / "league.db").read_bytes()
    students = holmgang.json("league", "run", "league")["students"]
    assert [(row["status"], row["final"]) for row in students] == [("ok", True)] * 2 + [("broken", True)]
    assert (folder / "league.db").read_bytes() == before
    assert holmgang.json("league", "appeal", "league", "Ada")["same"]

    with closing(sqlite3.connect(folder / "league.db")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "a newer Holmgang" in holmgang("league", "grades", "league", status=2).stderr
