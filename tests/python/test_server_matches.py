"""Live matches, replays and the studio, as the app uses them."""

import base64
import gzip
import json
import re
import struct

import pytest
from arena import POLITE, wait_until
from served import Served, Viewer, series


@pytest.fixture
def server(arena):
    served = Served(arena, "serve", "--agent", "mine=" + arena.mock(POLITE))
    yield served
    if served.process.poll() is None:
        served.stop()


def floats(text):
    return [number for (number,) in struct.iter_unpack("<f", base64.b64decode(text))]


def recorded_stream(server, name):
    return [
        json.loads(line) for line in server.raw(f"/api/replays/{name}?token={server.token}")[1].splitlines()
    ]


def test_a_live_match_is_the_same_as_its_replay_and_as_the_command(arena, server):
    with server.connect(server.new_match("mine", "heuristic", rules={"time_limit": 10})) as socket:
        viewer = Viewer(socket)
        viewer.send(type="speed", speed=32)
        end = viewer.until("end")
    recorded = recorded_stream(server, end["replay"])
    assert recorded[:-1] == [viewer.seen[0], *viewer.ticks()]

    frames = [
        {key: frame[key] for key in ("players", "grenades", "noises", "sites", "flags", "targets")}
        for frame in arena_frames(arena, server, end)
    ]
    assert list(series(viewer.ticks(), "frame")) == frames
    arena.play(arena.mock(POLITE), "heuristic", "--set=map.size=100")
    assert end["result"]["hash"] == arena.result["hash"]


def arena_frames(arena, server, end):
    server.stop()
    return arena.records(end["replay"], "frame")


def test_a_person_is_sent_only_what_the_seat_senses(server):
    match = server.new_match(None, "basic", "basic", "basic", rules={"lives": 99})
    with server.connect(match) as socket:
        assert "people are playing" in Viewer(socket).until("error")["message"]
    with server.connect(match, "&seat=1") as socket:
        assert "not for a person" in Viewer(socket).until("error")["message"]
    with server.connect(match, "&seat=0") as socket:
        person = Viewer(socket).start()
        header = person.until("header")
        person.until("tick", tick=30)
        person.send(type="end")
        end = person.until("end")

    assert (header["seed"], header["scene"]["parts"]) == (None, "")
    truth = recorded_stream(server, end["replay"])
    hidden = 0
    for tick, frame, whole in zip(
        person.ticks(), series(person.ticks(), "frame"), series(truth[1:-1], "frame"), strict=True
    ):
        assert set(tick) <= {"type", "tick", "frame", "observation", "events", "parts"}
        assert not {event["type"] for event in tick.get("events", [])} & {"hit", "message"}
        assert all(player["lives"] is None for player in frame["players"] if player["seat"] != 0)
        if tick["tick"] % 5 == 0:
            assert {player["seat"] for player in frame["players"]} == {0, *whole["players"][0]["sees"]}
            hidden += 4 - len(frame["players"])
    assert hidden > 0
    known = {index for tick in person.ticks() for index in floats(tick.get("parts", ""))[::15]}
    assert set(truth[1]["discovered"][0]) <= known < set(floats(truth[0]["scene"]["parts"])[::15])


def test_a_person_acts_under_the_rules_and_is_recorded(arena, server):
    with server.connect(server.new_match(None, "mine"), "&seat=0") as socket:
        person = Viewer(socket).start()
        person.send(type="query", id=7, query={"ask": "ground", "x": 50, "z": 50})
        assert person.until("answer", id=7)["answer"]["answer"] == "ground"
        person.send(type="act", actions=[{"do": "look", "direction": 45}, {"do": "shoot"}])
        assert person.until("refused")["reason"] == "aim before shooting"
        person.until("tick")
        person.send(type="end")
        end = person.until("end")
    assert list(series(person.ticks(), "observation"))[-1]["me"]["facing"] == 45
    assert end["result"]["end"] == "unfinished"
    server.stop()
    assert arena.run("replay", "verify", end["replay"]).returncode == 0


def test_a_client_that_does_not_read_holds_up_nothing(server):
    match = server.new_match(*["random"] * 40, rules={"time_limit": 60, "lives": 99})
    with server.connect(match, max_queue=1) as socket:
        slow = Viewer(socket)
        slow.send(type="speed", speed=32)
        wait_until(lambda: server.ask("catalogue")["replays"])
        slow.until("end")
    assert len(slow.ticks()) == 601


def test_stopping_the_server_records_its_matches_and_ends_their_agents(arena, server):
    with server.connect(server.new_match("mine", "basic")) as socket:
        viewer = Viewer(socket)
        viewer.until("tick", tick=2)
        assert [match["names"] for match in server.ask("catalogue")["matches"]] == [["mine", "basic"]]
        replay = re.search(r"Recorded (.*)", server.stop())[1]
        assert viewer.until("end", server_stopped=True)["result"]["end"] == "unfinished"
    assert arena.run("replay", "verify", replay).returncode == 0


def test_a_crash_is_shown_once_in_the_terminal_and_with_the_result(arena):
    server = Served(arena, "serve", "--agent", "bad=" + arena.mock("for turn in turns(): 1 / 0"))
    with server.connect(server.new_match("bad", "bad", rules={"time_limit": 0.5})) as socket:
        end = Viewer(socket).until("end", server_stopped=False)
    assert "ZeroDivisionError" in end["result"]["teams"][1]["players"][0]["log"]
    assert server.stop().count("  | ZeroDivisionError") == 1


