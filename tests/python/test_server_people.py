"""People in a live match: waiting for them, being out, and what outlasts the server."""

import json
import shlex

import pytest
from arena import POLITE
from served import Served, Viewer, series

# Everyone sees everyone, so the hunter soon has seat 0 out. It harms nobody else.
BRAWL = {"map": "field", "map_settings": {"size": 20, "density": 0}}
RULES = {"lives": 1, "field_of_view": 360, "shot_spread": 0, "time_limit": 60}
HUNTER = 'for turn in turns(): act(turn, {"do": "aim", "target": 0}, {"do": "shoot"})'


@pytest.fixture
def server(arena):
    served = Served(
        arena, "serve", "--agent=hunter=" + arena.mock(HUNTER), "--agent=still=" + arena.mock(POLITE, "still")
    )
    yield served
    if served.process.poll() is None:
        served.stop()


def settle(person):
    """Returns the last tick, once the server has dealt with all that this person sent."""
    person.send(type="query", id=len(person.seen), query={"ask": "ground", "x": 5, "z": 5})
    person.until("answer")
    return person.ticks()[-1]["tick"]


def until_own(person, **wanted):
    while not wanted.items() <= (status := person.until("status"))["person"].items():
        pass
    return status


def test_a_match_runs_only_while_every_person_is_there_and_ready(server):
    match = server.new_match(None, None)
    with server.connect(match, "&seat=0") as socket:
        first = Viewer(socket)
        first.until("status", absent=[1], pausing=[0])
        first.start().until("status", absent=[1], pausing=[])
        assert server.ask("catalogue")["matches"][0]["absent"] == [1]
        with server.connect(match, "&seat=1") as other:
            second = Viewer(other)
            first.until("status", absent=[], pausing=[1])
            assert settle(first) == 0
            second.start().until("tick", tick=2)
            second.send(type="pause", paused=True)
            first.until("status", pausing=[1])
            paused_at = settle(first)
            assert settle(first.start()) == paused_at
        first.until("status", absent=[1])
        with server.connect(match, "&seat=1") as again:
            second = Viewer(again).start()
            second.until("tick", tick=paused_at + 2)
    assert [tick["tick"] for tick in second.ticks()] == list(range(paused_at + 3))


def test_a_seat_is_in_one_window_at_a_time(server):
    match = server.new_match(None, "basic")
    with server.connect(match, "&seat=0") as old:
        Viewer(old).until("status")
        with server.connect(match, "&seat=0") as new:
            assert "taken in another window" in Viewer(old).until("error")["message"]
            person = Viewer(new).start()
            Viewer(old).send(type="end")
            old.close()
            person.until("tick", tick=2)


@pytest.mark.slow
def test_a_person_who_is_out_watches_a_teammate_and_skips_to_the_result(arena, server):
    rules = {**RULES, "team_size": 3, "red_team_size": 1}
    match = server.new_match(None, "still", "still", "hunter", rules=rules, **BRAWL)
    with server.connect(match, "&seat=0") as socket:
        person = Viewer(socket)
        person.send(type="retire")
        person.send(type="skip")
        person.start()
        assert not until_own(person, active=False)["person"]["retired"]
        person.send(type="retire")
        assert until_own(person, retired=True, may_skip=True)["paused"]
        out_at = settle(person)
        person.start().until("tick", watched=1)
        person.send(type="watch", step=1)
        person.until("tick", watched=2)
        person.send(type="skip")
        until_own(person, skipping=True)
        end = person.until("end")

    truth = server.raw(f"/api/replays/{end['replay']}?token={server.token}")[1].splitlines()[1:-1]
    wholes = series(map(json.loads, truth), "frame")
    for tick, frame, whole in zip(person.ticks(), series(person.ticks(), "frame"), wholes, strict=True):
        seat = tick.get("watched", 0)
        assert seat in ((1, 2) if tick["tick"] > out_at else (0,))
        if tick["tick"] % 5 == 0:
            assert {player["seat"] for player in frame["players"]} == {seat, *whole["players"][seat]["sees"]}
    assert end["result"]["end"] != "unfinished"
    server.stop()
    assert arena.run("replay", "verify", end["replay"]).returncode == 0


@pytest.mark.slow
def test_a_person_who_is_out_changes_nothing_for_one_who_plays(server):
    match = server.new_match(None, "still", None, "hunter", rules=RULES, **BRAWL)
    with server.connect(match, "&seat=0") as own, server.connect(match, "&seat=2") as other:
        loser, winner = Viewer(own).start(), Viewer(other).start()
        until_own(loser, active=False)
        loser.send(type="retire")
        until_own(loser, retired=True, may_skip=False)
        for message in ({"type": "skip"}, {"type": "end"}, {"type": "pause", "paused": True}):
            loser.send(**message)
        out_at = settle(loser)
        assert loser.until("tick", tick=out_at + 2)["watched"] == 1
        own.close()
        winner.until("tick", tick=out_at + 5)
    statuses = [line for line in winner.seen if line["type"] == "status"]
    assert not statuses[-1]["paused"]
    assert statuses[-1]["person"] == {"active": True, "retired": False, "may_skip": False, "skipping": False}
    assert not any("watched" in tick for tick in winner.ticks())


def test_a_checkpoint_is_hidden_during_play_and_outlasts_a_killed_server(arena, server):
    with server.connect(server.new_match(None, "basic"), "&seat=0") as socket:
        person = Viewer(socket).start()
        person.until("tick", tick=2)
        person.send(type="pause", paused=True)
        while not (checkpoint := person.until("status")["checkpoint"]):
            pass
        (file,) = arena.folder.glob("*.hreplay")
        assert shlex.split(checkpoint["command"]) == ["holmgang", "watch", str(file)]
        assert server.ask("catalogue")["replays"] == []
        server.ask(f"replays/{file.name}", status=404)
        server.process.kill()
        server.process.communicate()
    verdict = json.loads(arena.run("replay", "verify", file, "--json").out)
    assert (verdict["verified"], verdict["ticks"]) == (True, checkpoint["tick"])
