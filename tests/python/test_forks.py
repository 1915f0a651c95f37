"""`replay fork`, `Replay.match_at`, and the server's half of "Play from here"."""

import copy
import json
import shutil
import textwrap

import pytest
from arena import NO_FAULTS, POLITE
from conftest import PROGRAM, ROOT
from environments import hg, small, vector
from policies import flags_for, policy_for
from served import Served, Viewer

SAMPLES = ROOT / "tests/pinned/samples"
SHORT = ["--seed=3", "--set=team_size=1", "--set=time_limit=10", "--set=map.size=80"]
# It draws, remembers, asks, and gives a refused order.
WANDERER = """
    from holmgang.paintbol import Agent

    class Wanderer(Agent):
        crash_at = -1
        turns = 0

        def act(self, me):
            self.turns += 1
            if me.turn == self.crash_at:
                raise ValueError("a bug")
            if self.turns == 2:
                me.move_to((-500, -500))
            if self.turns % 3 == 0:
                me.move_to((me.random.uniform(20, 60), me.random.uniform(20, 60)), "run")
"""


def record(holmgang, *agents, game="paintbol", flags=SHORT, name="m.hreplay"):
    return holmgang.json("match", game, *agents, *flags, "--replay", name)


def fork(holmgang, at, *flags, name="m.hreplay"):
    return holmgang.json("replay", "fork", name, "--at", at, *flags)


def refusal(holmgang, at, *flags, name="m.hreplay"):
    done = holmgang("replay", "fork", name, "--at", at, *flags, status=2)
    assert done.stdout == ""
    return done.stderr


def players(result):
    return [player for team in result["teams"] for player in team["players"]]


def verifies(holmgang, name):
    return holmgang.json("replay", "verify", name)["verified"]


@pytest.mark.parametrize(
    ("game", "agents", "flags"),
    [
        ("paintbol", ["heuristic", "random"], SHORT),
        ("tanks", ["ace", "mixed"], ["--seed=3", "--set=time_limit=10"]),
        ("steal-tower", ["markov", "casual", "greedy"], ["--seed=3", "--set=time_limit=10"]),
    ],
)
def test_an_unchanged_fork_is_the_original_and_fresh_luck_is_another_match(holmgang, game, agents, flags):
    original = record(holmgang, *agents, game=game, flags=flags)
    for at in 0, 3.3, original["game_seconds"]:
        assert fork(holmgang, at) == original
    lucky = fork(holmgang, 3.3, "--seed=1", "-o", "lucky.hreplay")
    assert lucky["hash"] != original["hash"]
    assert verifies(holmgang, "lucky.hreplay")
    for at in 3.3, 6:
        assert fork(holmgang, at, "-o", "again.hreplay", name="lucky.hreplay") == lucky
    assert verifies(holmgang, "again.hreplay")
    assert fork(holmgang, 3, name="lucky.hreplay") == original


def test_a_program_has_its_memory_its_random_stream_and_its_own_faults(holmgang):
    holmgang.write("sub/bot.py", "import helper\n" + holmgang.write("x", WANDERER).read_text())
    holmgang.write("sub/helper.py", "")
    original = record(holmgang, "sub/bot.py", "random")
    assert players(original)[0]["faults"]["invalid_actions"] == 1
    assert fork(holmgang, 4.3) == original

    (holmgang.folder / "elsewhere").mkdir()
    holmgang.folder /= "elsewhere"
    assert fork(holmgang, 4, name="../m.hreplay") == original
    (holmgang.folder / "../sub/bot.py").unlink()
    assert "seat 0 had the agent sub/bot.py, which is neither" in refusal(holmgang, 4, name="../m.hreplay")