def win_a_level(arena):
    rules = [
        "--set=level=2",
        "--set=time_limit=60",
        '--set=tower=[{"logs": 1}]',
        "--set=builder_speed=15",
        "--set=unload_time=0",
    ]
    server = Served(arena, "play", "steal-tower", arena.mock(POLITE), "--seed=1", *rules)
    assert server.address.fragment == "/match/1?seat=0"
    with server.connect(1, "&seat=0") as socket:
        person = Viewer(socket).start()
        person.until("tick")
        seen = next(series(person.ticks(), "observation"))
        home = seen["builders"][0]["warehouse"]["position"]
        log = min(
            (log["position"] for log in seen["logs"]),
            key=lambda at: abs(at["x"] - home["x"]) + abs(at["z"] - home["z"]),
        )
        for place, event in ((log, "pick_up"), (home, "unload")):
            person.send(type="act", actions=[{"do": "move_to", "x": place["x"], "z": place["z"]}])
            while not any(
                one["type"] == event and one.get("item") != "booster"
                for one in person.until("tick").get("events", [])
            ):
                pass
        end = person.until("end")
    server.stop()
    assert end["result"]["winner"] == 0
    assert person.ticks()[0]["states"] == ["", ""]
    return end


def levels_won(arena):
    server = Served(arena, "serve")
    catalogue = server.ask("catalogue")
    server.stop()
    return {game["name"]: game["levels_won"] for game in catalogue["games"]}, catalogue.get("warning")


def test_a_won_level_is_kept_and_damaged_progress_is_left_alone(arena):
    win_a_level(arena)
    assert levels_won(arena) == ({"paintbol": 0, "steal-tower": 2, "tanks": 0}, None)

    progress = arena.folder / "data/holmgang/progress.hprogress"
    damaged = progress.read_bytes()[:-3]
    progress.write_bytes(damaged)
    assert "cannot be read" in levels_won(arena)[1]
    assert "progress could not be saved" in win_a_level(arena)["error"]
    assert progress.read_bytes() == damaged


def test_the_studio_makes_the_map_that_the_command_makes(arena, server):
    request = {"generator": "island", "seed": 5, "settings": {"size": 80}}
    surface = server.ask("studio", request)
    assert surface["scene"]["parts"] == ""
    assert [layer["name"] for layer in surface["layers"]] == [
        "voronoi",
        "elevation",
        "moisture",
        "biome",
        "walkable",
    ]
    assert {len(floats(layer["values"])) for layer in surface["layers"]} == {80 * 80}

    saved = {**request, "objects": True, "name": "<b>my isle"}
    assert server.ask("maps", saved) == {"name": "<b>my isle.hmap"}
    server.ask("maps", saved, status=409)
    server.ask("maps", {**saved, "overwrite": True})
    server.new_match("basic", "basic", map="<b>my isle.hmap", map_settings={})
    server.stop()
    arena.run("map", "generate", "island", "--seed=5", "--set=size=80", "-o", "same.hmap")
    assert (arena.folder / "same.hmap").read_bytes() == (arena.folder / "<b>my isle.hmap").read_bytes()


def test_watch_and_an_exported_page_hold_the_same_stream(arena):
    name = "</script><img onerror=alert(1)>"
    (arena.folder / "x.toml").write_text(f'agent = "basic"\nname = "{name}"')
    arena.play("x.toml", "basic", "--replay=a #1.hreplay")
    assert arena.run("replay", "export", "a #1.hreplay", "-o", "m.html", "--logs").returncode == 0
    page = (arena.folder / "m.html").read_text()
    assert name not in page
    embedded = gzip.decompress(base64.b64decode(re.search(r"H4sI[A-Za-z0-9+/=]+", page)[0]))

    server = Served(arena, "watch", "a #1.hreplay")
    assert server.address.fragment == "/replay/a%20%231.hreplay"
    stream = recorded_stream(server, "a%20%231.hreplay")
    server.stop()
    assert stream == [json.loads(line) for line in embedded.splitlines()]
    assert stream[0]["seats"][0]["name"] == name


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["watch", "missing.hreplay"], "missing.hreplay"),
        (["serve", "missing"], "no such folder"),
        (["serve", "--agent=basci"], "did you mean 'basic'"),
        (["play", "paintbol", "a", "b", "c"], "takes 2 agents"),
        (["play", "steal-tower", "--option=class=theif"], "did you mean 'thief'"),
    ],
)
def test_bad_arguments_are_refused_before_serving(arena, words, cause):
    engine = arena.run(*words, "--port=0")
    assert (engine.returncode, engine.out) == (2, "")
    assert cause in engine.err


def test_play_opens_the_set_up_unless_the_command_describes_a_match(arena):
    for words, screen in [
        (["steal-tower"], "/play/steal-tower"),
        (["paintbol", "--agent=fast=basic"], "/play/paintbol"),
        (["steal-tower", "--seed=1"], "/match/1?seat=0"),
        (["steal-tower", "--option=class=thief"], "/match/1?seat=0"),
    ]:
        server = Served(arena, "play", *words)
        server.stop()
        assert server.address.fragment == screen


@pytest.mark.parametrize(("mode", "bot"), [("deathmatch", "basic"), ("zones", "sergeant")])
def test_play_seats_bots_that_know_the_mode(arena, mode, bot):
    server = Served(arena, "play", "paintbol", f"--set=mode={mode}", "--set=map.size=150", "--seed=1")
    with server.connect(1, "&seat=0") as socket:
        seats = Viewer(socket).until("header")["seats"]
    server.stop()
    assert {seat["name"] for seat in seats[1:]} == {bot}
