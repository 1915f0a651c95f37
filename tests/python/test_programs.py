"""Naming programs as agents, what they are told, and the commands `agent` and `check`."""

import json

import pytest
from arena import NO_FAULTS, POLITE, PRELUDE


@pytest.mark.parametrize(
    ("game", "agent", "opponent"),
    [
        ("paintbol", "heuristic", "basic"),
        pytest.param("paintbol", "basic:reaction_time=1", "random", marks=pytest.mark.slow),
        pytest.param("paintbol", "random", "random", marks=pytest.mark.slow),
        ("steal-tower", "markov", "greedy"),
        ("steal-tower", "casual", "markov"),
        ("tanks", "ace", "advanced"),
    ],
)
def test_a_built_in_agent_plays_the_same_match_as_a_process(arena, game, agent, opponent):
    def play(first):
        engine = arena.run("match", game, "a=" + first, opponent, "--seed=7", "--replay=m.hreplay", "--json")
        states = [frame["agent_states"] for frame in arena.records("m.hreplay", "frame")]
        return json.loads(engine.out), states

    assert play(f"cmd:holmgang agent {game} {agent}") == play(agent)


def test_start_gives_parameters_and_options_but_no_seed_of_the_match(arena):
    (arena.folder / "presets").mkdir()
    agent = arena.mock(POLITE + "; log(json.dumps(start))")
    preset = f'agent = "{agent}"\nclass = "thief"\na = 1.5\nb = true\nc = "x"'
    (arena.folder / "presets/sly.toml").write_text(preset)
    words = ["--seed=123456789012", "--set=time_limit=0.1", "--logs=logs"]
    assert arena.run("match", "steal-tower", "greedy", "presets/sly.toml", *words).returncode == 0
    told = (arena.folder / "logs/seat-1.log").read_text()
    start = json.loads(told)
    assert (start["protocol"], start["game"], start["seat"], start["team"]) == (1, "steal-tower", 1, 1)
    assert start["parameters"] == {"a": 1.5, "b": True, "c": "x"}
    assert start["parameter_texts"] == {"a": "1.5", "b": "true", "c": "x"}
    assert start["options"] == {"class": "thief"}
    assert "123456789012" not in told


def test_python_hashes_repeat_between_runs(arena):
    arena.environment.pop("PYTHONHASHSEED", None)
    agent = arena.mock("log(hash('a'))\n" + POLITE)
    first, second = arena.play(agent, agent)
    assert first["log"] == second["log"] != ""


def test_costly_sensors_come_unless_declined(arena):
    code = """
    hear(); say(type="ready", **{})
    turn = hear(); say(type="query", ask="observation")
    log(len(turn["observation"]["objects"]), len(hear()["observation"]["objects"]))
    """
    sent, asked = arena.suspect(code)["log"].split()
    assert sent == asked != "0"
    assert arena.suspect(code.replace("**{}", "sensors='cheap'"))["log"] == f"0 {asked}"


def test_states_and_drawings_go_into_the_replay(arena):
    code = """
    for turn in turns():
        label = {"draw": "text", "at": {"x": 1, "y": 2, "z": 3}, "text": "é" * 99, "colour": "red"}
        act(turn, state="busy", drawings=[label] * 300) if turn["turn"] == 2 else act(turn)
    say(type="act", turn=20, state="done")
    """
    assert arena.suspect(code, "--replay=m.hreplay")["faults"] == NO_FAULTS
    drawings = arena.records("m.hreplay", "drawing")
    assert len(drawings) == 256
    assert (drawings[0]["time"], drawings[0]["seat"], drawings[0]["text"]) == (1, 1, "é" * 32)
    states = [frame["agent_states"][1] for frame in arena.records("m.hreplay", "frame")]
    assert states == [""] * 11 + ["busy"] * 89 + ["done"]
    assert arena.run("replay", "verify", "m.hreplay").returncode == 0


def test_logs_are_shown_on_request(arena):
    code = "log('hello\\x1b'); sys.stderr.write('no newline')\n" + POLITE
    arena.suspect(code)
    assert arena.engine.err == "note: seat 1 printed something; see it with --show-logs or --logs DIR\n"
    arena.suspect(code, "--show-logs")
    assert arena.engine.err == "[seat 1] hello?\n[seat 1] no newline\n"


def write_agent(arena, folder, manifest):
    (arena.folder / folder).mkdir(parents=True)
    (arena.folder / folder / "agent.toml").write_bytes(
        manifest.encode() if isinstance(manifest, str) else manifest
    )
    (arena.folder / folder / "mock.py").write_text(PRELUDE + POLITE)


