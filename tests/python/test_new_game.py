"""A game made outside the checkout, with nothing but the installed wheel."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from building import faults_in, run, run_json
from conftest import ROOT
from test_manual import blocks_of, shrunk
from test_wheel import environment, wheel  # noqa: F401

TUTORIAL = ROOT / "docs/new-game.md"
# The build's tools are borrowed with the other packages, to need no network.
OFFLINE = {"PIP_NO_BUILD_ISOLATION": "0", "PIP_NO_INDEX": "1"}


@pytest.fixture(scope="module")
def installed(environment, tmp_path_factory):  # noqa: F811
    """The environment's `bin`, once it has the game my_game2."""
    folder = tmp_path_factory.mktemp("outside") / "a folder/My_Game2"
    run(environment / "bin/holmgang", "new", "game", folder)
    (folder / "local.cmake").unlink()  # As in a clone.
    run(environment / "bin/python", "-m", "pip", "install", folder, **OFFLINE)
    return environment / "bin"


@pytest.mark.slow
def test_the_stock_program_plays_it_with_a_typed_agent_in_the_sandbox(installed, tmp_path):
    program, options = installed / "holmgang", {"cwd": tmp_path, "XDG_CACHE_HOME": tmp_path / "cache"}
    run(program, "new", "my_game2", "python", "bot", **options)
    match = ("match", "my_game2", "./bot", "random", "--seed=1", "--sandbox", "--replay=m.hreplay")
    result = run_json(program, *match, **options)
    assert (result["winner"], result["end"], faults_in(result)) == (0, "goal", [])
    run(program, "replay", "verify", "m.hreplay", **options)
    assert (
        "from 1 to 100"
        in run(program, "match", "my_game2", "greedy", "random", "--set=gems=0", status=2).stderr
    )


@pytest.mark.slow
def test_it_passes_the_conformance_suite(installed):
    assert "leak" in run(installed / "holmgang", "conform", "my_game2", "--strict").stdout


@pytest.mark.slow
def test_python_trains_on_it_and_knows_its_types(installed, tmp_path):
    script = """import gymnasium, holmgang
from holmgang.my_game2 import MoveTo
from pettingzoo.test import parallel_api_test
parallel_api_test(holmgang.parallel_env("my_game2"), num_cycles=700)
gymnasium.make("holmgang/MyGame2-v0").reset()
print(MoveTo(1, 2), holmgang.play("my_game2", ["greedy", "random"], seed=1)["winner"])"""
    printed = run(installed / "python", "-W", "error::UserWarning", "-c", script, cwd=tmp_path).stdout
    assert printed.splitlines() == ["Passed Parallel API test", "MoveTo(x=1, z=2) 0"]


@pytest.mark.slow
def test_a_game_built_for_another_holmgang_is_left_out_with_a_warning(installed):
    games = installed.parent / "lib/holmgang/games"
    stale, changes = re.subn(rb"\d(\.\d+\.\d+\+[0-9a-f]{8}\0)", rb"9\1", (games / "my_game2.so").read_bytes())
    assert changes == 1
    (games / "stale.so").write_bytes(stale)
    try:
        listed = run(installed / "holmgang", "list", "games")
        imported = run(installed / "python", "-c", "import holmgang; holmgang.Map")
    finally:
        (games / "stale.so").unlink()
    assert "my_game2" in listed.stdout
    for done in listed, imported:
        assert "the game stale is left out: it was built for Holmgang 9." in done.stderr


@pytest.mark.parametrize("folder", ["2048", "größe", "a--b", "tag-", "tanks", "steal_tower", "class", "test"])
def test_a_folder_whose_name_could_not_be_built_is_refused(holmgang, folder):
    assert "a game is named after its folder" in holmgang("new", "game", folder, status=2).stderr
    assert not (holmgang.folder / folder).exists()


def test_no_game_takes_a_name_that_its_namespace_or_module_has(holmgang):
    headers = "".join(file.read_text() for file in ROOT.glob("include/**/*.hpp"))
    functions = re.findall(r"^\w[^(=\n]*[ &*]([a-z]+)\(", headers, re.MULTILINE)
    modules = [file.stem for file in ROOT.glob("python/holmgang/[a-z]*.py")]
    assert "power" in functions and "geometry" in modules
    assert [
        name for name in {*functions, *modules} if holmgang("new", "game", name, status=None).returncode != 2
    ] == []


def test_no_file_is_replaced(holmgang):
    notes = holmgang.write("tag/README.md", "Mine")
    assert "README.md exists already" in holmgang("new", "game", "tag", status=2).stderr
    assert list(notes.parent.iterdir()) == [notes]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("ReportPlan report()", "ReportPlan reprot()", "report"),
        (".report = report", ".reprot = report", "reprot"),
        (".report = report", "", "add .report = report to the game's hooks()"),
        ("std::vector<Action> standstill()", "std::array<Action, 1> standstill()", "standstill"),
    ],
)
@pytest.mark.slow
def test_the_compiler_catches_a_slip_in_a_hook(holmgang, old, new, complaint):
    holmgang("new", "game", "tag")
    game = holmgang.folder / "tag"
    apply_edit(game / "rules/game.hpp", old, new)
    holmgang.write("tag/package.hpp", "")
    includes = [f"-I{folder}" for folder in (ROOT / "include", game, game / "include")]
    assert (
        complaint
        in run("c++", "-std=c++20", "-fsyntax-only", *includes, game / "register.cpp", status=1).stderr
    )


def apply_edit(file, old, new):
    text = file.read_text()
    assert text.count(old) == 1, old
    file.write_text(text.replace(old, new))


@pytest.mark.slow
def test_the_tutorial_can_be_followed(environment, tmp_path, monkeypatch):  # noqa: F811
    variables = {"PATH": f"{environment}/bin:{os.environ['PATH']}", "XDG_CACHE_HOME": tmp_path, **OFFLINE}
    edited = iter(re.findall(r"In `([^`]+)`:\n\n```diff", TUTORIAL.read_text()))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for block in blocks_of(TUTORIAL):
        if block.saved_as:
            Path(block.saved_as).parent.mkdir(exist_ok=True)
            Path(block.saved_as).write_text(block.text)
        elif block.language == "diff":
            file = Path(next(edited))
            for hunk in (hunk.splitlines(keepends=True) for hunk in block.text.split("@@\n")):
                old, new = ("".join(line[1:] for line in hunk if line[0] != other) for other in "+-")
                apply_edit(file, old, new)
        elif block.language == "python":
            run("python", "-c", block.text, **variables)
        for command in block.commands():
            if re.search(r" (watch|play) ", command):
                serve = ["bash", "-c", f"exec {command} --port=0 --no-open"]
                with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
                    address = server.stdout.readline()
                    server.terminate()
                assert address.startswith("http://")
                continue
            quick = shrunk(command.replace("build/gem-hunt ", "holmgang ")).replace(
                "holmgang ", "build/gem-hunt "
            )
            done = run(
                "bash",
                "-ec",
                quick if command.startswith("build/") else command.replace("pip ", "python -m pip "),
                **variables,
            )
            assert "crashed" not in done.stderr and "warning" not in done.stdout
            if " && cd " in command:
                monkeypatch.chdir(command.split()[-1])

    stubs = f"{ROOT}/python:python"
    run(
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--follow-imports=silent",
        "--cache-dir=/dev/null",
        "thief.py",
        MYPYPATH=stubs,
    )
    assert "ball" in Path("build/view/view.js").read_text() in Path("first.html").read_text()
