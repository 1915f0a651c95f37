"""A ranking measures play: crashes forfeit, programs are tried first, and the host is nobody's fault."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from arena import POLITE, PRELUDE, PROGRAM, wait_until

AGENT = "from holmgang.agent import Agent\nclass Bot(Agent):\n    def act(self, me):\n        {}\n"
SMALL = ("--set=map.size=80", "--set=time_limit=10", "--seed=1")
DUEL = (*SMALL, "--set=team_size=1")


def tournament(*more, matches=2):
    return ["tournament", "paintbol", *more, f"--matches={matches}", "--db=r.db", *DUEL]


def rows(holmgang, sql):
    with closing(sqlite3.connect(holmgang.folder / "r.db")) as database:
        return database.execute(sql).fetchall()


def start(holmgang, words, **options):
    return subprocess.Popen(
        [PROGRAM, *words], cwd=holmgang.folder, env=holmgang.environment, stderr=subprocess.PIPE, **options
    )


def descendants(process):
    children = []
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, listing.read_text().split())
    return [one for child in children for one in (*descendants(child), child)]


def test_a_crash_forfeits_at_once_and_the_replay_verifies(holmgang):
    holmgang.write("bot.py", AGENT.format("assert me.turn < 3"))
    result = holmgang.json("match", "paintbol", "bot.py", "random", *DUEL, "--replay=m.hreplay")
    assert (result["end"], result["winner"], result["turns"]) == ("forfeit", 1, 4)
    assert [team["forfeited"] for team in result["teams"]] == [True, False]
    assert holmgang.json("replay", "verify", "m.hreplay")["verified"]
    assert "Nobody wins" in holmgang("match", "paintbol", "bot.py", "bot.py", *DUEL).stdout


def test_two_that_crash_get_no_point_and_their_matches_rebuild(holmgang):
    for name in ("ann", "bo"):
        holmgang.write(f"{name}.py", AGENT.format("1 / 0"))
    ratings = holmgang.json(*tournament("ann.py", "bo.py", "random"))["ratings"]
    assert {one["name"]: one["points"] for one in ratings} == {"ann": 0, "bo": 0, "random": 4}
    for match in (1, 3):
        holmgang("results", "r.db", f"--match={match}", "-o", "m.hreplay")
        assert holmgang.json("replay", "verify", "m.hreplay")["ticks"] == 1
    verdict = holmgang.json("compare", "paintbol", "ann.py", "bo.py", "--matches=2", *DUEL)
    assert verdict["pentanomial"] == [0, 0, 1, 0, 0]


def test_a_team_in_an_endless_loop_burns_one_time_bank(holmgang):
    holmgang.write("bot.py", AGENT.format("while True: pass"))
    clocks = ("--time-bank=0.8", "--turn-time=0.02", "--set=team_size=2")
    result = holmgang.json("match", "paintbol", "bot.py", "random", *SMALL, *clocks)
    assert (result["end"], result["winner"], result["turns"]) == ("forfeit", 1, 1)
    assert sorted(player["faults"]["timeouts"] for player in result["teams"][0]["players"]) == [0, 1]


def test_an_endless_loop_does_not_outlast_a_crash(holmgang):
    holmgang.write("loops.py", AGENT.format("while True: pass"))
    holmgang.write("raises.py", AGENT.format("1 / 0"))
    result = holmgang.json(
        "match", "paintbol", "loops.py", "raises.py", *DUEL, "--time-bank=0", "--turn-time=0.03"
    )
    assert (result["end"], result["winner"]) == ("forfeit", None)


def test_teammates_that_use_their_banks_all_get_to_answer(arena):
    agent = arena.mock("for turn in turns(): burn(0.6 if turn['turn'] == 1 else 0); act(turn)")
    players = arena.play(agent, "basic", "--set=team_size=2", "--stall-time=0.1", "--turn-time=0.02")
    assert not any(fault for player in players for fault in player["faults"].values())


def test_programs_that_cannot_start_stop_the_run_or_are_skipped(holmgang):
    broken = {"syntax.py": "def (", "imports.py": "import no_such_module", "damaged.npz": "PK"}
    for name, text in {**broken, "late.py": AGENT.format("1 / 0")}.items():
        holmgang.write(name, text)
    words = tournament(*broken, "late.py", "random")
    refusal = holmgang(*words, status=2).stderr
    for part in (
        "3 agents cannot be run",
        "'syntax.py' cannot start",
        "SyntaxError",
        "no_such_module",
        "damaged.npz",
    ):
        assert part in refusal
    assert not (holmgang.folder / "r.db").exists()
    report = holmgang.json(*words, "--skip-broken")
    assert [one["agent"] for one in report["skipped"]] == list(broken)
    assert [(one["name"], one["points"]) for one in report["ratings"]] == [("random", 2), ("late", 0)]
    assert "SyntaxError" in holmgang("compare", "paintbol", "syntax.py", "random", *DUEL, status=2).stderr


def test_an_entrant_cannot_stop_the_run_by_rejecting_a_parameter_later(holmgang):
    reject = "if hear()['team'] == 1: say(type='reject', parameter='x', reason='no')\n"
    holmgang.write("eve/bot.py", PRELUDE + reject + "say(type='ready')\nsys.exit()")
    holmgang.write("eve/eve.toml", 'agent = "cmd:python3 eve/bot.py"\nx = 1')
    assert holmgang.json(*tournament("eve/eve.toml", "random"))["faults"][0]["crashes"] == 2


def test_a_python_without_onnx_runtime_is_not_the_models_fault(holmgang):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", holmgang.folder / "bare"], check=True)
    holmgang.write("net.onnx", "")
    words = tournament("net.onnx", "basic", "random", "--skip-broken")
    refusal = holmgang(*words, status=2, env={"HOLMGANG_PYTHON": "bare/bin/python"}).stderr
    assert "bare/bin/python -m pip install onnxruntime" in refusal


@pytest.mark.parametrize(
    "handler", ["", "signal.signal(signal.SIGTERM, lambda *_: os._exit(1))\n"], ids=["dies", "exits"]
)
def test_a_shutdown_stores_no_crash(holmgang, handler):
    holmgang.write(
        "bot.py", PRELUDE + handler + "for turn in turns():\n  open(sys.argv[1], 'w'); time.sleep(99)"
    )
    mark = holmgang.folder / "playing"
    run = start(holmgang, tournament(f"cmd:python3 bot.py {mark}", "random", "--no-sandbox", "--no-clocks"))
    wait_until(mark.exists)
    for process in descendants(run.pid):
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGTERM)
    time.sleep(0.1)
    run.terminate()
    assert b"0 of 2 matches are safe" in run.communicate()[1]


def test_a_match_whose_agent_was_killed_is_played_again_but_not_for_ever(holmgang):
    die = "os.kill(os.getpid(), signal.SIGKILL)"
    if_first = f"if not os.path.exists(sys.argv[1]): open(sys.argv[1], 'w'); {die}"
    once = f"for turn in turns():\n  {if_first}\n  act(turn)"
    holmgang.write("unlucky.py", PRELUDE + once)
    holmgang.write("quitter.py", PRELUDE + f"for turn in turns(): {die}")
    unlucky = f"unlucky=cmd:python3 unlucky.py {holmgang.folder}/killed"
    words = tournament(
        "random", unlucky, "quitter=cmd:python3 quitter.py", "--no-sandbox", "--format=gauntlet"
    )
    assert [(one["name"], one["crashes"]) for one in holmgang.json(*words)["faults"]] == [("quitter", 2)]


def test_a_compiled_file_that_was_cut_short_breaks_no_later_run(holmgang):
    holmgang.environment["XDG_CACHE_HOME"] = str(holmgang.folder / "cache")
    holmgang.write("bot.py", AGENT.format("pass"))
    words = ("match", "paintbol", "bot.py", "random", *DUEL)
    assert holmgang.json(*words)["end"] == "time_limit"
    for compiled in holmgang.folder.glob("cache/**/*.pyc"):
        compiled.write_bytes(compiled.read_bytes()[:100])
    assert holmgang.json(*words)["end"] == "time_limit"


def test_an_entrant_cannot_stop_the_run_by_a_limit_of_the_shell(holmgang):
    deeds = {
        "says_memory.py": "print('MemoryError: out of memory'); exit(1)",
        "says_files.py": "print('File too large'); exit(1)",
        "feigns_signal.py": f"exit(128 + {signal.SIGXCPU:d})",
        "takes_memory.py": "bytearray(1 << 30)",
    }
    for name, deed in deeds.items():
        holmgang.write(name, AGENT.format(deed))

    def lower_limits():
        for limit in (resource.RLIMIT_AS, resource.RLIMIT_FSIZE, resource.RLIMIT_CPU):
            resource.setrlimit(limit, (1 << 30, 1 << 30))

    words = tournament("random", *deeds, "--format=gauntlet", "--jobs=1")
    run = start(holmgang, words, preexec_fn=lower_limits)
    said = run.communicate()[1].decode()
    assert run.returncode == 0, said
    assert said.count("under this shell's ulimit -v of 1024 MiB and ulimit -f of 1048576 KiB and") == 4
    assert rows(holmgang, "SELECT count(*), sum(crashed) FROM teams") == [(16, 8)]


def test_jobs_wait_for_descriptors(holmgang):
    holmgang.write("bot.py", PRELUDE + POLITE)
    words = tournament("a=cmd:python3 bot.py", "b=cmd:python3 bot.py", "--jobs=8", "--no-sandbox", matches=8)
    run = start(holmgang, words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    said = run.communicate()[1]
    assert run.returncode == 0, said
    assert rows(holmgang, "SELECT count(*), sum(crashed) FROM teams") == [(16, 0)]
