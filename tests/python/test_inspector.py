"""The observation that the viewer's inspector shows is the one that the agent was sent."""

import base64
import hashlib
import json
import random
import struct

import pytest
from served import Served, Viewer

# It walks about, and prints the digest of each observation's very text.
WITNESS = """
    import hashlib
    hear()
    say(type="ready", sensors="{sensors}")
    while (turn := json.loads(line := sys.stdin.readline()))["type"] == "turn":
        log(hashlib.sha1(line.partition('"observation":')[2].removesuffix("}}\\n").encode()).hexdigest())
        act(turn, {{"do": "move_to", "x": 20.1 + turn["turn"] / 3, "z": 30}})
"""
ENCODED = """
    hear()
    say(type="query", ask="encoding", options={"turns_per_step": 2})
    encoding = hear()
    say(type="ready", encoder={"turns_per_step": 2})
    with open("steps.jsonl", "w") as steps:
        print(json.dumps(encoding), file=steps)
        while (step := hear())["type"] == "step":
            print(json.dumps(step), file=steps)
            act(step, choices=[1] * len(encoding["actions"]))
"""


@pytest.fixture
def serve(arena):
    started = []
    yield lambda *words: started.append(Served(arena, "serve", *words)) or started[-1]
    for server in started:
        server.stop()


def stream_of(server, name):
    status, text = server.raw(f"/api/replays/{name.replace('/', '%2F')}?token={server.token}")
    assert status == 200, text
    return [json.loads(line) for line in text.splitlines()]


def assert_as_witnessed(server, lines, **source):
    """In any order, as when scrubbing."""
    prints = [entry for line in lines for entry in line.get("journal", []) if entry["kind"] == "print"]
    assert len({entry["text"] for entry in prints}) >= 10
    for entry in random.Random(1).sample(prints, min(len(prints), 25)):
        reply = server.ask("observation", {**source, "seat": entry["seat"], "tick": entry["tick"]})
        assert hashlib.sha1(reply["json"].encode()).hexdigest() == entry["text"], entry
        assert reply["sensors_known"] and not reply["encoded"]


def assert_replay_as_witnessed(server, name):
    lines = stream_of(server, name)
    assert_as_witnessed(server, lines, replay=name, hash=lines[-1]["result"]["hash"])


@pytest.mark.parametrize(
    ("game", "opponent", "sensors"),
    [("paintbol", "heuristic", "all"), ("paintbol", "heuristic", "cheap"), ("tanks", "advanced", "all")],
)
def test_a_replay_gives_the_text_that_the_agent_was_sent(arena, serve, game, opponent, sensors):
    rules = ["--set=time_limit=20", "--set=map.size=80", *["--set=team_size=1"] * (game == "paintbol")]
    agent = arena.mock(WITNESS.format(sensors=sensors))
    done = arena.run("match", game, agent, opponent, "--seed=1", *rules, "--replay=m.hreplay")
    assert done.returncode == 0, done.err
    assert_replay_as_witnessed(serve(), "m.hreplay")


def test_so_does_a_match_of_a_database(arena, serve):
    agent = "witness=" + arena.mock(WITNESS.format(sensors="cheap"))
    done = arena.run("tournament", *arena.match_words(agent, "basic")[1:], "--matches=2", "--db=t.db")
    assert done.returncode == 0, done.err
    assert_replay_as_witnessed(serve(), "t.db/1")


def test_so_does_a_live_match(arena, serve):
    server = serve("--agent", "witness=" + arena.mock(WITNESS.format(sensors="cheap")))
    match = server.new_match("witness", "heuristic", rules={"lives": 99})
    with server.connect(match) as socket:
        viewer = Viewer(socket)
        viewer.send(type="speed", speed=32)
        viewer.until("tick", tick=130)
        viewer.send(type="pause", paused=True)
        assert_as_witnessed(server, viewer.ticks(), match=match)
        ahead = server.ask("observation", {"match": match, "seat": 0, "tick": 10**6}, status=400)
        assert "does not hold tick" in ahead["error"]


