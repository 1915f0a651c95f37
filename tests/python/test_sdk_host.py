"""How an agent's file is found, started, given parameters and kept from the protocol."""

import subprocess
import sys

import pytest
from conftest import Holmgang
from sdk_support import DUEL, play, write_bot

IDLE = "def act(self, me): pass"


def test_hooks_run_in_order_and_finish_sees_the_result(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def start(self, me): print("start", me.id, me.team, me.lives, me.rules.time_limit, me.time_bank)
        def act(self, me): print("act", me.turn, me.time)
        def finish(self, me):
            print("finish", me.result.end, me.result.teams[me.team_index].name, len(me.seen_objects))
            me.report("done")
        """,
    )
    played = play(holmgang)
    turns = [f"act {turn} {turn / 2}" for turn in range(4)]
    assert played.lines == ["start 0 blue 5 2.0 5.0", *turns, "finish time_limit blue 0"]
    assert played.records("frame")[-1]["agent_states"][0] == "done"


def test_no_output_or_input_reaches_the_protocol(holmgang: Holmgang) -> None:
    holmgang.write(
        "bot.py",
        """
        import os, subprocess, sys
        print("{import")
        from holmgang.paintbol import Agent
        class Bot(Agent):
            def act(self, me):
                if me.turn == 0:
                    os.write(1, b"{write\\n")
                    subprocess.run("echo {child; cat", shell=True)
                    print("{old", file=sys.__stdout__)
                    sys.stdout.buffer.write(b"{bytes\\n")
                    try: input()
                    except EOFError: print("no input")
        """,
    )
    assert play(holmgang).lines == ["{import", "{write", "{child", "{old", "{bytes", "no input"]


def test_a_killed_agent_keeps_its_unfinished_line(holmgang: Holmgang) -> None:
    write_bot(holmgang, 'def act(self, me): import os; print("last words", end=""); os.kill(os.getpid(), 9)')
    assert play(holmgang).last_words == "last words"


@pytest.mark.parametrize(
    ("body", "line", "error"),
    [
        ("def act(self, me):\n    1 / 0", 6, "ZeroDivisionError"),
        ("import nowhere", 4, "ModuleNotFoundError"),
        ("def act(self, me)", 5, "SyntaxError"),
    ],
)
def test_a_traceback_starts_at_the_users_code(holmgang: Holmgang, body: str, line: int, error: str) -> None:
    write_bot(holmgang, body)
    played = play(holmgang)
    assert played.last_words.startswith(error)
    assert f'bot.py", line {line}' in next(text for text in played.log.splitlines() if "File" in text)


def test_a_waiting_thread_does_not_turn_an_exception_into_a_stall(holmgang: Holmgang) -> None:
    write_bot(
        holmgang, "def act(self, me): import threading as t; t.Thread(target=t.Event().wait).start(); 1 / 0"
    )
    assert "status 1" in holmgang("match", "paintbol", "bot.py", "random", *DUEL).stderr


@pytest.mark.parametrize(
    ("classes", "error"),
    [
        ("", "bot.py defines no subclass of Agent"),
        ("class A(Agent):\n def akt(self, me): pass", "A in bot.py needs the method act"),
        (f"class A(Agent):\n {IDLE}\nclass B(Agent):\n {IDLE}", "bot.py defines several agents (A, B)"),
        ("class A(Agent):\n def act(self, me): return [1]", "act returned [1], which does nothing"),
    ],
)
def test_a_file_without_one_usable_agent_is_explained(holmgang: Holmgang, classes: str, error: str) -> None:
    holmgang.write("bot.py", f"from holmgang.paintbol import Agent\n{classes}\n")
    assert error in play(holmgang).last_words


def test_an_agent_of_another_game_is_explained(holmgang: Holmgang) -> None:
    write_bot(holmgang, IDLE, "steal_tower")
    assert play(holmgang).last_words == "error: Bot plays steal-tower, but this match is paintbol"


@pytest.mark.parametrize("name", ["mine.py", "random.py", "my bot.v2.py"])
def test_bases_and_neighbours_are_allowed_and_classes_pickle(holmgang: Holmgang, name: str) -> None:
    write_bot(holmgang, IDLE, name="team/neighbour.py")
    holmgang.write(
        f"team/{name}",
        """
        import pickle, random
        from neighbour import Bot
        class Base(Bot): pass
        class Mine(Base):
            def start(self, me): print(type(pickle.loads(pickle.dumps(self))).__name__, random.choice([7]))
        Alias = Mine
        if __name__ == "__main__": print("main block")
        """,
    )
    assert play(holmgang, agent=f"team/{name}").lines == ["Mine 7"]


@pytest.mark.parametrize("game", ["paintbol", "steal_tower", "tanks"])
def test_an_agent_plays_without_the_slow_imports(holmgang: Holmgang, game: str) -> None:
    venv = holmgang.folder / "venv"  # Its site imports nothing.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    holmgang.environment["HOLMGANG_PYTHON"] = str(venv / "bin/python")
    holmgang.write(
        "bot.py",
        f"""
        import sys
        from holmgang.agent import DrawPoint
        from holmgang.{game} import Agent
        class Bot(Agent):
            reach = 1.0
            def act(self, me): me.move_to(me), me.path_to(me), me.draw(DrawPoint(me))
            def finish(self, me):
                print(me.result.turns > 0, *{{"dataclasses", "typing"}} & {{*sys.modules}})
        """,
    )
    played = play(holmgang, "--set=time_limit=1", agent="bot.py:reach=2", game=game.replace("_", "-"))
    assert played.lines == ["True"]


def test_a_neighbour_with_a_name_from_the_library_does_not_break_the_sdk(holmgang: Holmgang) -> None:
    for name in ("token", "copy", "numbers", "typing"):
        holmgang.write(f"{name}.py", "raise ImportError('a neighbour')")
    write_bot(holmgang, f"reach: float = 1\ndef start(self, me): print(Aim(1), self.reach)\n{IDLE}")
    assert play(holmgang, agent="bot.py:reach=2").lines == ["Aim(target=1, part='chest') 2.0"]


PARAMETERS = f"""
from pathlib import Path as _Path
caution, depth, brave, label, weights, file = 1.0, 3, False, "a", None, _Path("a")
def __init__(self): print([self.caution, self.depth, self.brave, self.label, self.weights, self.file.name])
{IDLE}
"""


def test_parameters_take_the_type_of_their_default(holmgang: Holmgang) -> None:
    write_bot(holmgang, PARAMETERS)
    played = play(holmgang, agent="bot.py:caution=2,brave=True,label=7,weights=[1],file=w.npy")
    assert played.lines == ["[2.0, 3, True, '7', [1], 'w.npy']"]


@pytest.mark.parametrize("text", ["1.10", "007", "1e3", "null", '"a"', "[ 1 ]", "12345678901234567890123"])
def test_text_arrives_as_written(holmgang: Holmgang, text: str) -> None:
    write_bot(holmgang, PARAMETERS)
    played = play(holmgang, agent=f"bot.py:label=2.50,label={text},file={text},depth=4.0")
    assert played.lines == [str([1.0, 4, False, text, None, text])]


def test_a_preset_keeps_its_text(holmgang: Holmgang) -> None:
    write_bot(holmgang, PARAMETERS)
    holmgang.write("mine.toml", 'agent = "bot.py"\nparameters = {weights = "é", label = 1.10, file = "007"}')
    assert play(holmgang, agent="mine.toml").lines == ["[1.0, 3, False, '1.10', 'é', '007']"]


def test_annotations_enums_and_tuples_give_types_too(holmgang: Holmgang) -> None:
    body = """
import enum as _enum
rate: float = 1
tag: str | None = None
mood, pair, big = _enum.Enum("Mood", "calm wild").calm, (0,), 0
def __init__(self): print([self.rate, self.tag, self.mood.name, self.pair, self.big])
"""
    write_bot(holmgang, body + IDLE)
    played = play(holmgang, agent=f"bot.py:rate=2.5,tag=1.10,mood=wild,pair=[3],big={2**70 + 1}")
    assert played.lines == [str([2.5, "1.10", "wild", (3,), 2**70 + 1])]


@pytest.mark.slow
def test_balance_tries_whole_numbers_for_an_integer(holmgang: Holmgang) -> None:
    # It rejects a fraction as the SDK does, and starts many times sooner than Python.
    script = """
        read -r start
        case $start in *'"count":"0.'*)
            echo '{"type":"reject","parameter":"count","reason":"count must be whole"}';;
        esac
        echo '{"type":"ready"}'
        echo '{"type":"act","turn":0}'
        exec cat >/dev/null
    """
    holmgang.write("bot.sh", script)
    holmgang.write("bot.toml", 'agent = "cmd:sh bot.sh"')
    words = ["--tune=count=0..1", "--target=0.5", "--tolerance=0.25", "--set=time_limit=0.1", "--seed=1"]
    found = holmgang.json("balance", "steal-tower", "bot.toml", "markov", *words)
    assert {sample["value"] for sample in found["samples"]} == {0, 1}


@pytest.mark.parametrize(
    ("setting", "error"),
    [
        ("cation=2", "Bot has no parameter 'cation'; did you mean 'caution'?"),
        ("act=2", "Bot has no parameter 'act'; it has brave, caution, depth, file, label, weights"),
        ("depth=deep", "the parameter 'depth' must be a number, but got 'deep'"),
        ("depth=2.5", "the parameter 'depth' must be a whole number, as its default is, but got '2.5'"),
        ("brave=maybe", "the parameter 'brave' must be true or false, but got 'maybe'"),
    ],
)
def test_a_bad_parameter_is_explained(holmgang: Holmgang, setting: str, error: str) -> None:
    write_bot(holmgang, PARAMETERS)
    run = holmgang("match", "paintbol", f"bot.py:{setting}", "random", *DUEL, status=2)
    assert (run.stdout, run.stderr) == ("", f"holmgang: agent 'bot:{setting}': {error}\n")


def test_a_mistyped_parameter_stops_a_run_but_an_agent_alone_cannot(holmgang: Holmgang) -> None:
    write_bot(holmgang, IDLE, module="steal_tower")
    short = ["markov", "--set=time_limit=1", "--seed=1"]
    run = holmgang("tournament", "steal-tower", "bot.py:clas=thief", *short, "--matches=2", status=2)
    assert "did you mean 'class'?" in run.stderr
    assert "did you mean 'aim_error'?" in holmgang("check", "tanks", "ace:aim_eror=1", status=2).stderr

    rejection = """echo '{"type":"reject","parameter":"x","reason":"no"}'"""
    player = holmgang.json("match", "steal-tower", f"cmd:{rejection}", *short)["teams"][0]["players"][0]
    assert player["faults"]["crashed"]
    assert "no parameter 'x' was given" in player["error"]


def test_a_dataclass_takes_parameters(holmgang: Holmgang) -> None:
    holmgang.write(
        "bot.py",
        """
        from dataclasses import dataclass
        from holmgang.paintbol import Agent
        @dataclass
        class Bot(Agent):
            caution: float = 1.0
            def start(self, me): print(self)
            def act(self, me): pass
        """,
    )
    assert play(holmgang, agent="bot.py:caution=2").lines == ["Bot(caution=2.0)"]


@pytest.mark.parametrize("agent", ["cmd:python bot.py", "bot.py"])
def test_a_script_can_serve_itself(holmgang: Holmgang, agent: str) -> None:
    holmgang.write(
        "bot.py",
        """
        from holmgang.agent import Agent, serve
        class Bot(Agent):
            def act(self, me): print(me.game, me.turn)
        print("before")
        serve(Bot)
        print("after")
        """,
    )
    assert play(holmgang, agent=agent).lines == ["before", *(f"paintbol {n}" for n in range(4)), "after"]


def test_an_agent_plays_the_same_match_in_the_sandbox(holmgang: Holmgang) -> None:
    trial = holmgang("check", "steal-tower", "cmd:true", "--sandbox", status=None)
    if trial.returncode == 2:
        pytest.skip(trial.stderr)
    holmgang.write("neighbour.txt", "")
    write_bot(
        holmgang,
        """
        def start(self, me): import os; print(os.path.exists("neighbour.txt"))
        def act(self, me): me.move_to((me.random.uniform(0, 40), me.random.uniform(0, 40)))
        """,
    )
    free, confined = play(holmgang), play(holmgang, "--sandbox")
    assert (free.lines, confined.lines) == (["True"], ["False"])
    assert free.result["hash"] == confined.result["hash"]


def test_an_agent_gets_the_active_virtual_environment(holmgang: Holmgang) -> None:
    venv = holmgang.folder / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    (next(venv.glob("lib/*/site-packages")) / "only_here.py").write_text("WORD = 'found'\n")
    write_bot(holmgang, f"import only_here; print(only_here.WORD)\n{IDLE}")
    del holmgang.environment["HOLMGANG_PYTHON"]
    holmgang.environment["VIRTUAL_ENV"] = str(venv)
    assert play(holmgang).lines == ["found"]