def test_a_folder_is_built_once_and_named(arena):
    write_agent(arena, "a b=c:d/entry", 'command = "python3 mock.py"\nbuild = "echo built >> builds"')
    write_agent(arena, "other", 'Name = "Ace"\r\nCOMMAND = "python3 mock.py"  \r\n'.encode("utf-16"))
    players = arena.play("a b=c:d/entry", "other/agent.toml", "--set=team_size=2", "--seat=3=mine=other/")
    assert [player["agent"] for player in players] == ["entry", "entry", "Ace", "mine"]
    assert [player["faults"] for player in players] == [NO_FAULTS] * 4
    assert (arena.folder / "a b=c:d/entry/builds").read_text() == "built\n"


def test_files_of_one_name_are_told_apart_and_scripts_take_arguments(arena):
    for folder in ("alice", "bob"):
        write_agent(arena, folder, "command = \"'my bot.js' --fast\"")
        for name in ("bot.js", "my bot.js"):
            (arena.folder / folder / name).write_text("console.error(process.argv[2])")
    assert [player["agent"] for player in arena.play("alice/bot.js", "bob/bot.js")] == [
        "alice/bot",
        "bob/bot",
    ]
    assert arena.play("alice", "basic")[0]["log"] == "--fast"


def test_a_folder_cannot_pose_as_a_built_in_agent(arena):
    write_agent(arena, "basic", 'command = "exit 1"')
    assert [player["faults"]["crashed"] for player in arena.play("basic", "./basic")] == [False, True]


@pytest.mark.parametrize(
    ("agent", "manifest", "message"),
    [
        ("cache/missing.py", "", "missing.py: there is no such file"),
        ("entry/mokc.py", "", "did you mean 'entry/mock.py'"),
        ("entry/mock", "", "did you mean 'entry/mock.py'"),
        ("cmd:", "", "no command follows"),
        ("cmd:no-such-program", "", "there is no program 'no-such-program'"),
        ("cmd:python3 'oops", "", "a quote is not closed"),
        ("./cache", "", "needs an agent.toml"),
        ("notes.txt", "", "write cmd:./notes.txt"),
        ("entry", "", "entry/agent.toml: needs a line such as command"),
        ("entry", 'comand = "x"', "entry/agent.toml:1: unknown key 'comand'; did you mean 'command'?"),
        ("entry", 'command = ["python3", "mock.py"]', "give one string, not a list"),
        ("entry", 'command = "bot.py"', "entry/bot.py: there is no such file"),
        (
            "entry",
            'command = "x"\nbuild = "echo oh no; exit 3"',
            "its build exited with status 3 ('echo oh no; exit 3' in ",
        ),
        ("entry", 'command = "x"\nbuild = "echo oh no; exit 3"', "/entry)\n  | oh no\n"),
    ],
)
def test_a_bad_agent_is_refused_before_the_match(arena, agent, manifest, message):
    write_agent(arena, "entry", manifest)
    (arena.folder / "cache").mkdir()
    (arena.folder / "notes.txt").touch()
    assert message in arena.refused(agent, "basic")


def check(arena, agent, *flags):
    return arena.run("check", *arena.match_words(agent, *flags)[1:])


@pytest.mark.parametrize("line", ["./bot", "cd . && X=1 exec ./bot"])
@pytest.mark.parametrize(("start", "end", "cause"), [("", "\r\n", "CRLF"), ("\ufeff", "\n", "BOM")])
def test_a_first_line_that_the_kernel_cannot_read_is_refused(arena, line, start, end, cause):
    script = arena.folder / "bot"
    script.write_text(f"{start}#!/usr/bin/env python3{PRELUDE}{POLITE}", newline=end)
    script.chmod(0o755)
    assert cause in arena.refused(f"cmd:{line}", "basic")
    assert arena.play("cmd:python3 ./bot", "basic")[0]["faults"] == NO_FAULTS


def test_check_passes_a_sound_agent(arena):
    engine = check(arena, "heuristic:aim_error=1")
    assert engine.returncode == 0
    assert "heuristic:aim_error=1 played paintbol in 1 seat against basic" in engine.out
    assert "It played 20 turns" in engine.out
    assert engine.out.endswith("No faults.\n")


def test_check_groups_what_went_wrong(arena):
    code = """
    for turn in turns():
        if turn["turn"] == 9: raise KeyError("lost")
        if turn["turn"] == 1: burn(0.2)
        act(turn, {"do": "move_to", "x": 900 + turn["turn"], "z": 0})
    """
    engine = check(arena, arena.mock(code))
    assert engine.returncode == 1
    assert "1 turn ran over and drew on the time bank" in engine.out
    assert "9 times, first in turn 0: (900, 0) is outside the map" in engine.out
    assert "It crashed in 1 of 1 seat: it exited with status 1" in engine.out
    assert "  | KeyError: 'lost'" in engine.out

    report = json.loads(check(arena, arena.mock(code), "--json").out)
    assert (report["passed"], report["turns"], report["invalid_actions"], report["crashes"]) == (
        False,
        9,
        9,
        1,
    )
    assert report["longest_turn_seconds"] >= 0.2 > report["median_turn_seconds"]
