"""holmgang.play and holmgang.Match."""

import copy
import os
import pickle
import signal
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from building import SHORT_MATCH, SHORT_SETTINGS, faults_in, run
from conftest import ROOT

import holmgang as hg

SHORT = {"seed": 7, "settings": SHORT_SETTINGS}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


def write_bot(body):
    Path("bot.py").write_text(
        "import os, sys, time\nfrom holmgang.paintbol import Agent\n"
        f"class Bot(Agent):\n    def act(self, me):\n        {body}\n"
    )


def finished(match):
    while not match.over:
        match.step()
    return match.result()


def test_an_agents_import_loads_nothing_and_the_sdk_alone_says_what_it_lacks():
    script = "import sys; old = {*sys.modules}; import holmgang; print({*sys.modules} - old); holmgang.play"
    sdk = {"PYTHONPATH": ROOT / "python", "HOLMGANG_AGENT_SDK": ROOT / "python/holmgang"}
    done = run(sys.executable, "-c", script, status=1, **sdk)
    assert done.stdout == "{'holmgang'}\n"
    assert "ImportError: holmgang.play needs the compiled package" in done.stderr


def test_play_and_match_give_the_result_of_the_command(holmgang):
    expected = holmgang.json("match", "paintbol", "A=heuristic", "basic", "--seat", "3=random", *SHORT_MATCH)
    assert hg.play("paintbol", ["A=heuristic", "basic"], seats={3: "random"}, **SHORT) == expected
    assert finished(hg.Match("paintbol", ["A=heuristic", "basic"], seats={3: "random"}, **SHORT)) == expected


def test_play_runs_python_agents_under_this_interpreter(monkeypatch):
    monkeypatch.setenv("HOLMGANG_PYTHON", "/no/such/python")
    write_bot("print(sys.prefix)")
    assert faults_in(hg.play("paintbol", [Path("bot.py"), "basic"], logs="logs", **SHORT)) == []
    assert Path("logs/seat-0.log").read_text().splitlines()[0] == sys.prefix


def test_play_applies_the_clocks():
    write_bot("time.sleep(60)")
    result = hg.play("paintbol", ["bot.py", "basic"], clocks={"stall_time": 0.05}, **SHORT)
    assert [player["seat"] for player in faults_in(result)] == [0, 1]


def test_threads_run_during_play_and_ctrl_c_ends_it_and_its_agents():
    os.mkfifo("pid")
    write_bot("open('pid', 'w').write(str(os.getpid())); time.sleep(600)")
    agents = []

    def interrupt():
        agents.append(int(Path("pid").read_text()))
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    with pytest.raises(KeyboardInterrupt):
        hg.play("paintbol", ["basic", "basic"], seats={0: "bot.py"}, clocks=False, **SHORT)
    signal.signal(signal.SIGINT, before)
    assert not Path(f"/proc/{agents[0]}").exists()


def test_a_map_is_an_object_a_file_or_a_generator():
    island = hg.Map.generate("island", seed=7, size=120)
    island.save("island.hmap")
    expected = hg.play("paintbol", ["basic", "basic"], **SHORT, map="island")
    options = {"seed": 7, "settings": {"time_limit": 10, "team_size": 2}}
    for given in (island, "island.hmap"):
        assert hg.play("paintbol", ["basic", "basic"], map=given, **options) == expected
        assert finished(hg.Match("paintbol", ["basic", "basic"], map=given, **options)) == expected


@pytest.mark.parametrize("start", [hg.play, hg.Match])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "paintball"}, "did you mean 'paintbol'"),
        ({"teams": ["basci", "basic"]}, "did you mean 'basic'"),
        ({"teams": ["", "basic"]}, "names nothing"),
        ({"teams": ["gone.py", "basic"]}, "no such file"),
        ({"seed": -1}, "the seed must be"),
        ({"seed": 2**53}, "the seed must be"),
        ({"settings": {"team_size": 1000}}, "team_size"),
        ({"settings": {"map.szie": 100}}, "did you mean 'size'"),
        ({"seats": {99: "basic"}}, "no seat 99"),
        ({"map": "gone.hmap"}, "gone.hmap"),
        ({"map": hg.Map.generate("field"), "settings": {"map.size": 100}}, "is for a generator"),
    ],
)
def test_bad_input_is_a_value_error_with_the_cause(start, change, message):
    with pytest.raises(ValueError, match=message) as raised:
        start(**{"game": "paintbol", "teams": ["basic", "basic"], **change})
    assert raised.type is hg.InputError


