"""Names in any script: one spelling, aligned tables, and no power over the terminal."""

import json
import sqlite3
from contextlib import closing

COMPOSED, DECOMPOSED = "Zo\u00e9", "Zoe\u0301"
QUICK = ("--matches", 2, "--set", "time_limit=5")


def test_tables_stay_aligned(holmgang):
    widths = {
        "plain": 5,
        "张伟": 4,
        "さくら": 6,
        "김철수": 6,
        "x\u0301y": 2,
        "😀": 2,
        "👩\u200d🚀": 2,
        "🇳🇴": 2,
        "❤\ufe0f": 2,
    }
    holmgang.write("r.csv", "a,b,result\n" + "".join(f"{name},other,0.5\n" for name in widths))
    lines = holmgang("ratings", "r.csv").stdout.splitlines()
    rows = {next(line for line in lines if name in line).replace(name, "." * n) for name, n in widths.items()}
    assert len({row.index("50") for row in rows}) == 1


def test_a_name_cannot_rearrange_or_command_the_terminal(holmgang):
    name = "a\u202eb\u009b2Jc\u2028d\u2066e"
    holmgang.write("r.csv", f"a,b,result\n{name},x,0.5\n")
    assert "a?b?2Jc?d?e" in holmgang("ratings", "r.csv").stdout
    text = holmgang("ratings", "r.csv", "--json").stdout
    assert text.isascii()
    assert name in [rating["name"] for rating in json.loads(text)["ratings"]]


def test_composed_and_decomposed_accents_are_one_name(holmgang):
    holmgang.write("r.csv", f"a,b,result\n{COMPOSED},x,1\nx,{DECOMPOSED},1\n")
    agents = holmgang.json("ratings", "r.csv", "--anchor", DECOMPOSED)["ratings"]
    assert {rating["name"] for rating in agents} == {COMPOSED, "x"}
    done = holmgang("tournament", "paintbol", f"{COMPOSED}=random", f"{DECOMPOSED}=basic", *QUICK, status=2)
    assert "two agents are named" in done.stderr


def test_a_database_with_a_decomposed_name_resumes(holmgang):
    def play(name):
        return holmgang("tournament", "paintbol", f"{name}=random", "basic", *QUICK, "--db", "t.db").stdout

    play(DECOMPOSED)
    with closing(sqlite3.connect(holmgang.folder / "t.db")) as database, database:
        assert database.execute("UPDATE agents SET name = ? WHERE name = ?", (DECOMPOSED, COMPOSED)).rowcount
    for name in (DECOMPOSED, COMPOSED):
        assert "0 of them new" in play(name)
    assert len(holmgang.json("results", "t.db", "--agent", COMPOSED)["matches"]) == 2
