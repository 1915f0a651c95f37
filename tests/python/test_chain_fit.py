"""`chain fit` on a results database."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from conftest import Holmgang

RACES = ("tournament", "steal-tower", "--seed=1", "--db=r.db", "--set=time_limit=12", "--set=map.size=50")

REPORTER = """
    from holmgang.steal_tower import Agent

    class Reporter(Agent):
        turns = 0

        def act(self, me):
            self.turns += 1
            me.report("Early" if self.turns % 7 < 4 else "Late")

        def finish(self, me):
            me.report("Done")
"""


def export_replays(holmgang: Holmgang, agent: str) -> None:
    (holmgang.folder / "replays").mkdir()
    for match in holmgang.json("results", "r.db", f"--agent={agent}")["matches"]:
        holmgang("results", "r.db", f"--match={match['id']}", "-o", f"replays/{match['id']}.hreplay")


@pytest.mark.slow
def test_it_gives_what_its_replays_give_and_holds_out_whole_maps(holmgang: Holmgang) -> None:
    holmgang(*RACES, "markov", "casual", "greedy", "--matches=6")
    export_replays(holmgang, "markov")
    words = ("--agent=markov", "--hold-out=0.25")
    fit = holmgang.json("chain", "fit", "r.db", *words)
    # Each of the three maps has four of its matches.
    assert (fit["replays"], fit["check"]["held_out_replays"]) == (8, 4)
    assert fit == holmgang.json("chain", "fit", "r.db", *words, "--jobs=1")
    assert fit == holmgang.json("chain", "fit", "replays", *words)
    assert "casual, greedy, markov" in holmgang("chain", "fit", "r.db", status=2).stderr


def test_a_name_means_the_current_version_of_that_entrant(holmgang: Holmgang) -> None:
    for chance in (0.5, 0.6):
        holmgang(*RACES, "markov", f"lazy=markov:idle_chance={chance}", "--matches=2")
    for agent in ("markov", "lazy"):
        assert holmgang("chain", "fit", "r.db", f"--agent={agent}").stderr == ""
        assert holmgang.json("chain", "fit", "r.db", f"--agent={agent}")["sequences"] == 2


def test_a_match_that_no_longer_plays_the_same_is_refused(holmgang: Holmgang) -> None:
    holmgang(*RACES, "markov", "casual", "--matches=2")
    with closing(sqlite3.connect(holmgang.folder / "r.db")) as database, database:
        database.execute("UPDATE matches SET seed = seed + 1 WHERE id = 2")
    refusal = holmgang("chain", "fit", "r.db", "--agent=markov", status=2).stderr
    assert "r.db: match 2: it ends differently" in refusal


@pytest.mark.slow
def test_a_programs_states_come_from_the_database(holmgang: Holmgang) -> None:
    script = holmgang.write("mine/reporter.py", REPORTER)
    holmgang(*RACES, script, "markov", "--matches=2", "--no-sandbox")
    shutil.rmtree(script.parent)
    export_replays(holmgang, "reporter")
    fit = holmgang.json("chain", "fit", "r.db", "--agent=reporter")
    assert (fit["states"], fit["sequences"]) == (["Early", "Late", "Done"], 2)
    assert fit == holmgang.json("chain", "fit", "replays", "--agent=reporter")
