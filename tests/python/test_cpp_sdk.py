"""The C++ SDK, from the build folder and installed."""

import os
import shutil

import pytest
from building import BUILD, SHORT_MATCH, faults_in, run, run_json
from conftest import ROOT


@pytest.mark.slow
def test_the_paintbol_starter_builds_in_the_sandbox_and_beats_random(holmgang):
    holmgang("new", "paintbol", "cpp", "my_bot")
    hosted = holmgang.json("match", "paintbol", "./my_bot", "random", *SHORT_MATCH, "--sandbox")
    assert faults_in(hosted) == []

    bot = holmgang.folder / "my_bot/build/bot"
    assert run_json(bot, "match", "paintbol", "my_bot", "random", *SHORT_MATCH)["hash"] == hosted["hash"]
    for seed in range(1, 4):
        result = run_json(bot, "match", "paintbol", "my_bot", "random", "--seed", seed)
        assert (result["winner"], faults_in(result)) == (0, [])


@pytest.mark.slow
def test_the_steal_tower_starter_builds_in_a_copied_folder(holmgang):
    holmgang("new", "steal-tower", "cpp", "first")
    run("cmake", "-B", "build", "-G", "Ninja", cwd=holmgang.folder / "first", holmgang_DIR=BUILD)
    shutil.copytree(holmgang.folder / "first", holmgang.folder / "a copy")

    result = holmgang.json("match", "steal-tower", "./a copy:steals=false", "casual", "--seed", 1)
    assert faults_in(result) == []
    assert result["teams"][0]["score"] > 0
    assert result["teams"][0]["players"][0]["stats"]["thefts"] == 0


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place, and moved to another."""
    folder = tmp_path_factory.mktemp("sdk")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def examples(prefix):
    sources = shutil.copytree(ROOT / "examples", prefix.parent / "examples")
    run("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=sources)
    run("cmake", "--build", "build", cwd=sources)
    return sources / "build"


def test_the_installed_package_names_no_folder_of_the_build(prefix):
    files = list(prefix.glob("lib*/cmake/holmgang/*.cmake"))
    assert files
    assert [file for file in files if str(ROOT) in file.read_text()] == []


def test_the_completion_scripts_are_installed_where_the_shells_look(prefix):
    for shell, file in {
        "bash": "bash-completion/completions/holmgang",
        "fish": "fish/vendor_completions.d/holmgang.fish",
        "zsh": "zsh/site-functions/_holmgang",
    }.items():
        assert (prefix / "share" / file).read_text() == run(
            prefix / "bin/holmgang", "completion", shell
        ).stdout


def test_the_installed_program_offers_its_sdk_to_builds(prefix, tmp_path):
    (tmp_path / "agent.toml").write_text("""
        build = 'test -f "$holmgang_DIR/holmgang-config.cmake"'
        command = "holmgang agent paintbol basic"
    """)
    result = run_json(
        prefix / "bin/holmgang", "match", "paintbol", tmp_path, "basic", *SHORT_MATCH, "--sandbox"
    )
    assert faults_in(result) == []


def test_an_outside_agent_plays_alike_in_and_out_of_process(examples):
    def hash_with(agent):
        return run_json(examples / "sentry", "match", "paintbol", agent, "basic", *SHORT_MATCH)["hash"]

    assert hash_with("sentry") == hash_with("cmd:sentry agent paintbol sentry") != hash_with("basic")


def test_an_outside_generator_makes_playable_maps(examples, tmp_path):
    dunes, file = examples / "dunes", tmp_path / "dunes.hmap"
    run(dunes, "map", "generate", "dunes", "--seed", 1, "--set", "height=4", "-o", file)
    assert run_json(dunes, "map", "info", file)["height"] == [0, 4]
    assert run_json(dunes, "match", "paintbol", "basic", "random", "--map", file, "--seed", 1)["winner"] == 0


def test_an_outside_game_gets_agent_processes_and_replays(examples, tmp_path):
    summit, replay = examples / "summit", tmp_path / "summit.hreplay"
    agents = ("cmd:summit agent summit climber", "climber:reach=0")
    result = run_json(summit, "match", "summit", *agents, "--seed", 1, "--replay", replay)
    assert (result["end"], result["turns"], result["winner"], faults_in(result)) == ("dusk", 100, 0, [])
    run(summit, "replay", "verify", replay)


def test_a_game_without_any_python_gets_typed_agents(examples, tmp_path):
    run(examples / "summit", "new", "summit", "python", tmp_path / "starter")
    (tmp_path / "bot.py").write_text(
        """from holmgang.summit import Agent, Climb, Feel
class Bot(Agent):
    def act(self, me):
        assert me.rules.turns == 100 and me.observation.position.x > 0
        me.order(Climb(max(range(-135, 181, 45), key=lambda way: me.ask(Feel(way, 10)).metres)))"""
    )
    words = "match", "summit", "bot.py", "./starter", "--seed", 1
    result = run_json(examples / "summit", *words, cwd=tmp_path, XDG_CACHE_HOME=tmp_path)
    assert (result["winner"], faults_in(result)) == (0, [])


def test_one_line_names_every_missing_package(tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("fmt", "hwy", "PNG")]
    refusal = run("cmake", "-S", ROOT, "-B", tmp_path, "-G", "Ninja", *hidden, status=1).stderr
    assert "apt-get install libfmt-dev libhwy-dev libpng-dev" in map(str.strip, refusal.splitlines())


def test_a_conda_environments_libraries_are_used_only_when_it_is_named(tmp_path):
    conda = tmp_path / "conda"
    for folder in ("bin", "conda-meta", "lib/cmake/fmt"):
        (conda / folder).mkdir(parents=True)
    (conda / "lib/cmake/fmt/fmt-config.cmake").write_text('message(FATAL_ERROR "the fmt of conda")')
    path = f"{conda}/bin:{os.environ['PATH']}"
    for sources in (ROOT, ROOT / "examples"):
        configure = "cmake", "--fresh", "-S", sources, "-B", tmp_path / sources.name, "-G", "Ninja"
        run(*configure, PATH=path, holmgang_DIR=BUILD)
        named = run(*configure, f"-DCMAKE_PREFIX_PATH={conda}", status=1, PATH=path, holmgang_DIR=BUILD)
        assert "the fmt of conda" in named.stderr
