"""The wheel of ./run wheel, on a system of glibc 2.28, GCC 7's runtime, Python 3.10 and a few tools."""

import json
import math
import platform
import re
import shutil
import sys
import zipfile

import pytest
from building import BUILD, PYTHON_BOT, SHORT_MATCH, faults_in, run, run_json
from conftest import ROOT
from league_site import zipped
from leagues import IDLER
from other_machines import check_map, check_match, in_every_mode, of_every_generator
from playwright.sync_api import expect

pytestmark = pytest.mark.portable
pytest_plugins = ["browsing"]

WORK = ROOT / "build/wheel"
POLICY = f"manylinux_2_28_{platform.machine()}"


@pytest.fixture(scope="module")
def wheel():
    [file] = (WORK / "audited").iterdir()
    return file


@pytest.fixture(scope="module")
def old_system(wheel, tmp_path_factory):
    """Gives a function that runs a command there, in a folder of this system. It sees no other files."""
    python = WORK / "old-python"
    specs = ("python 3.10.*", "pip", "bash", "bubblewrap", "util-linux")
    run(WORK / "tools/bin/python", ROOT / "tools/wheel/conda_forge.py", python, *specs)
    root = tmp_path_factory.mktemp("old_system")
    [glibc] = WORK.glob("prefix/*/sysroot/lib64")
    shutil.copytree(glibc, root / "lib64", symlinks=True)
    (root / "lib").symlink_to("lib64")
    shutil.copytree(python, root / "usr/local", symlinks=True)
    for library in ("libstdc++.so.6", "libgcc_s.so.1"):
        shutil.copy(WORK / "runtime/lib" / library, root / "lib64")
        (root / "usr/local/lib" / library).unlink(missing_ok=True)
    (root / "bin").mkdir()
    (root / "bin/sh").symlink_to("/usr/local/bin/bash")

    def in_old_system(*words, folder, **options):
        return run(
            *("bwrap", "--unshare-net", "--die-with-parent", "--bind", root, "/", "--bind", folder, "/work"),
            *("--bind", "/proc", "/proc"),  # Within one of bwrap's own, Holmgang's sandbox could mount none.
            *("--dev", "/dev", "--tmpfs", "/tmp", "--chdir", "/work", "--clearenv"),
            *("--setenv", "PATH", "/env/bin:/usr/local/bin", "--setenv", "HOME", "/work", *words),
            **options,
        )

    downloads = tmp_path_factory.mktemp("downloads")
    tags = [f"--platform={tag}" for tag in (POLICY, f"manylinux2014_{platform.machine()}")]
    pip = (python / "bin/python", "-m", "pip")
    run(*pip, "download", "--only-binary=:all:", *tags, "--dest", downloads, f"{wheel}[rl]")
    in_old_system("python", "-m", "venv", "/env", folder=downloads)
    in_old_system("pip", "install", "--no-index", "--find-links=.", f"{wheel.name}[rl]", folder=downloads)
    return in_old_system


@pytest.fixture
def there(old_system, tmp_path):
    return lambda *words, **options: old_system(*words, folder=tmp_path, **options)


@pytest.fixture
def portable(there):
    return lambda *words: json.loads(there("holmgang", *words, "--json").stdout)


def test_auditwheel_accepts_it(wheel):
    assert wheel.name.endswith(f"-cp310-abi3-{POLICY}.whl")
    verdict = run_json(WORK / "tools/bin/auditwheel", "show", wheel)
    assert int(re.fullmatch(r"manylinux_2_(\d+)_\w+", verdict["overall_tag"])[1]) <= 28
    assert verdict["external_libs"] == {}


