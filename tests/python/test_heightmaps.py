"""Real heightmaps: played on, uploaded, and dropped on the studio."""

import json
import re
import struct

import pytest
from arena import Arena
from browsing import App
from conftest import Holmgang, sample_file
from playwright.sync_api import Page, expect
from served import Served

pytest_plugins = ["browsing"]

SLOPE = "ncols 4\nnrows 1\n110 120 130 140\n"
RAMP = struct.pack("<200f", *(110 + i % 20 + i // 20 for i in range(200)))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("iceland.png", {"width": 500, "height": 289, "min": 0, "max": 255}),
        ("west_bijou_gully.asc", {"width": 43, "height": 89, "min": 1680.78, "max": 1725.43}),
    ],
)
def test_a_real_heightmap_hosts_a_lively_match(
    holmgang: Holmgang, name: str, source: dict[str, float]
) -> None:
    file = sample_file("heightmaps", name)
    info = holmgang.json("map", "import", file, "-o", "real.hmap")
    assert info["source"] == pytest.approx(source, abs=0.01)
    result = holmgang.json("match", "paintbol", "heuristic", "basic", "--map", "real.hmap", "--seed", 1)
    taken = [sum(player["stats"]["lives_taken"] for player in team["players"]) for team in result["teams"]]
    assert min(taken) >= 5
    assert sum(taken) >= 30


@pytest.mark.parametrize(
    ("name", "settings", "source"),
    [
        ("hill.tif", [], [65, 65, 100, 900]),
        ("hill-nodata-null.asc", [], [65, 65, 100, 900]),
        ("hill-terrain-rgb.png", [], [65, 65, 100, 900]),
        ("hill-terrarium.png", [], [65, 65, 100, 900]),
        ("hill-float32.raw", ["type=float32"], [65, 65, 100, 900]),
        ("hill-signed.raw", ["type=int16"], [65, 65, -200, 600]),
        ("hill-128x32.raw", ["type=uint16", "width=128"], [128, 32, 6993, 62952]),
    ],
)
def test_a_hill_is_read_in_each_ordinary_form(holmgang, name, settings, source):
    command = ["map", "import", sample_file("ordinary", name), "--set=size=60", "-o", "hill.hmap"]
    if settings:
        assert "byte_order" in holmgang(*command, status=2).stderr
    info = holmgang.json(*command, *(f"--set={setting}" for setting in settings))
    assert list(info["source"].values()) == pytest.approx(source, abs=0.01)


def test_only_an_upload_may_be_large_and_few_are_kept(arena: Arena) -> None:
    server = Served(arena, "serve")
    target = f"/api/heightmaps/a.asc?token={server.token}"
    first = json.loads(server.raw(target, SLOPE + " " * 3_000_000)[1])
    assert first["source"] == {"width": 4, "height": 1, "min": 110, "max": 140}
    status, text = server.raw(target, SLOPE, **{"Content-Length": str(65 << 20)})
    assert (status, "64 MiB" in text) == (413, True)
    chunks = [b" " * 500_000] * 3
    assert server.raw(f"/api/studio?token={server.token}", iter(chunks))[0] == 413

    request = {"heightmap": first["id"], "settings": {"size": 60}}
    assert server.ask("studio", request)["info"]["size"] == [60, 15]
    assert [server.raw(target, SLOPE)[0] for _ in range(3)] == [200] * 3
    assert "open the file again" in server.ask("studio", request, status=404)["error"]
    server.stop()


def drop(page: Page, name: str, text: str) -> None:
    carried = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }",
        [name, text],
    )
    page.dispatch_event(".studio", "dragenter", {"dataTransfer": carried})
    expect(page.locator(".drop-zone")).to_be_visible()
    page.dispatch_event(".studio", "drop", {"dataTransfer": carried})


@pytest.mark.slow
def test_a_heightmap_is_dropped_on_the_studio_adjusted_and_saved(app: App) -> None:
    page = app.launch("serve", at="#/studio")
    caption = page.locator(".caption")
    page.get_by_label("Seed", exact=True).fill("3")
    with page.expect_file_chooser() as chooser:
        app.button("Open a heightmap").click()
    chooser.value.set_files(app.holmgang.write("cut.asc", SLOPE[:-8]))
    expect(page.get_by_role("alert")).to_contain_text("cut.asc: line 3: the grid is truncated")
    expect(page.get_by_role("alert")).to_contain_text("The map is still from island")
    drop(page, "reef.asc", "ncols 400\nnrows 1\nnodata_value 0\n1 2" + " 0" * 398)
    expect(page.get_by_role("alert")).to_contain_text("reef.asc: too little walkable ground")
    app.button("Adjust the settings for reef.asc").click()
    app.button("Discard it").click()
    expect(caption).to_contain_text("No map")
    expect(page.locator(".stage")).to_be_hidden()

    drop(page, "slope.asc", SLOPE)
    expect(caption).to_contain_text("300 \N{MULTIPLICATION SIGN} 75 m")
    expect(page.get_by_text("samples, from 110 to 140")).to_be_visible()
    expect(page.get_by_role("spinbutton", name="Height")).to_have_value("18")
    sea_level = page.get_by_role("spinbutton", name="Sea level")
    expect(sea_level).to_have_value("109")
    sea_level.fill("140")
    app.button("1. Generate surface").click()
    expect(page.get_by_role("alert")).to_contain_text("all water")
    sea_level.fill("125")
    app.button("1. Generate surface").click()
    expect(caption).to_contain_text(re.compile(r"up to 18 m high · [1-9]\d* objects"))
    page.get_by_label("Map name").fill("slope")
    app.button("Save").click()
    expect(page.get_by_text("Saved as slope.hmap")).to_be_visible()
    app.forgive("400")

    grid = app.holmgang.write("slope.asc", SLOPE)
    app.holmgang("map", "import", grid, "--seed=3", "--set=sea_level=125", "-o", "same.hmap")
    assert (grid.parent / "slope.hmap").read_bytes() == (grid.parent / "same.hmap").read_bytes()


@pytest.mark.slow
def test_the_studio_asks_how_to_read_a_raw_file(app):
    page = app.launch("serve", at="#/studio")
    page.get_by_label("Seed", exact=True).fill("3")
    file = app.holmgang.folder / "ramp.raw"
    file.write_bytes(RAMP)
    page.locator("input[type=file]").set_input_files(file)
    dialog = page.get_by_role("dialog", name="How to read ramp.raw")
    expect(dialog).to_contain_text("says nothing of itself")
    dialog.get_by_label("Type").select_option("uint8")
    dialog.get_by_label("Width").fill("20")
    app.button("Read it").click()
    expect(dialog).to_contain_text("noise in place of terrain")
    dialog.get_by_label("Type").select_option("float32")
    app.button("Read it").click()
    app.button("Discard it").click()
    expect(page.get_by_text("samples, from 110 to 138")).to_be_visible()
    page.get_by_label("Map name").fill("ramp")
    app.button("Save").click()
    expect(page.get_by_text("Saved as ramp.hmap")).to_be_visible()
    chosen = app.holmgang.json("map", "info", "ramp.hmap")["parameters"]
    assert (chosen["type"], chosen["width"]) == ("float32", 20)
    app.button("Read it another way").click()
    expect(dialog.get_by_label("Width")).to_have_value("20")
