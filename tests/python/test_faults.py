"""Whatever an agent does, the match finishes, its seat is charged, and no process is left."""

import os
import signal
import subprocess

import pytest
from arena import NO_FAULTS, POLITE, PROGRAM, wait_until

SHORT = ["--stall-time=0.3", "--start-time=1", "--time-bank=0.2", "--turn-time=0.03"]


def in_turn_3(code):
    return f"for turn in turns():\n    if turn['turn'] == 3:\n        {code}\n    else: act(turn)"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("sys.exit(3)", "it exited with status 3 before it was ready"),
        ("time.sleep(99)", "without getting ready"),
        ("burn(99)", "--start-time"),
        ("say(type='act', turn=0); time.sleep(99)", "the answer to start is ready, not act"),
        ("os.close(1); time.sleep(99)", "without getting ready"),
        (in_turn_3("sys.exit(0)"), "it exited with status 0"),
        (in_turn_3("os.kill(os.getpid(), signal.SIGSEGV)"), "it was killed by SIGSEGV"),
        (in_turn_3("os.kill(os.getpid(), signal.SIGSTOP)"), "without answering"),
        (in_turn_3("time.sleep(99)"), "without answering"),
        (in_turn_3("continue"), "without answering"),
        ("sys.stdout = open(1, 'w', 9999); print('{}'); time.sleep(99)", "does it flush"),
        (in_turn_3("raw(b'{}')"), "no newline"),
        (in_turn_3("burn(99)"), "timed out (--turn-time, --time-bank) 10 turns running"),
        (in_turn_3("for _ in range(100): raw(b'x' * 1_000_000)"), "a line of more than 1 MiB"),
        (in_turn_3("while True: raw(b'spam\\n' * 1000)"), "floods its stdout"),
        (in_turn_3("while True: raw(b'\\n' * 10000)"), "timed out"),
        (in_turn_3("while True: say(type='query', ask='path', to={'x': 9, 'z': 9}); hear()"), "timed out"),
        (in_turn_3("while True: os.write(2, b'x' * 65536)"), "timed out"),
        ("for turn in turns(): raw(b'{broken\\n')", "sent no usable act 10 turns running"),
        ("for turn in turns(): say(type='act', turn=0)", "it is for turn 0, but turn 1 was asked"),
    ],
)
def test_a_broken_agent_is_crashed_with_the_cause(arena, code, cause):
    player = arena.suspect(code, *SHORT)
    assert player["faults"]["crashed"]
    assert cause in player["error"]
    assert "warning: seat 1 (python3 mock.py) crashed: " in arena.engine.err


def test_an_agent_that_never_reads_cannot_block_the_engine(arena):
    player = arena.suspect(
        "say(type='ready')\nwhile True: say(type='query', ask='observation')", "--no-clocks"
    )
    assert player["error"] == "it does not read its stdin"


def test_an_object_printed_before_ready_is_only_counted(arena):
    assert arena.suspect("print({1: 2})\n" + POLITE)["faults"] == {**NO_FAULTS, "invalid_actions": 1}


@pytest.mark.parametrize("flags", [[], ["--sandbox"]], ids=["open", "sandbox"])
def test_a_python_agent_that_hangs_shows_where(arena, flags):
    code = "import time\nfrom holmgang.agent import Agent\nclass Bot(Agent):\n"
    (arena.folder / "bot.py").write_text(code + "  def act(self, me):\n    time.sleep(99)")
    assert 'bot.py", line 5 in act' in arena.play("bot.py", "basic", "--stall-time=0.3", *flags)[0]["log"]


def test_an_agent_may_answer_without_reading(arena):
    code = "say(type='ready')\nfor number in range(20): say(type='act', turn=number)"
    assert arena.suspect(code)["faults"] == NO_FAULTS


