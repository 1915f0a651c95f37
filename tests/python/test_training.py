"""`train`, and what can be done with the table that it writes."""

import json
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from arena import wait_until
from conftest import PROGRAM, ROOT

SHORT = ("--seed=5", "--set=time_limit=30")
DUEL = (*SHORT, "--set=mode=duel")
# It passes its trial and plays the first round, and never gets ready for another match.
TIRING = """
echo >> starts
[ "$(wc -l < starts)" -le 17 ] && exec holmgang agent tanks idle
touch stuck
exec sleep 600
"""


def train(holmgang, agent, file, matches, *more):
    return holmgang.json("train", "tanks", agent, "-o", file, f"--matches={matches}", *SHORT, *more)


def quickly(holmgang, agent, file, matches, *more):
    train(holmgang, agent, file, matches, "--test-matches=0", *more)
    return (holmgang.folder / file).read_bytes()


def test_the_learner_comes_to_beat_its_untrained_self_on_other_maps(holmgang):
    words = ("--matches=128", "--test-matches=40", "--against=learner", "--seed=1", "--json")
    printed = holmgang("train", "tanks", "learner", "-o", "t.htable", *words).stdout
    result = json.loads(printed)
    assert [point["matches"] for point in result["curve"]] == [0, 16, 32, 64, 128]
    before, after = result["curve"][0], result["curve"][-1]
    assert before["low"] < 0.5 < before["high"]
    assert after["low"] > 0.7
    assert result["results"] == [after]
    tool = [sys.executable, ROOT / "tools/learning_curve.py"]
    picture = subprocess.run(tool, input=printed, capture_output=True, text=True, check=True).stdout
    assert len(ElementTree.fromstring(picture).findall("{*}circle")) == 5


def test_a_seed_gives_one_table_whatever_the_jobs_and_wherever_it_pauses(holmgang):
    whole = train(holmgang, "learner", "whole.htable", 32, "--jobs=1", "--test-matches=4")
    assert train(holmgang, "learner", "whole.htable", 32, "--jobs=3", "--test-matches=4") == whole
    table = (holmgang.folder / "whole.htable").read_bytes()
    assert quickly(holmgang, "learner", "parts.htable", 16) != table
    assert quickly(holmgang, "parts.htable", "parts.htable", 16) == table


def test_a_table_plays_alike_under_each_name_and_is_only_read(holmgang):
    table = quickly(holmgang, "learner", "t.htable", 32)
    holmgang.write("presets/p.toml", 'agent = "learner"\ntable = "../t.htable"\n')

    def hash_of(agent, *more):
        return holmgang.json("match", "tanks", agent, "advanced", *DUEL, *more)["hash"]

    trained = hash_of("t.htable", "--replay=m.hreplay")
    assert trained == hash_of("learner:table=t.htable") == hash_of("presets/p.toml")
    assert hash_of("learner") != trained != hash_of("t.htable:learning=true")
    assert (holmgang.folder / "t.htable").read_bytes() == table
    (holmgang.folder / "t.htable").unlink()
    holmgang("replay", "verify", "m.hreplay")


def test_a_table_that_has_learned_more_is_a_new_version_in_a_tournament(holmgang):
    quickly(holmgang, "learner", "t.htable", 16)
    words = ("tournament", "tanks", "t.htable", "learner", "--matches=2", "--db=r.db", *DUEL)
    assert [holmgang.json(*words)["played_now"] for _ in range(2)] == [2, 0]
    quickly(holmgang, "t.htable", "t.htable", 16)
    assert "t has changed" in holmgang(*words).stderr


@pytest.mark.parametrize("kept", ["t.htable", "t-unfinished.htable"])
def test_ctrl_c_keeps_the_finished_rounds_and_any_earlier_table(holmgang, kept):
    if kept != "t.htable":
        quickly(holmgang, "learner", "t.htable", 2)
    earlier = {file: file.read_bytes() for file in holmgang.folder.glob("*.htable")}
    holmgang.write("tiring.sh", TIRING)
    words = ["-o", "t.htable", "--against=cmd:sh tiring.sh", "--no-clocks", "--jobs=1", "--set=time_limit=2"]
    with subprocess.Popen(
        [PROGRAM, "train", "tanks", "learner", *words], cwd=holmgang.folder, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            wait_until((holmgang.folder / "stuck").exists)
            run.send_signal(signal.SIGINT)
            assert f"{kept} keeps the lessons of 16 matches" in run.communicate(timeout=60)[1]
        finally:
            run.kill()
    assert run.returncode == -signal.SIGINT
    assert earlier == {file: file.read_bytes() for file in earlier}
    assert train(holmgang, kept, "t.htable", 1, "--test-matches=0")["matches"] == 17


def test_bad_input_is_refused_with_the_cause_and_nothing_is_written(holmgang):
    table = quickly(holmgang, "learner", "t.htable", 4)
    (holmgang.folder / "cut.htable").write_bytes(table[:-9])
    (holmgang.folder / "new.htable").write_bytes(table.replace(b"learned table\x01", b"learned table\x02"))
    holmgang.write("notes.txt", "mine")
    before = {path: path.read_bytes() for path in holmgang.folder.iterdir()}
    for words, cause in {
        "train tanks ace -o x": "'ace' cannot learn; those that can are: learner",
        "train paintbol basic -o x": "learner in tanks",
        "train tanks lerner -o x": "did you mean 'learner'",
        "train tanks learner -o notes.txt": "is not a .htable file",
        "train tanks learner -o x --matches 0": "--matches",
        "train tanks learner -o x --role nobody": "--role",
        "train tanks cut.htable -o cut.htable": "cut.htable: the learned table is truncated",
        "match tanks new.htable ace": "format version 2",
        "match tanks learner:table=notes.txt ace": "not a Holmgang learned table",
        "match tanks learner:table=gone ace": "gone",
        "match paintbol t.htable basic": "for the game 'tanks'",
    }.items():
        assert cause in holmgang(*words.split(), status=2).stderr, words
    assert {path: path.read_bytes() for path in holmgang.folder.iterdir()} == before