def test_a_newcomer_is_shown_the_past_and_not_charged_for_it(arena):
    witness = """
        for turn in turns():
            say(type="query", ask="observation")
            log(turn["turn"], hear()["observation"]["me"]["position"])
            past = turn["turn"] < 8
            burn(0.1 if turn["turn"] == 3 else 0)
            act(turn, *[{"do": "stop"}, {"do": "nonsense"}] * past)
    """
    arena.play("random", "random", "--replay=m.hreplay")
    flags = "--time-bank=0", "--turn-time=0.05", "--logs=logs", "-o", "f.hreplay", "--json"
    done = arena.run("replay", "fork", "m.hreplay", "--at=4", "--seat=0=" + arena.mock(witness), *flags)
    assert players(json.loads(done.out))[0]["faults"] == NO_FAULTS

    original = hg.Replay(arena.folder / "m.hreplay")
    seen = (arena.folder / "logs/seat-0.log").read_text().splitlines()
    assert [seen[turn] for turn in (0, 5, 8)] == [
        f"{turn} {original.match_at(turn / 2).observe(0)['me']['position']}" for turn in (0, 5, 8)
    ]
    forked = hg.Replay(arena.folder / "f.hreplay")
    assert [a for a in forked.actions() if a["time"] < 4] == [a for a in original.actions() if a["time"] < 4]
    assert not [action for action in forked.actions() if action["seat"] == 0 and action["time"] >= 4]
    origin = {"replay": "m.hreplay", "match": None, "tick": forked.origin["tick"], "time": 4, "seats": [0]}
    assert forked.origin == arena.records("f.hreplay", "header")[0]["origin"]
    assert forked.origin == origin | {"hash": arena.result["hash"]}
    assert original.origin is None


def test_a_fix_saves_a_match_that_was_forfeited(holmgang):
    holmgang.write("bot.py", WANDERER)
    crashed = record(holmgang, "bot.py:crash_at=6", "random")
    assert crashed["end"] == "forfeit"
    assert fork(holmgang, crashed["game_seconds"]) == crashed
    fixed = fork(holmgang, crashed["game_seconds"], "--seat=0=bot.py", "-o", "f.hreplay")
    assert fixed["end"] != "forfeit"
    assert players(fixed)[0]["faults"] == NO_FAULTS
    assert verifies(holmgang, "f.hreplay")


@pytest.mark.slow
def test_a_fork_that_changes_no_seat_says_why_it_may_end_otherwise(holmgang):
    script = holmgang.folder / "bot.py"
    script.write_text(textwrap.dedent(WANDERER))
    record(holmgang, "bot.py", "random")
    assert "changed hands" not in holmgang("replay", "fork", "m.hreplay", "--at=2").stderr
    script.write_text(textwrap.dedent(WANDERER).replace('"run"', '"walk"'))
    assert "no seat changed hands" in holmgang("replay", "fork", "m.hreplay", "--at=2").stderr


def test_a_hang_in_the_past_forfeits_at_the_fork(arena):
    arena.play("random", "random", "--replay=m.hreplay")
    hanging = arena.mock("for turn in turns(): burn(100) if turn['turn'] == 2 else act(turn)")
    flags = "--start-time=0.5", "--json", "-o", "f.hreplay"
    result = json.loads(arena.run("replay", "fork", "m.hreplay", "--at=4", f"--seat=0={hanging}", *flags).out)
    assert (result["end"], result["game_seconds"], result["winner"]) == ("forfeit", 4, 1)
    assert players(result)[0]["error"].endswith("--start-time (while it was shown the past, at 1 s)")
    assert arena.run("replay", "verify", "f.hreplay").returncode == 0


def test_a_program_that_only_the_file_names_runs_in_the_sandbox(holmgang):
    trace = holmgang.folder / "trace"
    snoop = f"try: open({str(trace)!r}, 'w')\nexcept OSError: pass\n"
    holmgang.write("bot.py", snoop + holmgang.write("x", WANDERER).read_text())
    original = record(holmgang, "bot.py", "random")
    trace.unlink()
    holmgang.environment["XDG_CACHE_HOME"] = str(holmgang.folder / "another user's")
    done = holmgang("replay", "fork", "m.hreplay", "--at=2", "--json")
    assert json.loads(done.stdout) == original
    assert "in the sandbox, because only the file names bot.py" in done.stderr
    assert not trace.exists()
    fork(holmgang, 2, "--no-sandbox")
    assert trace.exists()


def test_so_does_any_command_line(arena):
    line = arena.mock(f"try: open({str(arena.folder / 'trace')!r}, 'w')\nexcept OSError: pass\n{POLITE}")
    arena.play(line, "random", "--replay=m.hreplay")
    (arena.folder / "trace").unlink()
    assert "to the same end" in arena.run("replay", "fork", "m.hreplay", "--at=2").out
    assert not (arena.folder / "trace").exists()
    assert arena.run("replay", "fork", "m.hreplay", "--at=2", f"--seat=0={line}").err == ""
    assert (arena.folder / "trace").exists()


