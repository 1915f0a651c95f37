"""Puts many threads on the program's shared parts at once. It is for `./run test threads`."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from arena import POLITE
from served import Served, Viewer

pytestmark = pytest.mark.threads

SHORT = ("--seed=3", "--set=time_limit=10")
SMALL_PAINTBOL = ("--set=team_size=2", "--set=map.size=80")
SMALL_FIELD = "--set=map.size=50"


@pytest.mark.parametrize(
    "field",
    [
        ("paintbol", "basic", "heuristic", "tactician", *SMALL_PAINTBOL),
        ("steal-tower", "greedy", "markov", "cmd:holmgang agent steal-tower casual", SMALL_FIELD),
        ("tanks", "ace", "advanced", "learner", "--set=mode=duel"),
    ],
    ids=lambda field: field[0],
)
def test_a_tournament(holmgang, field):
    terms = *SHORT, "--matches=4", "--no-sandbox"  # A sanitized agent maps more memory than a sandbox allows.
    alone, shared = (
        holmgang.json("tournament", *field, *terms, f"--jobs={jobs}", f"--db={jobs}.db") for jobs in (1, 4)
    )
    assert len(alone["pairs"]) == 3
    assert (alone["pairs"], alone["ratings"]) == (shared["pairs"], shared["ratings"])


def test_a_comparison(holmgang):
    words = "compare", "steal-tower", "greedy", "casual", "--matches=8", SMALL_FIELD, *SHORT
    assert holmgang.json(*words, "--jobs=1") == holmgang.json(*words, "--jobs=4")


def test_a_search_for_a_balance(holmgang):
    holmgang("map", "generate", "field", "--seed=1", "--set=size=50", "-o", "small.hmap")
    search = (
        "markov",
        "casual",
        "--tune=idle_chance=0..1",
        "--target=0.4",
        "--tolerance=25%",
        "--map=small.hmap",
    )
    alone, shared = (
        holmgang.json(
            "balance", "steal-tower", *search, *SHORT, f"--jobs={jobs}", f"--db={jobs}.db", status=None
        )
        for jobs in (1, 4)
    )
    assert alone["results"] == shared["results"]


def test_a_chain_fitted_to_a_database(holmgang):
    holmgang("tournament", "steal-tower", "markov", "casual", "--matches=8", *SHORT, "--db=r.db")
    alone, shared = (
        holmgang.json("chain", "fit", "r.db", "--agent=markov", f"--jobs={jobs}") for jobs in (1, 4)
    )
    assert alone == shared


def test_a_training(holmgang):
    for jobs in 1, 4:
        sizes = "--matches=16", "--test-matches=4", f"--jobs={jobs}"
        holmgang("train", "tanks", "learner", "-o", f"{jobs}.htable", *sizes, *SHORT)
    assert (holmgang.folder / "1.htable").read_bytes() == (holmgang.folder / "4.htable").read_bytes()


def test_the_worker_of_a_ray_node(arena):
    teams = [{"agent": "greedy"}, {"agent": "markov"}]
    conditions = {"game": "steal-tower", "rules": [{"key": "time_limit", "value": "10"}]}
    with arena.start("ray-worker", "4", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:

        def hear():
            return json.loads(worker.stdout.readline())

        print(json.dumps({"conditions": conditions, "entrants": teams}), file=worker.stdin, flush=True)
        assert not hear().get("problem")
        for number in range(1, 9):
            fixtures = [{"id": number, "seed": 1, "teams": teams}]
            piece = {"number": number, "site": {"map_seed": number % 2, "fixtures": fixtures}}
            print(json.dumps({"piece": {**piece, "fixtures": fixtures}}), file=worker.stdin, flush=True)
        hashes = {hear()["number"]: hear()["result"]["hash"] for _ in range(8)}
    assert [hashes[number] for number in range(1, 9)] == [hashes[1], hashes[2]] * 4


def test_a_server_with_many_clients(arena):
    words = "tournament", "steal-tower", "greedy", "markov", "--matches=2", "--db=r.db", SMALL_FIELD, *SHORT
    assert arena.run(*words).returncode == 0
    server = Served(arena, "serve", "--agent", "mine=" + arena.mock(POLITE))

    def watch(agent):
        match = server.new_match(agent, "basic", rules={"time_limit": 10})
        with server.connect(match) as one, server.connect(match) as other:
            Viewer(one).send(type="speed", speed=32)
            name = Viewer(one).until("end")["replay"]
            assert Viewer(other).until("end")["replay"] == name
        return server.raw(f"/api/replays/{name}?token={server.token}")[0]

    def browse(_):
        assert server.ask("catalogue")["tournaments"]
        assert server.ask("studio", {"generator": "field", "seed": 1})["scene"]
        paths = "tournaments/r.db/report", "replays/r.db%2F1"
        return max(server.raw(f"/api/{path}?token={server.token}")[0] for path in paths)

    with ThreadPoolExecutor(6) as clients:
        watchers, browsers = clients.map(watch, ["mine", "mine", "heuristic"]), clients.map(browse, range(3))
        assert [*watchers, *browsers] == [200] * 6
    server.stop()
