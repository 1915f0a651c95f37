"""Clocks count CPU time, so these tests hold however busy the machine is."""

import os
import subprocess
import sys

import pytest
from arena import NO_FAULTS


def test_a_late_turn_does_nothing_and_later_ones_count(arena):
    code = """
    for turn in turns():
        if turn["turn"] == 3: burn(0.15)
        act(turn, {"do": "look", "direction": turn["turn"]})
    """
    player = arena.suspect(code, "--time-bank=0", "--replay=m.hreplay")
    assert player["faults"] == {**NO_FAULTS, "timeouts": 1}
    looks = [action["direction"] for action in arena.records("m.hreplay", "action")]
    assert looks == [turn for turn in range(20) if turn != 3]


def test_a_late_agent_gets_answers_and_then_the_present_turn(arena):
    code = """
    for turn in turns():
        if turn["turn"] == 3:
            burn(0.45)
            say(type="query", ask="ground", x=40, z=40)
            assert hear()["answer"] == "ground"
        log(turn["turn"])
        act(turn)
    """
    player = arena.suspect(code, "--time-bank=0")
    asked = [int(line) for line in player["log"].split()]
    assert player["faults"]["timeouts"] > 1
    assert not player["faults"]["crashed"]
    assert asked == [0, 1, 2, 3, *range(asked[4], 20)]
    # The turn in which it catches up is charged with the end of the long one, and may be late too.
    assert player["faults"]["timeouts"] - (asked[4] - 3) in (0, 1)


def test_the_bank_absorbs_long_turns(arena):
    code = """
    for turn in turns():
        if turn["turn"] == 3: burn(0.4)
        if turn["turn"] in (3, 4): log(turn["time_bank"])
        act(turn)
    """
    player = arena.suspect(code)
    before, after = map(float, player["log"].split())
    assert player["faults"] == NO_FAULTS
    assert before == 5
    assert 4 < after <= 4.7


ORPHAN = (
    "r, w = os.pipe(); os.read(r, 1) if os.fork() else os._exit(0) if os.fork() "
    "else (burn(0.3), os.write(w, b'.'), os._exit(0))"
)


@pytest.mark.parametrize(
    "work",
    [
        "subprocess.run([sys.executable, '-c', 'import time\\nwhile time.process_time() < 0.3: pass'])",
        "import threading; thread = threading.Thread(target=burn, args=[0.3]); thread.start(); thread.join()",
        ORPHAN,
    ],
    ids=["child", "thread", "orphan"],
)
@pytest.mark.parametrize("flags", [[], ["--sandbox"]], ids=["open", "sandbox"])
def test_work_that_is_handed_on_is_charged(arena, work, flags):
    code = f"for turn in turns():\n    if turn['turn'] == 3:\n        {work}\n    act(turn)"
    faults = arena.suspect(code, "--time-bank=0", *flags)["faults"]
    assert faults["timeouts"] >= 1
    assert not faults["crashed"]


def test_a_short_sleep_is_free(arena):
    code = "for turn in turns(): time.sleep(0.05); act(turn)"
    assert arena.suspect(code, "--time-bank=0", "--turn-time=0.02", "--stall-time=0.5")["faults"] == NO_FAULTS


def test_without_clocks_the_engine_waits(arena):
    code = "for turn in turns():\n    if turn['turn'] == 3: burn(0.2)\n    log(turn['time_bank']); act(turn)"
    player = arena.suspect(code, "--no-clocks")
    assert player["faults"] == NO_FAULTS
    assert player["log"].endswith("None")


def test_half_the_budget_is_safe_on_a_loaded_machine_against_spinners(arena):
    steady = arena.mock("for turn in turns(): burn(0.02); act(turn)", "steady")
    spinner = arena.mock("for turn in turns(): os.fork(); burn(99)", "spinner")
    load = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2 * os.cpu_count())]
    try:
        clocks = ["--turn-time=0.04", "--time-bank=0", "--stall-time=0.1"]
        players = arena.play(steady, spinner, "--set=team_size=2", *clocks)
    finally:
        for process in load:
            process.kill()
            process.wait()
    assert [player["faults"] for player in players[:2]] == [NO_FAULTS] * 2
    assert [player["faults"] for player in players[2:]] == [
        {**NO_FAULTS, "timeouts": 10, "crashed": True}
    ] * 2


def test_agents_think_at_the_same_time(arena):
    code = """
    for turn in turns():
        open(f"{turn['turn']}-{start['seat']}", "w").close()
        while not os.path.exists(f"{turn['turn']}-{1 - start['seat']}"): time.sleep(0.002)
        act(turn)
    """
    agent = arena.mock(code)
    assert [player["faults"] for player in arena.play(agent, agent)] == [NO_FAULTS] * 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--turn-time=0"], "--turn-time: turn_time must be from 0.001"),
        (["--time-bank=lots"], "expected a number"),
        (["--no-clocks", "--turn-time=1"], "--turn-time has no effect with --no-clocks"),
        (["--max-memory=100"], "--max-memory needs --sandbox"),
    ],
)
def test_bad_flags_are_refused(arena, flags, message):
    assert message in arena.refused("basic", "basic", *flags)