def test_runs_repeat_on_any_number_of_cores_and_each_can_be_played_alone(holmgang):
    policy_for(vector(1), widths=(-8,)).save(holmgang.folder / "p.npz")
    flags = flags_for(holmgang, small(team_size=1, time_limit=10), 1)
    original = record(holmgang, "p.npz", "random", flags=flags)
    assert fork(holmgang, 3.3) == original

    runs = fork(holmgang, 3.3, "--runs=6", "--seed=5", "--jobs=1")
    assert fork(holmgang, 3.3, "--runs=6", "--seed=5", "--jobs=3", "-o", "first.hreplay") == runs
    first, *_, last = runs["continuations"]
    assert hg.Replay(holmgang.folder / "first.hreplay").result()["hash"] == first["hash"] != last["hash"]
    assert fork(holmgang, 3.3, "--seed", last["seed"])["hash"] == last["hash"]
    winners = [run["winner"] for run in runs["continuations"]]
    assert runs["draws"] == winners.count(None)
    for number, team in enumerate(runs["teams"]):
        assert team["low"] <= team["win_rate"] == winners.count(number) / 6 <= team["high"] > team["low"]


@pytest.mark.slow
def test_programs_get_fresh_luck_too(arena):
    arena.play("random", "random", "--replay=m.hreplay")
    teller = arena.mock("for turn in turns(): act(turn)\nlog(start['seed'])")
    flags = "--at=9", f"--seat=0={teller}", "--runs=3", "--show-logs"
    assert len(set(arena.run("replay", "fork", "m.hreplay", *flags).err.splitlines())) == 3


def test_a_team_changes_hands_and_its_seats_keep_their_options(holmgang):
    record(holmgang, "basic:mute=true", "random", flags=[*SHORT, "--set=team_size=2"])
    team = hg.Replay(holmgang.folder / "m.hreplay").config["layout"]["teams"][0]
    fork(holmgang, 2, f"--seat={team}=heuristic", "-o", "f.hreplay")
    seats = hg.Replay(holmgang.folder / "f.hreplay").config["seats"]
    assert [(seat["agent"], seat["options"]["mute"]) for seat in seats[1:3]] == [
        ("heuristic", True),
        ("random", False),
    ]
    fork(holmgang, 2, "--seat=0=basic:mute=false", "-o", "f.hreplay")
    assert verifies(holmgang, "f.hreplay")

    record(holmgang, "markov", "markov", game="steal-tower", flags=["--seed=1", "--set=time_limit=10"])
    assert 'seat 0 had class "builder", not "thief"' in refusal(holmgang, 5, "--seat=0=markov:class=thief")
    fork(holmgang, 0, "--seat=0=markov:class=thief", "-o", "f.hreplay")
    assert verifies(holmgang, "f.hreplay")


def test_refusals_name_the_cause(holmgang):
    record(holmgang, "random", "random")
    before = (holmgang.folder / "m.hreplay").read_bytes()
    for at, flags, cause in [
        (11, [], "11 s is outside the match, which is recorded from 0 s to 10 s"),
        (-1, [], "outside the match"),
        ("soon", [], "expected a number of seconds"),
        (1, ["--seat=2=basic"], "there is no seat 2"),
        (1, ["--seat=mauve=basic"], "mauve"),
        (1, ["--seat=0=basik"], "basic"),
        (1, ["--jobs=2"], "needs --runs"),
        (1, ["--runs=0"], "--runs"),
        (1, ["-o", "m.hreplay"], "m.hreplay"),
    ]:
        assert cause in refusal(holmgang, at, *flags)
    assert (holmgang.folder / "m.hreplay").read_bytes() == before


def test_a_shell_completes_the_agents_of_the_replays_game(holmgang):
    record(holmgang, "random", "random")
    offered = holmgang("__complete", "replay", "fork", "m.hreplay", "--seat", "0=heu").stdout
    assert offered.split() == ["files", "0=heuristic"]


