"""Agents in processes of their own, in the environments and in holmgang.Match."""

import copy
import json
import multiprocessing
import os
import pickle
import signal
import threading
import warnings
from pathlib import Path

import numpy as np
import pytest
from arena import PROGRAM, wait_until
from environments import RULES, digest_of_play, hg, small, small_map, vector
from gymnasium.error import ResetNeeded


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


def bot(act="pass", start="pass"):
    """Each of its processes leaves a file that is named after its id."""
    Path("bot.py").write_text(f"""
import os, time
from holmgang.paintbol import Agent
class Bot(Agent):
    goal = 20
    def start(self, me):
        open(f"{{os.getpid()}}.pid", "w").close()
        {start}
    def act(self, me):
        {act}
""")
    return "bot.py"


def running():
    return {file.stem for file in Path().glob("*.pid") if Path("/proc", file.stem).exists()}


def duel(opponent, matches=1, **options):
    return vector(matches, teams=[None, opponent], team_size=1, **options)


def step(env):
    return env.step(np.zeros(env.action_space.shape, int))


def match_with(*teams, **options):
    settings = {**RULES["paintbol"], "team_size": 1}
    return hg.Match("paintbol", teams, seed=7, map=small_map("paintbol"), settings=settings, **options)


def test_a_program_plays_beside_learners_and_bots_as_the_built_in_agent_does():
    def digest(teammate):
        env = vector(2, teams=[None, "random"], seats={1: teammate}, threads=2)
        env.reset(seed=1)
        return digest_of_play(env, 30)  # Into a second episode.

    assert digest(f"cmd:{PROGRAM} agent paintbol heuristic") == digest("heuristic")


def test_a_policys_file_plays_as_the_policy_does():
    env = duel("basic")
    parts, random = env.single_action_space.nvec, np.random.default_rng(1)
    layers = [(random.normal(size=(parts.sum(), len(env.observation_names))), np.zeros(parts.sum()))]
    policy = hg.Policy("paintbol", layers, parts, env.encoder_options, sampled=True, encoding_version=1)
    policy.save("p.npz")
    policy.sampled = False

    def digest(opponent):
        env.reset(seed=1, options={"teams": [None, opponent]})
        return digest_of_play(env, 10)

    assert digest("p.npz:sampled=false") == digest(policy) != digest("basic")


@pytest.mark.parametrize("make", [hg.parallel_env, hg.env])
def test_a_folder_plays_in_pettingzoo_and_ends_on_close(make):
    Path("agent.toml").write_text(f'command = "{bot()}"')
    env = make("paintbol", **small(teams=[None, Path()], team_size=1))
    env.reset(seed=1)
    assert len(running()) == 1
    env.close()
    assert not running()


def test_the_replay_of_a_program_that_never_plays_the_same_verifies(holmgang):
    script = bot("me.report('roams'); me.move_to((self.goal + os.urandom(1)[0] / 8, 50))")
    env = duel(f"{script}:goal=30", replay_dir="replays", max_cycles=5)
    env.reset(seed=1)
    for _ in range(5):
        step(env)
    (file,) = Path("replays").iterdir()
    holmgang("replay", "verify", file)
    replay = hg.Replay(file)
    assert replay.result()["hash"] == env.match().result()["hash"]
    assert [30 <= action["x"] < 62 for action in replay.actions()] == [True] * 5
    assert replay.frames()["agent_state"][-1, 1] == "roams"


def test_processes_end_on_reset_on_close_and_with_their_environment():
    env = duel(bot(), 2, autoreset_mode="Disabled")
    env.reset()
    first = running()
    env.reset()
    assert len(first) == len(running()) == 2 and not first & running()
    for _ in range(2):
        env.close()
        assert not running()
        with pytest.raises(ResetNeeded):
            step(env)
        env.reset()
    del env
    assert not running()


