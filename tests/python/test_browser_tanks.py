"""Watching Tanks' Assault in a real browser."""

import json

from browsing import App
from playwright.sync_api import expect

pytest_plugins = ["browsing"]

MOST_DRAW_CALLS = 40
COLOURS = {"A* paths": (0x35, 0xE0, 0xF0), "Missile curves": (0xFF, 0x5F, 0xB4)}

PIXELS_OF_COLOUR = """(colour) => {
  const canvas = document.querySelector("canvas.overlay");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const matches = (at) => data[at + 3] > 200 && colour.every((part, c) => Math.abs(data[at + c] - part) < 8);
  return data.filter((_, at) => at % 4 === 0 && matches(at)).length;
}"""


def test_each_overlay_shows_its_technique_and_a_link_keeps_them(app: App) -> None:
    app.holmgang(
        "match", "tanks", "idle", "advanced", "--seed", 1, "--set", "time_limit=40", "--replay", "a.hreplay"
    )
    app.holmgang("replay", "export", "a.hreplay", "-o", "a.jsonl")
    lines = map(json.loads, (app.holmgang.folder / "a.jsonl").read_text(encoding="utf-8").splitlines())
    time = next(
        line["time"]
        for line in lines
        if line["type"] == "frame" and line["missiles"] and any(tank["path"] for tank in line["players"])
    )
    page = app.launch("serve", at=f"#/replay/a.hreplay?t={time}&camera=top")
    overlays = page.get_by_role("region", name="Overlays")
    expect(overlays.get_by_role("checkbox")).to_have_count(3)

    def pixels(title: str) -> int:
        app.frames(3)
        return int(page.evaluate(PIXELS_OF_COLOUR, COLOURS[title]))

    assert not app.written("Bezier|Find")
    for key, title in (("3", "Missile curves"), ("2", "A* paths")):
        assert pixels(title) == 0
        page.keyboard.press(key)
        expect(overlays.get_by_label(title)).to_be_checked()
        assert pixels(title) > 10
    overlays.get_by_label("Enemy states").check()
    app.until(lambda: app.written("Bezier|Find"), "the enemies' states")

    page.evaluate("drawCalls = 0")
    app.button("One tick on").click()
    app.frames(3)
    assert 0 < page.evaluate("drawCalls") <= MOST_DRAW_CALLS

    overlays.get_by_label("A* paths").uncheck()
    app.button("Copy a link to this moment").click()
    page.reload()
    expect(overlays.get_by_role("checkbox", checked=True)).to_have_count(2)
    expect(overlays.get_by_label("A* paths")).not_to_be_checked()