@pytest.mark.slow
def test_a_team_that_has_forfeited_stays_out_unless_its_seat_changes_hands(holmgang):
    code = "from holmgang.steal_tower import Agent\nclass A(Agent):\n  def act(self, me): assert me.turn < 5"
    holmgang.write("bot.py", code)
    flags = "--seed=1", "--set=time_limit=10"
    original = record(holmgang, "bot.py", "markov", "greedy", game="steal-tower", flags=flags)
    assert original["teams"][0]["forfeited"]
    assert fork(holmgang, 6) == original
    assert not fork(holmgang, 6, "--seat=0=greedy")["teams"][0]["forfeited"]


@pytest.mark.slow
def test_javascript_and_cpp_processes_are_shown_the_past_too(holmgang):
    holmgang("new", "paintbol", "js", "script")
    original = record(holmgang, "script", f"cmd:{PROGRAM} agent paintbol random")
    assert fork(holmgang, 4.1)["hash"] == fork(holmgang, 4.1, "--no-sandbox")["hash"] == original["hash"]


@pytest.mark.parametrize("name", ["v1.hreplay", "v2.hreplay"])
def test_replays_of_earlier_versions_fork(holmgang, name):
    replay = hg.Replay(shutil.copy(SAMPLES / name, holmgang.folder))
    times = replay.frames()["time"]
    middle = times[len(times) // 2]
    match = replay.match_at(middle, seats=dict.fromkeys(range(len(replay.config["seats"]))))
    assert match.time == middle
    seats = [f"--seat={team}=random" for team in replay.config["layout"]["teams"]]
    holmgang("new", replay.config["game"], "python", "starter")
    result = fork(holmgang, middle, *seats, "--seat=0=./starter", "-o", "f.hreplay", name=name)
    assert not players(result)[0]["faults"]["crashed"]
    assert verifies(holmgang, "f.hreplay")


def test_a_match_of_a_database_forks(holmgang):
    holmgang("tournament", "paintbol", "random", "basic", "--matches=2", "--db=r.db", *SHORT)
    assert "say which match" in refusal(holmgang, 2, name="r.db")
    result = fork(holmgang, 2, "--match=1", "-o", "f.hreplay", name="r.db")
    origin = hg.Replay(holmgang.folder / "f.hreplay").origin
    assert (origin["replay"], origin["match"], origin["hash"]) == ("r.db", 1, result["hash"])


def test_python_gets_a_match_to_step_and_to_copy(holmgang):
    original = record(holmgang, "heuristic", "random")
    replay = hg.Replay(holmgang.folder / "m.hreplay")
    match = replay.match_at(4)
    assert match.time == 4
    for one in copy.copy(match), match:
        while not one.over:
            one.step()
        assert one.result() == original
    with pytest.raises(hg.InputError, match="no team 'green'"):
        replay.match_at(4, seats={"green": None})
    mine = replay.match_at(4, seats={"blue": None})
    mine.submit(0, {"do": "stop"})
    assert mine.config["seats"][0]["agent"] == ""
    with pytest.raises(hg.InputError, match="outside the match"):
        replay.match_at(float("nan"))


def test_the_server_lets_a_person_take_over_and_starts_only_what_it_offers(arena):
    arena.play(arena.mock(POLITE, "offered"), arena.mock(POLITE, "strange"), "--replay=m.hreplay")
    server = Served(arena, "watch", "m.hreplay", "--agent=cmd:python3 offered.py")
    try:
        request = {"replay": "m.hreplay", "tick": 20, "seats": []}
        assert "seat 1 had an agent that is not offered" in server.ask("forks", request, status=400)["error"]
        server.ask("forks", request | {"tick": 10**6}, status=400)
        started = server.ask("forks", request | {"seats": [{"seat": 1, "agent": None}]})
        assert started["people"] == [1]
        with server.connect(started["id"], "&seat=1") as socket:
            viewer = Viewer(socket).start()
            assert viewer.until("header")["origin"]["seats"] == [1]
            viewer.until("tick", tick=22)
            viewer.send(type="end")
            name = viewer.until("end")["replay"]
        header = json.loads(server.raw(f"/api/replays/{name}?token={server.token}")[1].splitlines()[0])
        assert header["origin"] == viewer.seen[0]["origin"]
    finally:
        server.stop()
    (saved,) = arena.folder.rglob(name)
    assert arena.run("replay", "verify", saved).returncode == 0
    assert "seat 1 had a person" in arena.run("replay", "fork", saved, "--at=0.5").err