def test_so_does_a_fork_with_fresh_luck(arena, serve):
    agent = arena.mock(WITNESS.format(sensors="cheap"))
    arena.play(agent, "heuristic", "--set=map.size=50", "--replay=m.hreplay")
    words = ["replay", "fork", "m.hreplay", "--at=0.5", "--seed=2", f"--seat=0={agent}", "-o", "f.hreplay"]
    done = arena.run(*words)
    assert done.returncode == 0, done.err
    assert_replay_as_witnessed(serve(), "f.hreplay")


def test_a_long_match_keeps_every_tick_within_reach(arena, serve):
    """Past 6,400 ticks, every other checkpoint is dropped."""
    words = ["match", "tanks", "idle", "idle", "--seed=1", "--set=time_limit=140", "--set=map.size=80"]
    result = json.loads(arena.run(*words, "--replay=m.hreplay", "--json").out)
    source = {"replay": "m.hreplay", "hash": result["hash"], "seat": 0}
    server = serve()
    for tick in (6995, 0, 6450, 3275, 6400, 55):
        reply = server.ask("observation", {**source, "tick": tick})
        assert json.loads(reply["json"])["time"] == pytest.approx(tick / 50)
        assert not reply["sensors_known"]


def test_an_encoded_agent_has_its_features_by_name(arena, serve):
    words = ["match", "steal-tower", arena.mock(ENCODED), "greedy", "--seed=1", "--set=time_limit=5"]
    result = json.loads(arena.run(*words, "--replay=m.hreplay", "--json").out)
    encoding, *steps = map(json.loads, (arena.folder / "steps.jsonl").read_text().splitlines())
    source = {"replay": "m.hreplay", "hash": result["hash"], "seat": 0}
    server = serve()
    assert len(steps) >= 5
    for step in steps[:-1]:
        reply = server.ask("observation", {**source, "tick": 4 * step["turn"]})
        assert server.ask("observation", {**source, "tick": 4 * step["turn"] + 4}) == reply
        shown = json.loads(reply["json"])
        numbers = [
            copy[feature["name"]]
            for group in encoding["observation"]
            for held in [shown["features"][group["name"]]]
            for copy in ([held] if group["count"] == 1 else held)
            for feature in group["features"]
        ]
        assert struct.pack(f"<{len(numbers)}f", *numbers) == base64.b64decode(step["features"])
        mask = [
            shown["mask"][part["name"]][choice] for part in encoding["actions"] for choice in part["choices"]
        ]
        assert mask == [digit == "1" for digit in step["mask"]]


def test_nothing_is_shown_of_a_match_that_a_person_plays(serve):
    server = serve()
    match = server.new_match(None, "basic")
    with server.connect(match, "&seat=0") as socket:
        Viewer(socket).start().until("tick", tick=2)
        for seat in (0, 1):
            refusal = server.ask("observation", {"match": match, "seat": seat, "tick": 0}, status=409)
            assert "only in its replay" in refusal["error"]


def test_a_wrong_request_is_refused(arena, serve):
    arena.play("basic", "basic", "--replay=m.hreplay")
    server = serve()
    good = {"replay": "m.hreplay", "hash": arena.result["hash"], "seat": 0, "tick": 0}
    for wrong, status, cause in [
        ({"seat": 2}, 400, "seat"),
        ({"tick": -1}, 400, "tick"),
        ({"tick": 100}, 400, "does not hold tick 100"),
        ({"hash": "0"}, 409, "another match"),
        ({"replay": "none.hreplay"}, 404, "none.hreplay"),
        ({"match": "9"}, 400, "not being played"),
    ]:
        assert cause in server.ask("observation", {**good, **wrong}, status=status)["error"]
    assert server.ask("observation", good)["active"]
