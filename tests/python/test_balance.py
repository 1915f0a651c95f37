"""`balance` as a designer uses it: ladders of several numbers, their files, and resuming."""

import lzma
import shlex
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest
from conftest import PROGRAM, ROOT, Holmgang

SHORT_RACE = 'time_limit = 20\ntower = [{ shape = "deck", logs = 2 }]\n'
DUEL = ("balance", "steal-tower", "markov", "casual", "--config=short.toml")
ROUGH = ("--target=0.4", "--tolerance=0.25")
ON_LEVEL = ("--map=level.hmap", "--tune=idle_chance=0..1")

# It starts many times sooner than Python, and never moves.
STANDER = """
    read -r start
    echo '{"type":"ready"}'
    echo '{"type":"act","turn":0}'
    exec cat >/dev/null
"""


@pytest.fixture(autouse=True)
def level(holmgang: Holmgang) -> None:
    holmgang("map", "generate", "field", "--seed=1", "--set=size=50", "-o", "level.hmap")
    holmgang.write("short.toml", SHORT_RACE)


def findings(document: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if key not in ("played_now", "database")}


def stored(file: Path, sql: str) -> list[tuple[Any, ...]]:
    with closing(sqlite3.connect(f"file:{file}?mode=ro", uri=True)) as database:
        return database.execute(sql).fetchall()


def test_it_keeps_its_seed_and_refuses_other_settings(holmgang: Holmgang) -> None:
    first = holmgang.json(*DUEL, *ON_LEVEL, *ROUGH, status=None)
    again = holmgang.json(*DUEL, *ON_LEVEL, *ROUGH, status=None)
    assert (findings(again), again["played_now"]) == (findings(first), 0)
    file = holmgang.folder / first["database"]
    assert file.name.startswith("steal-tower-balance-")

    before = file.read_bytes()
    same_file = (*DUEL, *ON_LEVEL, *ROUGH, f"--db={file}")
    assert "with the seed" in holmgang(*same_file, f"--seed={first['seed'] ^ 1}", status=2).stderr
    assert "time_limit=20" in holmgang(*same_file, "--set=time_limit=21", status=2).stderr
    holmgang("map", "generate", "field", "--seed=2", "--set=size=50", "-o", "level.hmap")
    assert "on the map level.hmap" in holmgang(*same_file, status=2).stderr
    assert "`balance`" in holmgang("results", file, status=2).stderr
    tournament = ("tournament", "steal-tower", "markov", "casual", "--matches=2", "--config=short.toml")
    assert "`balance`" in holmgang(*tournament, f"--db={file}", status=2).stderr
    assert file.read_bytes() == before

    holmgang(*tournament, "--db=r.db")
    for other in ("r.db", "short.toml"):
        before = (holmgang.folder / other).read_bytes()
        assert other in holmgang(*DUEL, *ON_LEVEL, *ROUGH, f"--db={other}", status=2).stderr
        assert (holmgang.folder / other).read_bytes() == before


def test_a_stored_search_of_version_1_resumes(holmgang: Holmgang) -> None:
    sample = ROOT / "tests/pinned/samples/v1-balance.db.xz"
    (holmgang.folder / "old.db").write_bytes(lzma.decompress(sample.read_bytes()))
    resumed = holmgang.json(*DUEL, *ON_LEVEL, *ROUGH, "--db=old.db")
    assert (resumed["seed"], resumed["played_now"]) == (3, 0)