def test_a_crash_shows_the_end_of_the_log_and_ends_the_match(arena):
    code = """
    for turn in turns():
        if turn["turn"] == 1: 1 / 0
        act(turn, {"do": "move_to", "x": 40, "z": 40})
    """
    arena.suspect(code, "--replay=m.hreplay")
    assert "  | ZeroDivisionError" in arena.engine.err
    places = [frame["players"][1]["position"] for frame in arena.records("m.hreplay", "frame")]
    assert places[0] != places[5] == places[-1]
    assert (len(places), arena.result["end"]) == (7, "forfeit")
    assert arena.run("replay", "verify", "m.hreplay").returncode == 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"type": "act", ', "broken JSON"),
        (b'{"type": "act", "turn": 3, "state": "\xff\xfe"}', "UTF-8"),
        (b'{"a":' + b"[" * 500_000, "nested more than 64 deep"),
        (b'{"type": "act", "turn": 3, "actions": [{"do": "look", "direction": NaN}]}', "broken JSON"),
        (b'{"type": "act", "turn": 3, "action": []}', "did you mean 'actions'"),
        (b'{"type": "atc"}', "did you mean 'act'"),
        (b'{"type": "act"}', "'turn' is missing"),
        (b'{"type": "act", "turn": 4}', "it is for turn 4"),
        (b'{"type": "act", "turn": 3, "actions": [{"do": "shoot"}]}', "aim before shooting"),
        (b'{"type": "act", "turn": 3, "actions": [7]}', "'do' is missing"),
        (b'{"type": "act", "turn": 3, "drawings": [{"draw": "point"}]}', "drawing: 'at' is missing"),
        (b'hello\n{"type": "act", "turn": 3}', "print to stderr; got 'hello'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_line_is_counted_and_explained(arena, line, reason):
    (arena.folder / "line").write_bytes(line + b"\n")
    code = """
    for turn in turns():
        for mistake in turn["refused"]: log(turn["turn"], mistake["reason"])
        raw(open("line", "rb").read()) if turn["turn"] == 3 else act(turn)
    """
    player = arena.suspect(code)
    assert player["faults"] == {**NO_FAULTS, "invalid_actions": 1}
    assert player["log"].startswith("4 ")
    assert reason in player["log"]


def test_a_flood_on_stderr_is_drained_and_cut(arena):
    code = """
    log("first")
    for turn in turns():
        for _ in range(100): os.write(2, b"x" * 99_999 + b"\\n")
        act(turn)
    log("last\\x1b[2J")
    """
    player = arena.suspect(code, "--logs=logs")
    assert player["faults"] == NO_FAULTS
    assert player["log"].endswith("\nlast?[2J")
    kept = (arena.folder / "logs/seat-1.log").read_text()
    assert kept.startswith("first\n")
    assert "bytes left out]" in kept
    assert len(kept) < 2**20 + 100


FAMILY = """
for generation in range(3):
    if os.fork() == 0:
        os.setsid()
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        if os.fork() != 0 and generation == 0: os._exit(0)
        time.sleep(999)
        os._exit(0)
"""


@pytest.mark.parametrize("ending", [POLITE, "sys.exit(1)"])
def test_children_and_daemons_die_with_their_agent(arena, ending):
    assert arena.suspect(FAMILY + ending)["faults"]["crashed"] == (ending != POLITE)


@pytest.mark.parametrize("flags", [[], ["--sandbox"]], ids=["open", "sandbox"])
@pytest.mark.parametrize(
    "number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name
)
def test_no_process_survives_the_engine(arena, number, flags):
    agent = arena.mock(FAMILY + "for turn in turns(): log('playing'); time.sleep(999)")
    words = arena.match_words(agent, agent, "--no-clocks", "--show-logs", *flags)
    with arena.start(*words, stderr=subprocess.PIPE, start_new_session=True) as engine:
        assert b"playing" in engine.stderr.readline()
        wait_until(lambda: len(arena.survivors()) >= 15)
        os.killpg(engine.pid, number)
    assert engine.returncode == -number
    wait_until(lambda: arena.survivors() == [])


def test_an_agent_that_will_not_leave_is_ended_without_a_crash(arena):
    player = arena.suspect(POLITE + "\ntime.sleep(99)", *SHORT)
    assert player["faults"] == NO_FAULTS
    assert player["error"].startswith("after the match it slept")


def test_a_shortage_in_the_engine_is_charged_to_no_agent(arena):
    agent = arena.mock(POLITE)
    limit = ["prlimit", "--nofile=40", PROGRAM]
    words = arena.match_words(agent, agent, "--set=team_size=10")
    engine = subprocess.run(
        [*limit, *words], cwd=arena.folder, env=arena.environment, capture_output=True, text=True
    )
    assert (engine.returncode, engine.stdout) == (1, "")
    assert "cannot start a process: Too many open files" in engine.stderr
    assert arena.survivors() == []