def test_a_crash_warns_with_its_traceback_and_truncates_without_a_win(holmgang):
    env = duel(bot("assert me.turn < 1, 'lost my way'"), replay_dir="replays")
    env.reset(seed=1)
    step(env)
    with pytest.warns(RuntimeWarning, match=r"(?s)agent 'bot' crashed: it exited .*bot\.py.*lost my way"):
        _, rewards, terminated, truncated, infos = step(env)
    assert (rewards[0], terminated[0], truncated[0], infos["outcome"][0]) == (0, False, True, 0)
    assert env.match().result()["teams"][1]["players"][0]["faults"]["crashed"]
    holmgang("replay", "verify", *Path("replays").iterdir())
    step(env)
    assert len(running()) == 1 and env.match().time == 0


def test_a_timeout_warns_once_and_the_episode_goes_on():
    env = duel(bot("while True: pass"), clocks={"turn_time": 0.01, "time_bank": 0})
    env.reset()
    with pytest.warns(RuntimeWarning, match="agent 'bot' timed out"):
        assert not step(env)[3].any()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        step(env)


def test_an_agent_that_cannot_start_is_refused_with_its_cause():
    env = duel("basic")
    env.reset()
    with pytest.raises(hg.InputError, match=r"(?s)agent 'bot' cannot start: .*no model"):
        env.reset(options={"teams": [None, bot(start="raise OSError('no model')")]})
    with pytest.raises(ResetNeeded):
        step(env)
    with pytest.raises(hg.InputError, match="gaol"):
        match_with(None, f"{bot()}:gaol=1")
    assert not running()


def test_only_what_has_no_running_process_can_be_copied():
    env = duel(bot("me.move_to((20, 20))"))
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for one in (env, *copies):
        one.reset(seed=1)
    assert len({digest_of_play(one, 3) for one in (env, *copies)}) == 1

    match = match_with(None, "bot.py")
    for attempt in (copy.deepcopy, pickle.dumps):
        for original in (env, match):
            with pytest.raises(TypeError, match="while its agents' processes run"):
                attempt(original)
    with pytest.raises(TypeError, match="cannot be resampled"):
        match.resample_hidden(0)
    match.close()
    for stranded in (env.match(), match, copy.copy(match)):
        with pytest.raises(RuntimeError, match="cannot go on without its agents' processes"):
            stranded.step()


def test_a_fork_starts_its_own_processes_and_leaves_its_parents_alone():
    env = duel(bot())
    env.reset()

    def in_child():
        with pytest.raises(RuntimeError, match="forked"):
            step(env)
        env.reset()
        step(env)

    child = multiprocessing.get_context("fork").Process(target=in_child)
    child.start()
    child.join()
    assert child.exitcode == 0
    assert not step(env)[3].any()


def test_ctrl_c_reaches_an_environment_whose_agents_hang():
    env = duel(bot("open('hangs', 'w'); time.sleep(600)"), 2, threads=2, clocks=False)
    env.reset()

    def interrupt():
        wait_until(Path("hangs").exists)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        step(env)
    env.close()
    assert not running()


def test_a_stepped_match_with_a_script_gives_the_result_of_play_and_the_events_of_its_replay(holmgang):
    teams = [bot("print(me.turn); me.move_to((50, 50))"), "heuristic"]
    options = {"seed": 7, "map": small_map("paintbol"), "settings": {"team_size": 2, "time_limit": 40}}
    match, events = hg.Match("paintbol", teams, **options), []
    while not match.over:
        events += match.step()
    assert not running()
    assert match.result() == hg.play("paintbol", teams, replay="m.hreplay", **options)

    holmgang("replay", "export", "m.hreplay", "-o", "m.jsonl")
    exported = [json.loads(line) for line in Path("m.jsonl").read_text().splitlines()]
    kinds = {event["type"] for event in events}
    assert events[-1]["time"] > 0
    assert events == hg.Replay("m.hreplay").events(flat=False)
    assert events == [record for record in exported if record["type"] in kinds]


def test_in_a_stepped_match_a_crash_warns_and_its_player_stands_still():
    match = match_with(None, bot("1 / 0"))
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError"):
        match.step()
    copy.copy(match).step()
    assert not match.over
