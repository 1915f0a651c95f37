"""The map studio loses no work."""

import re

import pytest
from browsing import App
from playwright.sync_api import Page, expect

pytest_plugins = ["browsing"]

# Whether the page would have the browser ask before it is left.
ASKS = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def grid(height) -> bytes:
    rows = "\n".join(" ".join(str(height(x, z)) for x in range(8)) for z in range(8))
    return f"ncols 8\nnrows 8\nxllcorner 0\nyllcorner 0\ncellsize 30\n{rows}\n".encode()


def give(page: Page, name: str, content: bytes) -> None:
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


@pytest.mark.slow
def test_unsaved_work_stays_and_saved_maps_reopen(app: App) -> None:
    hill = grid(lambda x, z: 5 + x + z)
    (app.holmgang.folder / "hill.asc").write_bytes(hill)
    app.holmgang("map", "import", "hill.asc", "--set=size=50", "--seed=4", "-o", "hill.hmap")
    app.holmgang("map", "generate", "field", "--set=size=40", "--seed=5", "-o", "yard.hmap")
    page = app.launch("serve", at="#/studio")
    caption, size = page.locator(".caption"), page.get_by_role("spinbutton", name="Size")
    seed, saved = page.get_by_label("Seed", exact=True), page.get_by_label("Open a saved map")

    saved.select_option("yard.hmap")
    expect(caption).to_contain_text("40 m ·")
    expect(seed).to_have_value("5")
    expect(size).to_have_value("40")
    assert not page.evaluate(ASKS)
    page.get_by_label("Map name").fill("copy")
    app.button("Save").click()
    expect(page.get_by_text("Saved as copy.hmap")).to_be_visible()
    assert app.holmgang.json("map", "info", "copy.hmap") == app.holmgang.json("map", "info", "yard.hmap")

    size.fill("44")
    app.button("1. Generate surface").click()
    expect(caption).to_contain_text("44 m ·")
    refused = [("notes.txt", b"milk, eggs", "notes.txt"), ("sea.asc", grid(lambda x, z: 0), "all water")]
    for name, content, cause in refused:
        give(page, name, content)
        expect(page.get_by_role("alert")).to_contain_text(re.compile(f"{cause}.*The map is still from field"))
        expect(caption).to_contain_text("44 m ·")
    app.forgive("400")
    page.get_by_role("link", name="Main menu").click()
    page.get_by_role("link", name="Map studio").click()
    saved.select_option("hill.hmap")
    app.button("Keep it").click()
    expect(caption).to_contain_text("44 m ·")
    expect(size).to_have_value("44")
    assert page.evaluate(ASKS)

    saved.select_option("hill.hmap")
    app.button("Discard it").click()
    expect(caption).to_contain_text("50 m ·")
    expect(app.button("1. Generate surface")).to_be_disabled()
    give(page, "hill.asc", hill)
    page.get_by_label("Map name").fill("again")
    app.button("Save").click()
    expect(page.get_by_text("Saved as again.hmap")).to_be_visible()
    again, first = (app.holmgang.json("map", "info", name) for name in ("again.hmap", "hill.hmap"))
    assert (again["hash"], again["seed"]) == (first["hash"], 4)
    assert not page.evaluate(ASKS)

    size.fill("60")
    app.button("1. Generate surface").click()
    expect(caption).to_contain_text(re.compile(r"60 m ·.* [1-9]\d* objects"))
    name = "Ångström's  hill #2 & 50% + more?"
    page.get_by_label("Map name").clear()
    page.get_by_label("Map name").press_sequentially(name)
    app.button("Save").click()
    expect(page.get_by_text("Saved as Å")).to_be_visible()
    assert app.holmgang.json("map", "info", f"{name}.hmap")["objects"] > 0
    app.button("Remove the objects").click()
    expect(caption).to_contain_text("no objects yet")
    saved.select_option(f"{name}.hmap")
    app.button("Discard it").click()
    expect(caption).not_to_contain_text("no objects yet")
    page.goto(f"{app.url}#/watch/steal-tower")
    page.get_by_role("combobox", name="Map").select_option(f"{name}.hmap")
    app.button("Start match").click()
    expect(page.locator(".roster")).to_be_visible()


@pytest.mark.slow
def test_the_studio_compares_both_generators_at_each_level_of_detail(app: App) -> None:
    page = app.launch("serve", at="#/studio/fractals")
    captions = page.locator(".caption")
    expect(captions).to_contain_text(["1 chunk · 115,200 triangles"] * 2)
    pictures = page.get_by_label("Heightmap").evaluate_all("(all) => all.map((each) => each.toDataURL())")
    assert len(set(pictures)) == 2
    assert all(len(picture) > 10_000 for picture in pictures)

    app.button("12").click()
    expect(captions).to_contain_text(["1 chunk · 1,680 triangles"] * 2)
    app.button("Endless").click()
    app.button("Levels of detail").click()
    for name in ("Perlin", "Diamond square"):
        steps = page.get_by_role("region", name=name).locator(".level-key .key")
        expect(steps).to_have_text([f"{step} m" for step in (1, 2, 4, 6, 8, 10, 12)])
    app.button("100 km east").click()
    drive = page.get_by_role("link", name="Drive here").last
    expect(drive).to_have_attribute("href", re.compile(r"training\?generator=diamond-square.*&x=100000"))
    assert page.evaluate("drawCalls") > 0