def test_it_has_a_notice_for_each_library_and_neither_libjbig_nor_the_sdk(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert [name for name in names if re.search(r"jbig|\.(a|hpp)$", name)] == []
    records = [json.loads(file.read_text()) for file in WORK.glob("prefix/conda-meta/*.json")]
    owners = {file: record["name"] for record in records for file in record["files"]}
    owners["lib/libLerc.so.4"] = "lerc"
    bundled = {owners[f"lib/{file}"] for file in re.findall(r"/holmgang-(lib\S+)", " ".join(names))}
    compiled_in = {
        "cli11",
        "eigen",
        "glm",
        "highway",
        "nanobind",
        "recastnavigation",
        "tinygltf",
        "tomlplusplus",
    }
    notices = set(re.findall(r"/licenses/bundled/([\w-]+)", " ".join(names)))
    assert "libtiff" in bundled
    assert (bundled | compiled_in) - notices == {"libsqlite"}  # It is in the public domain.


def test_the_old_system_is_what_runs_it(there):
    script = """import holmgang._native, os
print(os.confstr("CS_GNU_LIBC_VERSION"), open("/proc/self/maps").read())"""
    said = there("python", "-c", script).stdout
    assert said.startswith("glibc 2.28 ")
    assert set(re.findall(r"\S+libstdc\+\+\S+", said)) == {"/lib64/libstdc++.so.6"}


@in_every_mode
def test_a_match_is_the_same_and_replays_verify_both_ways(holmgang, portable, game, mode):
    check_match(holmgang.json, portable, game, mode)


@of_every_generator
def test_a_map_is_the_same(holmgang, portable, generator):
    check_map(holmgang.json, portable, "generate", generator, "--seed=5")


@pytest.mark.parametrize("compression", ["lzw", "zip", "zstd", "lzma", "lerc"])
def test_a_tiff_gives_the_same_map(holmgang, portable, tmp_path, compression):
    hill = bytes(int(200 - 2 * math.hypot(x - 32, z - 32)) for z in range(64) for x in range(64))
    (tmp_path / "hill.raw").write_bytes(hill)
    run(WORK / "prefix/bin/raw2tiff", "-w", 64, "-l", 64, "-M", "hill.raw", "plain.tif", cwd=tmp_path)
    run(WORK / "prefix/bin/tiffcp", "-c", compression, "plain.tif", "hill.tif", cwd=tmp_path)
    check_map(holmgang.json, portable, "import", "hill.tif")


def test_a_python_agent_plays_the_same(holmgang, portable, tmp_path):
    shutil.copy(PYTHON_BOT, tmp_path)
    match = ("match", "paintbol", "bot.py", "cmd:holmgang agent paintbol basic", *SHORT_MATCH)
    for result in (portable(*match), portable(*match, "--sandbox")):
        assert (result["hash"], faults_in(result)) == (holmgang.json(*match)["hash"], [])


def test_an_agent_gets_no_other_descriptor_and_its_end_is_named(there, tmp_path):
    agent = "cmd:cd /proc/$$/fd && echo has * >&2; kill -SEGV $$"
    said = there(
        "/bin/sh", "-c", f"holmgang match paintbol '{agent}' basic --map field 9</dev/null 2>&1; :"
    ).stdout
    assert "was killed by SIGSEGV (Segmentation fault)" in said
    assert "has 0 1 2 3\n" in said  # The last is the shell's, to list them.


def test_a_sandboxed_tournament_gives_the_same_ratings(holmgang, portable, there, tmp_path):
    shutil.copy(PYTHON_BOT, tmp_path)
    tournament = ("tournament", "paintbol", "bot.py", "basic", "random", "--matches=2", *SHORT_MATCH)
    holmgang(*tournament, "--db=here.db")
    portable(*tournament, "--db=there.db")
    script = (
        "import sqlite3, sys; print(sorted(sqlite3.connect(sys.argv[1]).execute('select hash from matches')))"
    )
    hashes = there("python", "-c", script, "there.db").stdout
    assert hashes == there("python", "-c", script, "here.db").stdout
    assert hashes.count("(") == 6
    assert portable("ratings", "there.db")["ratings"] == holmgang.json("ratings", "here.db")["ratings"]


def test_a_league_takes_a_zip_and_marks_it(portable, tmp_path):
    (tmp_path / "class.csv").write_text("name\nAda\n")
    (tmp_path / "all.zip").write_bytes(zipped({"Ada/bot.py": IDLER}))
    terms = ["--roster=class.csv", "--set=time_limit=1", "--deadline=2031-03-14 23:59 +01:00"]
    portable("league", "new", "class", "steal-tower", *terms)
    portable("league", "import", "class", "all.zip")
    assert portable("league", "run", "class")["students"][0]["status"] == "ok"


def test_an_exported_page_plays(app, there, tmp_path):
    there("holmgang", "match", "paintbol", "heuristic", "basic", *SHORT_MATCH, "--replay=a.hreplay")
    there("holmgang", "replay", "export", "a.hreplay", "-o", "a.html")
    app.page.goto(f"{(tmp_path / 'a.html').as_uri()}#/?t=0")
    expect(app.page.get_by_role("region", name="Players")).to_contain_text("heuristic")
    app.page.keyboard.press("Space")
    app.until(lambda: app.tick() > 0, "the replay to play")


def test_vector_env_gives_the_same_numbers_and_errors_reach_python(there):
    script = """import hashlib, holmgang, numpy
env = holmgang.vector_env("paintbol", 2, settings={"map.size": 100})
seen = hashlib.sha1(env.reset(seed=3)[0].tobytes())
for step in range(200):
    actions = (step // 9 + numpy.arange(env.num_envs)[:, None]) % env.single_action_space.nvec
    observations, rewards, *_ = env.step(actions)
    seen.update(observations.tobytes() + rewards.tobytes())
print(seen.hexdigest(), observations.any())
for wrong in (lambda: holmgang.vector_env("chess", 1), lambda: holmgang.Map.generate("island", size=-1)):
    try:
        wrong()
    except holmgang.InputError as error:
        print(error)"""
    said = there("python", "-c", script).stdout
    assert said == run(sys.executable, "-c", script, PYTHONPATH=BUILD / "python").stdout
    assert re.match(r"\w+ True\n.*chess.*\n.*size", said)


def test_what_needs_the_sdk_says_so(wheel, tmp_path):
    # On this system, which has CMake and a compiler.
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    run(sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python", "install", "--no-deps", wheel)
    program = tmp_path / "env/bin/holmgang"
    for starter in (("paintbol", "cpp", "my_bot"), ("game", "gem-hunt")):
        assert "without the C++ SDK" in run(program, "new", *starter, cwd=tmp_path).stderr
    refusal = run(program, "match", "paintbol", "./my_bot", "basic", cwd=tmp_path, status=2).stderr
    assert "a portable wheel, which has no C++ SDK" in " ".join(refusal.split())
