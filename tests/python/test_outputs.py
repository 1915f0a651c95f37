"""An output replaces its own kind of file, and nothing else."""

import struct
import zlib

import numpy as np
import pytest
from conftest import ROOT
from environments import digest_of_play, hg, vector

MATCH = "match steal-tower markov casual --seed=1 --set=time_limit=3"
CHAIN = ROOT / "examples/published_chain.csv"
RESULTS = ROOT / "tests/pinned/samples/v1.db"
BALANCE = "balance steal-tower markov casual --tune=idle_chance=0..1 --target=0.5 --tolerance=0.25 --seed=1"
BALANCE += " --set=time_limit=0.1 --map=m.hmap --names=even -o ."
COMMANDS = {
    "NOTES": f"{MATCH} --replay NOTES",
    "out.hreplay": "results r.db --match=1 -o out.hreplay",
    "out.hmap": "map generate field -o out.hmap",
    "out.htable": "train tanks learner --matches=1 --test-matches=0 --set=time_limit=1 -o out.htable",
    **{f"out.{kind}": f"map export m.hmap -o out.{kind}" for kind in ("png", "glb")},
    **{f"out.{kind}": f"replay export m.hreplay -o out.{kind}" for kind in ("jsonl", "csv", "xml", "html")},
    "report.html": "report r.db -o report.html",
    "results.csv": "results r.db -o results.csv",
    "chain.html": "chain analyse chain.csv --report chain.html",
    "fit.csv": "chain fit m.hreplay --agent=markov -o fit.csv",
    "tuned.csv": "chain tune chain.csv --from GoTo --to Lose --absorb Win --target 0.4 -o tuned.csv",
    **dict.fromkeys(("even.toml", "balance.json", "balance.html"), BALANCE),
}
NOTES = b"state,population\nOhio,12\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_replaces_its_own_output_and_no_other_file(holmgang, name):
    folder, words = holmgang.folder, COMMANDS[name].split()
    (folder / "r.db").write_bytes(RESULTS.read_bytes())
    (folder / "chain.csv").write_bytes(CHAIN.read_bytes())
    if "m.hreplay" in words:
        holmgang(*MATCH.split(), "--replay=m.hreplay")
    if "m.hmap" in COMMANDS[name]:
        holmgang("map", "generate", "field", "--seed=1", "-o", "m.hmap")
    (folder / name).write_bytes(NOTES)
    assert f"{name}: exists and is not" in holmgang(*words, status=2).stderr
    assert (folder / name).read_bytes() == NOTES
    (folder / name).write_bytes(b"")
    for _ in range(2):
        holmgang(*words)


def test_a_picture_replaces_that_of_another_map_but_no_other_png(holmgang):
    for seed in (1, 2):
        holmgang("map", "generate", "field", f"--seed={seed}", "-o", "m.hmap")
        holmgang("map", "export", "m.hmap", "-o", "m.png")
    picture = (holmgang.folder / "m.png").read_bytes()
    assert picture[33:62] == struct.pack(">I21sI", 17, picture[37:58], zlib.crc32(picture[37:58]))
    (holmgang.folder / "heights.png").write_bytes((ROOT / "docs/pictures/islands.png").read_bytes())
    holmgang("map", "export", "m.hmap", "-o", "heights.png", status=2)


def test_a_log_is_not_written_through_a_link(holmgang):
    notes = holmgang.write("notes", "mine")
    (holmgang.folder / "seat-1.log").symlink_to(notes)
    holmgang("match", "steal-tower", "markov", "cmd:echo hello >&2", "--logs=.", status=2)
    assert notes.read_text() == "mine"


def test_python_replaces_only_its_own_kinds(tmp_path):
    policy = hg.Policy("tanks", [(np.zeros((2, 1)), np.zeros(2))], [2], encoding_version=1)
    np.savez(tmp_path / "data.npz", numbers=np.arange(3))
    (tmp_path / "notes").write_bytes(NOTES)
    for save, name in (
        (policy.save, "data.npz"),
        (hg.Map.generate("field", seed=1).save, "notes"),
        (
            lambda path: hg.play("steal-tower", ["markov"] * 2, settings={"time_limit": 1}, replay=path),
            "notes",
        ),
    ):
        file = tmp_path / name
        before = file.read_bytes()
        with pytest.raises(ValueError, match="exists and is not"):
            save(file)
        assert file.read_bytes() == before
        own = file.with_stem("own")
        save(own)
        save(own)
        own.unlink()


def test_a_second_run_adds_to_the_replays_of_the_first(tmp_path):
    def run(steps):
        env = vector(1, "steal-tower", replay_dir=tmp_path, max_cycles=steps)
        env.reset(seed=1)
        digest_of_play(env, steps)
        return {file.name: file.read_bytes() for file in tmp_path.iterdir()}

    first, both = run(2), run(3)
    assert (len(first), len(set(both.values()))) == (1, 2)
    assert first.items() <= both.items()
