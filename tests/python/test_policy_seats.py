"""A policy's file in a seat, which the engine itself plays."""

import copy
import json
import pickle
import shutil
import zipfile

import numpy as np
import pytest
from conftest import ROOT
from environments import digest_of_play, hg, small, vector
from policies import flags_for, play_episode, policy_for
from sdk_support import DUEL, NO_FAULTS
from served import SMALL, Served

SAMPLES = ROOT / "tests/pinned/samples"
RULES = {"team_size": 1, "time_limit": 10}
NO_PYTHON = {"HOLMGANG_PYTHON": "/no/python"}


@pytest.fixture
def policy(holmgang, monkeypatch):
    """A recurrent one, saved as p.npz."""
    monkeypatch.chdir(holmgang.folder)
    made = policy_for(vector(1), widths=(-8,))
    made.save("p.npz")
    return made


def hash_of_duel(agent):
    return hg.play("paintbol", [agent, "random"], seed=1, map=small()["map"], settings=RULES)["hash"]


def rewrite(path, header, /, **arrays):
    with np.load(path) as file:
        arrays = {**file, "header": json.dumps(json.loads(file["header"].item()) | header), **arrays}
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})


@pytest.mark.parametrize(
    ("widths", "settings"),
    [
        ((70, 33), {"activation": "relu"}),
        ((64, 5), {"activation": "tanh", "sampled": False, "masked": False}),
        ((20, -40, -7, 9), {"activation": "relu"}),
    ],
)
def test_the_engine_chooses_as_python_does_with_any_instructions(holmgang, widths, settings):
    rules = small(time_limit=90)
    env = hg.vector_env("paintbol", 1, teams=[None, "heuristic"], **rules)
    made = policy_for(env, widths=widths, **settings)
    inside, was_out = play_episode(env, made)
    assert was_out
    made.save(holmgang.folder / "p.npz")
    words = "match", "paintbol", "p.npz", "heuristic", *flags_for(holmgang, rules, inside["seed"])
    for simd in "on", "off":
        assert holmgang.json(*words, env=NO_PYTHON | {"HOLMGANG_SIMD": simd})["hash"] == inside["hash"]


@pytest.mark.parametrize(
    ("name", "expected"), [("v1.npz", "f80cf85994be0eaa"), ("v2.npz", "d992a85f46870238")]
)
def test_a_file_of_each_version_plays_as_it_did(holmgang, name, expected):
    words = "match", "tanks", SAMPLES / name, "beginner", "--seed=1", "--set=mode=duel", "--set=time_limit=20"
    assert holmgang.json(*words)["hash"] == expected
    hg.Policy.load(SAMPLES / name).save(holmgang.folder / name)
    assert json.loads(np.load(holmgang.folder / name)["header"].item())["version"] == int(name[1])


def test_a_tournament_from_when_python_played_policies_resumes(holmgang):
    for name in "v1.npz", "v2-policy.db":
        shutil.copy(SAMPLES / name, holmgang.folder)
    rules = "--set=mode=duel", "--set=time_limit=5"
    report = holmgang.json(
        "tournament", "tanks", "v1.npz", "idle", "--matches=4", "--db=v2-policy.db", *rules
    )
    assert [one["matches"] for one in report["ratings"]] == [4, 4]
    assert "v1@" not in holmgang("ratings", "v2-policy.db", "--retired").stdout
    for match in 1, 4:
        holmgang("results", "v2-policy.db", f"--match={match}", "-o", "m.hreplay")


def test_arrays_of_any_real_type_and_order_are_read_as_python_reads_them(policy):
    weights, biases = policy.layers[-1]
    for last in (
        (np.asfortranarray(weights, ">f8"), biases.astype("f2")),
        ((weights * 9).astype("i1"), biases > 0),
        ((weights * 9).astype(">i8"), (biases > 0).astype("u2")),
    ):
        notes = {"loss": float("nan"), "path": '\udc80"}\\', "more": {"notes": {}}}
        rewrite("p.npz", {"notes": notes}, weights_1=last[0], biases_1=last[1])
        hg.Policy.load("p.npz").save("plain.npz")
        assert hash_of_duel("p.npz") == hash_of_duel("plain.npz")


