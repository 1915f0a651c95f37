"""`holmgang.tournament` and `holmgang.ratings`."""

import os
import signal
import threading
import time

import numpy as np
import pytest
from environments import hg, small_map

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
SHORT = {"map": "field", "settings": {"time_limit": 5, "map.size": 60}, "seed": 1, "matches": 2}


@pytest.fixture(autouse=True)
def in_the_folder_of_the_program(holmgang, monkeypatch):
    monkeypatch.chdir(holmgang.folder)
    monkeypatch.setenv("XDG_CACHE_HOME", holmgang.environment["XDG_CACHE_HOME"])


def policy(seed):
    env = hg.vector_env("tanks", 1)
    inputs, parts = env.single_observation_space.shape[0], env.single_action_space.nvec
    layers = [(np.random.default_rng(seed).normal(size=(parts.sum(), inputs)), np.zeros(parts.sum()))]
    return hg.Policy("tanks", layers, parts, env.encoder_options, encoding_version=env.encoding_version)


def test_the_results_are_those_of_the_commands(holmgang):
    flags = ("--map=field", "--set=time_limit=5", "--set=map.size=60", "--seed=1", "--matches=2")
    printed = holmgang.json("tournament", "tanks", "idle", "best=ace", *flags, "--db=r.db")
    assert hg.tournament("tanks", {"idle": "idle", "best": "ace"}, **SHORT) == printed | {"database": None}
    assert os.listdir() == ["r.db"]
    assert hg.ratings("r.db", anchor="best") == holmgang.json("ratings", "r.db", "--anchor=best")


def test_a_training_loop_rates_its_checkpoints(holmgang):
    def rate(agents):
        return hg.tournament("tanks", agents, format="gauntlet", db="r.db", jobs=1, **SHORT)

    first = rate({"step 1": policy(1), "idle": "idle", "ace": "ace"})
    assert [(pair["a"], pair["b"]) for pair in first["pairs"]] == [("step 1", "idle"), ("step 1", "ace")]
    assert all(pair["low"] <= pair["win_rate"] == pair["wins"] / 2 <= pair["high"] for pair in first["pairs"])
    assert (first["played_now"], first["faults"]) == (4, [])
    assert rate({"step 2": policy(2), "step 1": policy(1)})["played_now"] == 2
    assert rate({"step 1": policy(1), "idle": "idle", "ace": "ace"}) == first | {"played_now": 0}
    assert {one["name"] for one in hg.ratings("r.db")["ratings"]} == {"step 1", "step 2", "idle", "ace"}
    holmgang("results", "r.db", "--match=1", "-o", "m.hreplay")  # Its policy's file is gone by now.
    assert holmgang.json("replay", "verify", "m.hreplay")["verified"]


def test_policies_in_a_list_are_numbered_and_a_map_may_be_an_object():
    terms = {
        "map": small_map("tanks"),
        "settings": {"time_limit": 1},
        "sandbox": False,
        "clocks": {"turn_time": 1},
    }
    (pair,) = hg.tournament("tanks", [policy(1), policy(2)], matches=2, **terms)["pairs"]
    assert (pair["a"], pair["b"]) == ("policy", "policy-2")


def test_a_task_with_other_settings_gives_a_warning():
    with pytest.warns(RuntimeWarning, match="not results of the task paintbol/duel-v1"):
        result = hg.tournament("paintbol/duel-v1", ["basic", "random"], matches=2, settings={"time_limit": 1})
    assert (result["task"], len(result["task_changes"])) == ("paintbol/duel-v1", 1)


def test_ratings_read_named_columns(holmgang):
    holmgang.write("r.csv", "One,Two,Points\nann,bob,1\nbob,ann,0.5\n")
    rated = hg.ratings(holmgang.folder / "r.csv", columns={"a": "One", "b": "Two", "result": "Points"})
    assert [(one["name"], one["points"]) for one in rated["ratings"]] == [("ann", 1.5), ("bob", 0.5)]


@pytest.mark.parametrize(
    ("agents", "options", "message"),
    [
        (["idle", "aec"], {}, "unknown tanks agent 'aec'"),
        (["idle"], {}, "from 2"),
        (["idle", "--help"], {}, "hyphen"),
        ({"a=b": "idle", "c": "ace"}, {}, "without '='"),
        (["idle", "ace"], {"format": "swis"}, "did you mean 'swiss'"),
        (["idle", "ace"], {"matches": 0}, "whole number"),
        (["idle", "ace"], {"clocks": {"turn_tme": 1}}, "turn-time"),
    ],
)
def test_bad_input_raises_input_error(agents, options, message):
    with pytest.raises(hg.InputError, match=message):
        hg.tournament("tanks", agents, **SHORT | options)


def test_ctrl_c_ends_the_run_and_keeps_its_matches():
    def interrupt_once_matches_are_stored():
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                hg.ratings("r.db")
                break
            except hg.InputError:
                time.sleep(0.2)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    thread = threading.Thread(target=interrupt_once_matches_are_stored)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        hg.tournament("tanks", ["idle", "ace"], db="r.db", jobs=1, **SHORT | {"matches": 10**7})
    thread.join()
    assert hg.tournament("tanks", ["idle", "ace"], db="r.db", **SHORT)["played_now"] == 0
