"""`--ray`, on one real cluster of two nodes that cannot see the program or the agents' files."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest
from arena import wait_until
from conftest import PROGRAM
from environments import vector
from leagues import IDLER, WORKER, League
from policies import policy_for
from ray_cluster import ADDRESS, Cluster

from holmgang import Replay
from holmgang._ray.backlog import Backlog
from holmgang._ray.packing import Packer

BOT = """
from holmgang.steal_tower import Agent
from tactics import goal

class Bot(Agent):
    def act(self, me):
        me.move_to(goal(me))
        me.report("busy")
        print("turn", me.turn)
"""
TACTICS = """
def goal(me):
    trip = None if me.full else me.nearest(me.logs)
    return trip.site if trip else me.home
"""
IN_PLAY = """
import os, pathlib, signal, time
from holmgang.steal_tower import Agent

class Bot(Agent):
    def act(self, me):"""
# It says where it is, and then waits for as long as that node's gate is shut.
GATED = """
        if node := os.getenv("NODE_NAME"):
            pathlib.Path(os.environ["HOME"], f"{node}.reached").touch()
            while pathlib.Path(os.environ["HOME"], f"{node}.shut").exists():
                time.sleep(0.05)
"""
# Its parent is a supervisor, whose parent is the worker.
WRECKER = """
        worker = int(pathlib.Path(f"/proc/{os.getppid()}/stat").read_text().split()[3])
        assert "ray-worker" in pathlib.Path(f"/proc/{worker}/cmdline").read_text()
        os.kill(worker, signal.SIGKILL)