@pytest.mark.parametrize(
    ("header", "arrays", "cause"),
    [
        ({"version": 3}, {}, "it is of version 3"),
        ({"format": "other"}, {}, "holds no policy"),
        ({}, {"header": None}, "holds no policy"),
        ({"game": "tanks"}, {}, "it plays tanks, but this match is paintbol"),
        ({"encoding_version": 99}, {}, "version 99 of the encoding .* use a newer Holmgang"),
        ({"options": {"rays": 3}}, {}, "other rules or encoder options"),
        ({"options": {"ears": 3}}, {}, "its encoder options: unknown .*'ears'"),
        ({"options": []}, {}, "options: expected an object"),
        ({"parts": [3, 3]}, {}, "the parts have 6 choices"),
        ({"activation": "gelu"}, {}, "tanh or relu"),
        ({}, {"bias_hh_0": np.full(24, np.nan)}, "layer 0: it has numbers that are not finite"),
        ({}, {"bias_hh_0": None}, "expected the array bias_hh_0"),
        ({}, {"weight_hh_0": np.zeros((24, 7))}, r"weight_hh\[3 \* size, size\]"),
        ({}, {"weights_1": np.zeros((3, 5)), "biases_1": np.zeros(3)}, "takes 5 numbers, but is given 8"),
        ({}, {"biases_1": np.zeros(3)}, "layer 1: expected weights"),
        ({}, {"biases_1": np.array([print])}, "biases_1: it is a pickle"),
        ({}, {"biases_1": np.zeros(3, complex)}, "expected real numbers"),
        ({}, {"other": np.zeros(1)}, "but found other"),
    ],
)
def test_an_unsound_or_unfitting_file_is_refused_with_the_cause(policy, header, arrays, cause):
    rewrite("p.npz", header, **arrays)
    with pytest.raises(hg.InputError, match=f"agent 'p': p.npz: .*{cause}"):
        hash_of_duel("p.npz")


def test_so_is_a_damaged_one(holmgang, policy):
    path = holmgang.folder / "p.npz"
    whole = path.read_bytes()
    for content, cause in (
        (b"", "cut short"),
        (whole[:-30], "cut short"),
        (pickle.dumps(policy), "no .npz file"),
        (whole[:2000] + bytes(100) + whole[2100:], "it is damaged"),
    ):
        path.write_bytes(content)
        assert cause in holmgang("match", "paintbol", "p.npz", "random", status=2).stderr
    with zipfile.ZipFile(path, "w") as archive, archive.open("weights_0.npy", "w") as member:
        huge = {"descr": "<f4", "fortran_order": False, "shape": (1 << 32, 1 << 32)}
        np.lib.format.write_array_header_1_0(member, huge)
    assert "more than 256 MiB" in holmgang("check", "paintbol", "p.npz", status=2).stderr


def test_a_tournament_refuses_one_before_any_match_and_needs_no_python_or_sandbox(holmgang, policy):
    shutil.copy("p.npz", "bad.npz")
    rewrite("bad.npz", {"options": {"rays": 3}})
    words = "tournament", "paintbol", "p.npz", "bad.npz", "random", "--matches=2", "--db=t.db", *DUEL
    assert "other rules" in holmgang(*words, status=2).stderr
    assert not (holmgang.folder / "t.db").exists()
    report = holmgang.json(*words, "--skip-broken", env=NO_PYTHON | {"PATH": ""})
    assert [one["agent"] for one in report["skipped"]] == ["bad.npz"]
    (holmgang.folder / "p.npz").unlink()
    holmgang("results", "t.db", "--match=1", "-o", "m.hreplay")


