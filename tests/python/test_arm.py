"""The arm64 build under QEMU, beside this one. CTest has checked the pinned playthroughs on it."""

import re

import pytest
from building import SHORT_MATCH, run, run_json
from conftest import ROOT
from other_machines import MATCHES, check_map, check_match, every_mode, in_every_mode, of_every_generator

pytestmark = pytest.mark.arm

ARM = ROOT / "build/arm"
QEMU = ("qemu-aarch64", "-cpu", "neoverse-n1", "-L", ROOT / "build/arm-root")
# Not the layers ai and lab, where Eigen only analyses chains and rates results.
SIMULATION = [ARM / f"src/libholmgang_{layer}.a" for layer in ("core", "world", "engine")]
SIMULATION += ARM.glob("games/*/libholmgang_*.a")


@pytest.fixture
def on_arm(tmp_path):
    return lambda *words: run_json(*QEMU, ARM / "holmgang", *words, cwd=tmp_path)


def test_no_game_or_mode_is_left_out():
    assert set(MATCHES) == every_mode()


@in_every_mode
def test_a_match_is_the_same_and_replays_verify_both_ways(holmgang, on_arm, game, mode):
    check_match(holmgang.json, on_arm, game, mode)


@of_every_generator
def test_a_map_is_the_same(holmgang, on_arm, generator):
    check_map(holmgang.json, on_arm, "generate", generator, "--seed=5")


@pytest.mark.parametrize(("setting", "runs_neon"), [("", True), ("off", False)])
def test_the_rays_run_on_neon_unless_that_is_turned_off(tmp_path, setting, runs_neon):
    # QEMU logs each block of code when it first runs, under the name of its function.
    log = tmp_path / "blocks"
    match = ("match", "paintbol", "heuristic", "basic", *SHORT_MATCH)
    run(*QEMU, "-d", "in_asm", "-D", log, ARM / "holmgang", *match, HOLMGANG_SIMD=setting)
    blocks = re.findall(r"^IN: _ZN8holmgang\d+N_(NEON|EMU128|SCALAR)(.*?)\n\n", log.read_text(), re.M | re.S)
    assert blocks
    assert {target == "NEON" for target, _ in blocks} == {runs_neon}
    if runs_neon:
        assert any(re.search(r"fmul +v\d+\.4s", code) for _, code in blocks)


def test_nothing_that_decides_a_match_fuses_a_multiply_and_an_add():
    for library in (*SIMULATION, ARM / "libholmgang_recast.a"):
        code = run("aarch64-linux-gnu-objdump", "--disassemble", library).stdout
        assert "\tfmul\t" in code
        assert re.findall(r"\t(?:fn?madd|fn?msub|fml[as])\t.*", code) == [], library


def test_recast_leaves_nothing_to_the_system():
    imports = run("aarch64-linux-gnu-objdump", "--private-headers", "--dynamic-syms", ARM / "holmgang").stdout
    assert "libhwy" in imports
    assert re.findall(r"libRecast|libDetour|\bqsort\b", imports) == []
    # Only these two reach its cosf.
    calls = run("aarch64-linux-gnu-nm", "--undefined-only", *SIMULATION).stdout
    assert "rcBuildContours" in calls
    assert re.findall(r"rcMarkWalkableTriangles|rcClearUnwalkableTriangles", calls) == []