@pytest.mark.slow
def test_the_files_of_a_mixed_ladder_play_the_measured_match(holmgang: Holmgang) -> None:
    tuned = ("--tune=idle_chance=0..1", "--tune=unload_time=0..2", "--tune=map.density=0..1")
    words = (
        *DUEL,
        *tuned,
        *ROUGH,
        "--as-written",
        "--set=map.size=50",
        "--seed=1",
        "-o",
        "out",
        "--names=fair",
    )
    printed = holmgang(*words).stdout
    (rung,) = holmgang.json(*words)["results"]
    values = rung["values"]
    share = rung["value"]
    assert values == pytest.approx({"idle_chance": share, "unload_time": 2 * share, "map.density": share})
    assert (rung["preset"], rung["config"]) == ("fair.toml", "fair.config.toml")
    by_hand = ["match", "steal-tower", f"markov:idle_chance={values['idle_chance']}", "casual"]
    by_hand += ["--config=short.toml", "--set=map.size=50"]
    by_hand += [*(f"--set={key}={values[key]}" for key in ("unload_time", "map.density"))]
    _, *suggested = shlex.split(printed.rpartition("To play the first: ")[2])
    assert holmgang.json(*suggested, "--seed=5")["hash"] == holmgang.json(*by_hand, "--seed=5")["hash"]


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_search_finds_what_a_whole_one_does(holmgang: Holmgang, stop: signal.Signals) -> None:
    search = (*DUEL, *ON_LEVEL, "--tune=draw_interval=1..9", "--target=0.4", "--tolerance=0.1")
    file = holmgang.folder / "b.db"

    def has_matches() -> bool:
        try:
            return stored(file, "SELECT count(*) FROM trials") != [(0,)]
        except sqlite3.OperationalError:
            return False

    command = [PROGRAM, *search, "--db=b.db", "--jobs=1"]
    with subprocess.Popen(
        command, cwd=holmgang.folder, env=holmgang.environment, stderr=subprocess.PIPE, text=True
    ) as run:
        # Held still, it finds a commit due at its next match, however fast the machine is.
        while not has_matches():
            assert run.poll() is None
            time.sleep(0.05)
            run.send_signal(signal.SIGSTOP)
            time.sleep(0.5)
            run.send_signal(signal.SIGCONT)
        run.send_signal(stop)
        complaint = run.communicate()[1]
    assert run.returncode == -stop
    assert ("are safe in b.db; run the same command again" in complaint) == (stop == signal.SIGINT)

    resumed = holmgang.json(*search, "--db=b.db", status=None)
    assert 0 < resumed["played_now"] < resumed["matches"]
    assert findings(resumed) == findings(holmgang.json(*search, f"--seed={resumed['seed']}", status=None))


@pytest.mark.slow
def test_a_changed_program_plays_afresh_though_the_database_lies_in_its_folder(holmgang: Holmgang) -> None:
    script = holmgang.write("bot/bot.sh", STANDER)
    holmgang.write("bot/agent.toml", 'command = "sh bot.sh"')
    words = ["balance", "steal-tower", "./bot", "markov", "--tune=count=0..1", "--whole", "--target=0.5"]
    words += ["--tolerance=0.25", "--set=time_limit=0.1", "--map=level.hmap", "--db=bot/b.db"]
    first = holmgang.json(*words)
    assert holmgang.json(*words)["played_now"] == 0

    script.write_text(script.read_text() + "# Better.\n")
    changed = holmgang(*words)
    assert "bot has changed (bot.sh)" in changed.stderr
    assert f"{first['matches']} of them new" in changed.stdout
    holmgang.write("bot/bot.sh", STANDER)
    assert holmgang.json(*words)["played_now"] == 0
    assert holmgang.json(*words, "--turn-time=1")["played_now"] == first["matches"]


def test_a_second_run_leaves_no_stale_config_and_spares_a_preset_that_reached_its_target(holmgang):
    folder, files = holmgang.folder / "ladder", ("--seed=1", "--names=easy", "-o", "ladder")
    holmgang(*DUEL, *ROUGH, *ON_LEVEL, "--tune=unload_time=1..0.9", "--as-written", *files)
    assert (folder / "easy.config.toml").exists()
    holmgang(*DUEL, *ROUGH, *ON_LEVEL, *files)
    assert [file.name for file in folder.glob("*.toml")] == ["easy.toml"]

    good = (folder / "easy.toml").read_text()
    hopeless = ("--map=level.hmap", "--tune=idle_chance=0.99..1", "--target=0.9", "--tolerance=0.25")
    assert holmgang.json(*DUEL, *hopeless, *files, status=1)["results"][0]["preset"] == "easy-unreached.toml"
    assert (folder / "easy.toml").read_text() == good
    assert "NOT reached" in (folder / "easy-unreached.toml").read_text()


def test_a_range_of_maps_that_the_game_refuses_is_named(holmgang):
    assert "with size=20" in holmgang(*DUEL, *ROUGH, "--tune=map.size=20..21", status=2).stderr