def test_a_folder_or_a_preset_names_one_and_parameters_are_checked(holmgang, policy):
    holmgang.write("team/agent.toml", 'command = "own.npz"')
    shutil.copy("p.npz", "team/own.npz")
    holmgang.write("sure.toml", 'agent = "p.npz"\nsampled = false')
    assert hash_of_duel("team") == hash_of_duel("p.npz") != hash_of_duel("p.npz:sampled=no")
    assert hash_of_duel("sure.toml") == hash_of_duel("p.npz:sampled=no")
    with pytest.raises(hg.InputError, match="'sample'; did you mean 'sampled'"):
        hash_of_duel("p.npz:sample=no")
    with pytest.raises(hg.InputError, match="sampled: expected true or false"):
        hash_of_duel("p.npz:sampled=2")
    checkup = holmgang.json("check", "paintbol", "team", *DUEL, env=NO_PYTHON)
    assert (checkup["passed"], checkup["turns"]) == (True, 4)


def test_it_takes_seat_options(holmgang):
    env = vector(1, "steal-tower")
    policy_for(env, "steal-tower").save(holmgang.folder / "p.npz")
    match = hg.Match("steal-tower", [f"{holmgang.folder}/p.npz:class=thief,sampled=false", "greedy"], seed=7)
    assert match.config["seats"][0]["options"]["class"] == "thief"


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_sandboxed_folder_cannot_play_a_file_from_outside(holmgang, policy, command):
    holmgang.write("thief/agent.toml", 'command = "../p.npz"')
    holmgang(command, "paintbol", "thief", "random", "--sandbox", *DUEL, status=2)


def test_the_app_offers_one_for_its_own_game_and_refuses_rules_that_it_does_not_fit(arena, policy):
    server = Served(arena, "serve", "--agent", arena.folder / "p.npz")
    games = server.ask("catalogue")["games"]
    assert [game["name"] for game in games if game["agents"][0]["name"] == "p"] == ["paintbol"]
    server.new_match("p", "random")
    seats = [{"agent": "p"}, {"agent": "random"}]
    refusal = server.ask("matches", SMALL | {"rules": {"team_size": 1, "vocabulary": 4}, "seats": seats}, 400)
    assert "other rules" in str(refusal)
    server.stop()


def test_a_match_with_policies_is_copied_and_pickled_with_their_memory(holmgang, policy):
    match = hg.Match("paintbol", ["p.npz", "random"], seed=1, map=small()["map"], settings=RULES)
    for _ in range(7):
        match.step()
    (holmgang.folder / "p.npz").unlink()
    twins = [match, copy.copy(match), pickle.loads(pickle.dumps(match))]
    for twin in twins:
        while not twin.over:
            twin.step()
    assert len({twin.result()["hash"] for twin in twins}) == 1
    assert match.result()["teams"][0]["players"][0]["faults"] == NO_FAULTS


def test_so_is_an_environment_whose_replays_hold_their_play(holmgang, policy):
    env = vector(2, teams=[None, "p.npz"])
    env.reset(seed=1)
    digest_of_play(env, 5)
    env.match(0).step()
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert len({digest_of_play(twin, 20) for twin in twins}) == 1

    env = vector(1, teams=[None, "p.npz"], replay_dir="replays")
    result, _ = play_episode(env, policy)
    (replay,) = (holmgang.folder / "replays").iterdir()
    assert hg.Replay(replay).result()["hash"] == result["hash"]


def test_an_environment_refuses_one_at_once_and_notices_a_replaced_file(policy):
    env = vector(1, teams=[None, "p.npz"])
    before = play_episode(env, policy)[0]["hash"]
    policy_for(env).save("p.npz")
    assert play_episode(env, policy)[0]["hash"] != before
    with pytest.raises(hg.InputError, match="other rules"):
        vector(1, teams=[None, "p.npz"], vocabulary=4)