@pytest.mark.parametrize("limits", [{"clocks": {"turn_tme": 1}}, {"clocks": {"turn_time": -1}}])
def test_bad_clocks_are_refused(limits):
    with pytest.raises(hg.InputError, match="turn_time"):
        hg.play("paintbol", ["basic", "basic"], **limits)


def test_a_failed_build_shows_its_output():
    Path("agent.toml").write_text('build = "echo no compiler; exit 1"\ncommand = "true"')
    with pytest.raises(hg.InputError, match="no compiler"):
        hg.play("paintbol", [Path(), "basic"])


def test_play_has_no_seat_for_the_caller():
    with pytest.raises(TypeError, match="an agent is text or a path"):
        hg.play("paintbol", [None, "basic"])


def test_a_driven_seat_observes_asks_and_acts():
    match = hg.Match("steal-tower", [{"class": "thief"}, None], seed=1)
    assert match.config["seats"][0]["options"] == {"class": "thief"}
    assert match.active(0) and match.briefing(1)["seat"] == 1
    log = match.observe(0)["logs"][0]["position"]
    goal = {"x": np.float32(log["x"]), "z": log["z"]}
    assert match.ask(0, {"ask": "path", "to": goal})["length"] > 0

    match.submit(0, {"do": "move_to", **goal})
    events = []
    while match.time < 30:
        events += match.step()
    assert {event["seat"] for event in events} == {0}
    assert match.frame()["players"][0]["load"] > 0


def test_a_step_is_a_turn_and_costly_sensors_can_be_left_out():
    match = hg.Match("paintbol", [None, "basic"], **SHORT)
    match.step()
    assert (match.time, match.result()["turns"], match.result()["end"]) == (0.5, 1, "unfinished")
    assert not any(match.observe(seat, costly=False)["objects"] for seat in range(4))
    assert any(match.observe(seat)["objects"] for seat in range(4))


def test_bad_calls_leave_a_match_as_it_was():
    match = hg.Match("paintbol", [None, "basic"], **SHORT)
    twin = copy.copy(match)
    endless = []
    endless.append(endless)
    for action, message in [
        ({"do": "shoot"}, "aim before shooting"),
        ({"do": "move_to", "x": float("nan"), "z": 1}, "not finite"),
        ({"do": "move_to", "x": 10**400, "z": 1}, "not finite"),
        ({"do": "look", "direction": object()}, "not object"),
        ({"do": "look", "direction": endless}, "nested too deeply"),
        (None, "'do' is missing"),
    ]:
        with pytest.raises(hg.InputError, match=message):
            match.submit(0, action)
    with pytest.raises(hg.InputError, match="did you mean 'path'"):
        match.ask(0, {"ask": "paht"})
    for call in (
        match.observe,
        match.briefing,
        match.active,
        lambda seat: match.submit(seat, {"do": "stop"}),
    ):
        with pytest.raises(IndexError, match="no seat -1"):
            call(-1)
    assert finished(match)["hash"] == finished(twin)["hash"]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_duplicate_goes_on_alike_and_apart(duplicate):
    match = hg.Match("paintbol", ["heuristic", "random"], seats={0: None}, **SHORT)
    for _ in range(5):
        match.step()
    match.submit(0, {"do": "move_to", "x": 60, "z": 60})
    result = finished(duplicate(match))
    assert match.time == 2.5
    assert finished(match) == result
    assert match.step() == []


def test_a_search_resamples_what_a_seat_cannot_sense_and_goes_back():
    match = hg.Match("paintbol", [None, "basic"], **SHORT)
    match.step()
    saved = copy.copy(match)
    match.resample_hidden(0, seed=1)
    assert match.observe(0) == saved.observe(0)
    assert match.frame() != saved.frame()
    match.restore(saved)
    assert finished(match) == finished(saved)