"""
BUILT = """
command = "./made"
build = "./make.sh"
"""
MAKE = """#!/bin/sh
echo "$NODE_NAME" >> "$HOME/builds"
printf '#!/bin/sh\\nexec holmgang agent steal-tower greedy\\n' > made
chmod +x made
"""
SHORT = ("--seed=7", "--set=time_limit=20", "--json")
ON_RAY = f"--ray={ADDRESS}"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    private = tmp_path_factory.mktemp("private")
    shutil.copy(PROGRAM, private / "holmgang")
    (private / "built").mkdir()
    files = {"bot.py": BOT, "tactics.py": TACTICS, "gated.py": IN_PLAY + GATED}
    for name, text in {**files, "built/agent.toml": BUILT, "built/make.sh": MAKE}.items():
        (private / name).write_text(text)
    (private / "built/make.sh").chmod(0o755)
    with closing(Cluster(private)) as started:
        started.add_node()
        started.add_node()
        yield started


def start(cluster, *words, **options):
    return cluster.start("./holmgang", *words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def finish(process, status=0):
    out, err = process.communicate(timeout=300)
    assert process.returncode == status, err
    return json.loads(out) if status == 0 else err


def tournament(cluster, database, *words, sandbox="--no-sandbox"):
    return start(cluster, "tournament", "steal-tower", *words, sandbox, *SHORT, f"--db={database}")


def matches_in(cluster, database):
    with closing(sqlite3.connect(cluster.private / database)) as results:
        assert results.execute("SELECT error FROM teams WHERE crashed OR timeouts").fetchall() == []
        return sorted(results.execute("SELECT a, b, seed, map_seed, result, hash FROM matches"))


def shut_gates(cluster, *nodes):
    for old in [*cluster.temporary.glob("*.reached"), *cluster.temporary.glob("*.shut")]:
        old.unlink()
    for node in nodes:
        (cluster.temporary / f"{node}.shut").touch()


def wait_at_gates(cluster, process, *nodes):
    marks = [cluster.temporary / f"{node}.reached" for node in nodes]
    wait_until(lambda: all(mark.exists() for mark in marks) or process.poll() is not None)
    assert process.poll() is None, process.communicate()


@pytest.mark.slow
def test_a_league_plays_on_the_nodes_as_it_does_here(cluster, holmgang):
    league = League(holmgang, ["Ada", "Bob", "Cyd"])
    league.hand_in(Ada=WORKER, Bob=IDLER, Cyd=WORKER)
    shutil.move(league.folder, cluster.private / "league")
    students = finish(start(cluster, "league", "run", "league", "--final", ON_RAY, "--json"))["students"]
    assert all(row["final"] and row["elo"] is not None for row in students)
    assert finish(start(cluster, "league", "appeal", "league", "Ada", "--json"))["same"]
    with closing(sqlite3.connect(cluster.private / "league/league.db")) as database:
        assert database.execute("SELECT count(*) FROM matches WHERE rival").fetchone()[0] >= 4


@pytest.mark.slow
def test_a_policy_plays_on_the_nodes_as_it_does_here(cluster):
    policy_for(vector(1, "steal-tower"), "steal-tower", (-8,)).save(cluster.private / "p.npz")
    for database, *where in ("p-here.db",), ("p-there.db", ON_RAY):
        finish(tournament(cluster, database, "p.npz", "markov", "--matches=2", *where, sandbox="--sandbox"))
    assert matches_in(cluster, "p-there.db") == matches_in(cluster, "p-here.db")


@pytest.mark.slow
def test_a_mixed_team_plays_on_the_nodes_as_it_does_here(cluster):
    (cluster.private / "post.py").write_text(IN_PLAY.replace("steal_tower", "agent") + " pass\n")
    (cluster.private / "mix.toml").write_text(
        '[[players]]\nagent = "basic"\n[[players]]\nagent = "post.py"\n'
    )
    words = ("paintbol", "mix.toml", "basic", "--matches=2", "--set=team_size=2", *SHORT)
    for database, *where in ("mix-here.db",), ("mix-there.db", ON_RAY):
        finish(start(cluster, "tournament", *words, f"--db={database}", *where))
    assert matches_in(cluster, "mix-there.db") == matches_in(cluster, "mix-here.db")
    assert finish(start(cluster, "compare", *words, ON_RAY))["matches"] == 2


@pytest.mark.slow
def test_a_report_card_is_the_same_from_the_nodes(cluster):
    words = ("evaluate", "tanks", "ace", "--matches=2", "--set=mode=duel", "--set=team_size=2", *SHORT)
    for database, *where in ("card-here.db",), ("card-there.db", ON_RAY):
        finish(start(cluster, *words, f"--db={database}", *where))
    assert matches_in(cluster, "card-there.db") == matches_in(cluster, "card-here.db")


@pytest.mark.slow
def test_prints_and_states_come_back_from_the_nodes(cluster):
    finish(tournament(cluster, "said.db", "bot.py", "markov", "--matches=2", ON_RAY))
    finish(start(cluster, "results", "said.db", "--match=1", "-o", "said.hreplay", "--json"))
    replay = Replay(cluster.private / "said.hreplay")
    assert [entry["text"] for entry in replay.journal()[:2]] == ["turn 0", "turn 1"]
    assert replay.frames()["agent_state"][1, 0] == "busy"


@pytest.mark.slow
def test_results_are_those_of_one_job_and_two(cluster):
    field = (cluster.private / "bot.py", "built", "markov", "--matches=4")
    shared = finish(tournament(cluster, "ray.db", *field, ON_RAY))
    builds = (cluster.temporary / "builds").read_text().split()
    assert builds and len(builds) == len(set(builds))
    finish(tournament(cluster, "boxed.db", *field, ON_RAY, "--share=tactics.py", sandbox="--sandbox"))
    assert matches_in(cluster, "boxed.db") == matches_in(cluster, "ray.db")
    assert not (cluster.private / "built/made").exists()
    for jobs in (1, 2):
        local = finish(tournament(cluster, f"{jobs}.db", *field, f"--jobs={jobs}"))
        assert (local["pairs"], local["ratings"]) == (shared["pairs"], shared["ratings"])
        assert matches_in(cluster, f"{jobs}.db") == matches_in(cluster, "ray.db")
    assert len(matches_in(cluster, "ray.db")) == 12


@pytest.mark.slow
def test_a_search_that_plays_round_after_round_finds_the_same(cluster):
    search = ("balance", "steal-tower", "markov", "casual", "--tune=idle_chance=0..0.9", "--target=0.4")
    search += ("--tune=map.size=50..60", "--as-written", "--tolerance=0.2", *SHORT)
    shared = finish(start(cluster, *search, ON_RAY, "--db=search.db"))
    local = finish(start(cluster, *search, "--jobs=1"))
    assert (shared["results"], shared["samples"]) == (local["results"], local["samples"])
    with closing(sqlite3.connect(cluster.private / "search.db")) as database, database:
        lost = database.execute("DELETE FROM trials WHERE seed % 5 = 0").rowcount
    resumed = finish(start(cluster, *search, ON_RAY, "--db=search.db"))
    assert (resumed["results"], resumed["played_now"]) == (local["results"], lost)


def test_a_map_file_a_command_and_further_files_are_shipped(cluster):
    finish(start(cluster, "map", "generate", "field", "--seed=1", "-o", "field.hmap", "--json"))
    (cluster.private / "reader.py").write_text('open("notes" + ".txt")' + BOT)
    (cluster.private / "notes.txt").touch()
    command = f"cmd:{cluster.private}/holmgang agent steal-tower greedy"
    words = ("compare", "steal-tower", "reader.py", command, "--matches=4", "--map=field.hmap", *SHORT)
    shared = finish(start(cluster, *words, ON_RAY, "--ship=notes.txt", "--jobs=1"))
    assert shared == finish(start(cluster, *words))


@pytest.mark.slow
def test_a_match_that_always_fails_ends_the_run(cluster):
    (cluster.private / "wrecker.py").write_text(IN_PLAY + WRECKER)
    run = tournament(cluster, "wrecked.db", "wrecker.py", "markov", "--matches=2", ON_RAY)
    assert "failed 4 times; on node 127.0.0.1, the worker was killed" in finish(run, status=1)


@pytest.mark.slow
def test_killing_the_program_leaves_nothing_on_the_nodes(cluster):
    shut_gates(cluster, "node-0", "node-1")
    run = tournament(cluster, "killed.db", "gated.py", "markov", "--matches=8", "--no-clocks", ON_RAY)
    wait_at_gates(cluster, run, "node-0", "node-1")
    assert cluster.processes("ray-worker") and list(cluster.temporary.glob("holmgang-ray-*"))
    cluster.send_signal(run, signal.SIGKILL)
    run.communicate()
    wait_until(lambda: not any(map(cluster.processes, ["holmgang._ray", "ray::Host", "holmgang-ray-"])))
    wait_until(lambda: not list(cluster.temporary.glob("holmgang-ray-*")))


@pytest.mark.slow
def test_a_build_that_fails_on_a_node_is_bad_input(cluster):
    (cluster.private / "broken").mkdir()
    (cluster.private / "broken/agent.toml").write_text('command = "true"\nbuild = "echo no luck; exit 3"')
    message = finish(tournament(cluster, "broken.db", "broken", "markov", "--matches=2", ON_RAY), status=2)
    assert "on node 127.0.0.1: agent 'broken': its build exited with status 3" in message
    assert "no luck" in message


@pytest.mark.parametrize(
    ("address", "expected"),
    [("127.0.0.1:9", "nothing answers at 127.0.0.1:9"), ("local", "'local' is not HOST:PORT")],
)
def test_a_wrong_address_is_refused(cluster, address, expected):
    run = tournament(cluster, "none.db", "greedy", "markov", "--matches=2", f"--ray={address}")
    assert expected in finish(run, status=2)


def test_a_python_without_ray_is_refused(cluster):
    bare = cluster.private / "bare"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", bare], check=True)
    words = ("tournament", "steal-tower", "greedy", "markov", "--matches=2", ON_RAY)
    run = start(cluster, *words, env={"HOLMGANG_PYTHON": str(bare / "bin/python")})
    assert f"{bare}/bin/python -m pip install 'ray[client]>=2.61'" in finish(run, status=2)


@pytest.mark.slow
def test_every_result_arrives_when_one_node_dies_and_another_joins(cluster):
    shut_gates(cluster, "node-0", "node-1")
    field = ("gated.py", "markov", "--matches=12", "--no-clocks")
    run = tournament(cluster, "lost.db", *field, ON_RAY)
    wait_at_gates(cluster, run, "node-0", "node-1")
    cluster.kill_last_node()
    wait_at_gates(cluster, run, cluster.add_node())
    shut_gates(cluster)
    _, notices = run.communicate(timeout=300)
    assert run.returncode == 0 and "its matches will be played again" in notices, notices
    finish(tournament(cluster, "whole.db", *field))
    assert len(matches_in(cluster, "lost.db")) == 12
    assert matches_in(cluster, "lost.db") == matches_in(cluster, "whole.db")


def test_a_large_batch_is_cut_for_all_cores_and_keeps_its_map():
    backlog = Backlog()
    backlog.add({"map_seed": 5, "fixtures": [{"id": number} for number in range(3540)]})
    backlog.record_pace(0.1)
    pieces = [backlog.take(cores=64) for _ in iter(backlog.peek, None)]
    assert [fixture["id"] for piece in pieces for fixture in piece.fixtures] == list(range(3540))
    assert (len(pieces[0].fixtures), len(pieces[-1].fixtures)) == (10, 1)
    assert all(piece.site == {"map_seed": 5, "fixtures": [{"id": 0}]} for piece in pieces)


@pytest.mark.parametrize("arrives", [False, True])
def test_cores_that_another_job_took_first_are_sought_elsewhere(monkeypatch, arrives):
    from holmgang._ray import dispatcher

    first, second = ({"id": letter * 56, "name": letter, "cores": 2, "free_cores": 2} for letter in "ab")
    ray, clock = Mock(), Mock()
    ray.util.client.ray.is_connected.return_value = False
    clock.monotonic.return_value = 0
    monkeypatch.setattr(dispatcher, "ray", ray)
    monkeypatch.setattr(dispatcher, "time", clock)
    monkeypatch.setattr(dispatcher.node, "survey", lambda: [first, second])
    run = dispatcher.Dispatcher(Mock(), Mock(), jobs=2)
    run._survey()
    if arrives:
        run._on_arrived(*run._workers, Mock())
    first["free_cores"] = 0
    clock.monotonic.return_value = dispatcher.SECONDS_TO_ARRIVE + 1
    run._survey()
    assert [worker.node_name for worker in run._workers] == ["a" if arrives else "b"]
    assert ray.kill.called != arrives


@pytest.mark.parametrize("sandboxed", [False, True])
def test_links_and_imports_bring_files_along_only_without_the_sandbox(tmp_path, sandboxed):
    (tmp_path / "agent/.git").mkdir(parents=True)
    for name, text in {"bot.py": BOT, "tactics.py": TACTICS, "unused.py": "", "weights": "123"}.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "agent/outside").symlink_to("../weights")
    (tmp_path / "agent/loop").symlink_to(".")
    packer = Packer(sandboxed)
    packer.add(tmp_path / "agent")
    packer.add(tmp_path / "bot.py")
    files = {path.removeprefix(f"{tmp_path}/"): file for path, file in packer.files.items()}
    expected = {"agent", "agent/loop", "agent/outside", "bot.py"}
    assert set(files) == expected
    assert files["agent/outside"].content == (None if sandboxed else b"123")
    assert files["agent/loop"].link == "."
