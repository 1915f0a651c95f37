"""Playing PaintBol in a real browser."""

import json

from browsing import HEIGHT, WIDTH, App, duel, sweep
from playwright.sync_api import expect

pytest_plugins = ["browsing"]


def test_a_person_moves_talks_aims_and_wins_paintbol(app: App) -> None:
    duel(app)
    page = app.page
    expect(page.locator(".key-list")).to_contain_text("Shoot")
    page.keyboard.press("c")
    expect(page.locator(".gauges")).to_contain_text("crouched")
    page.keyboard.down("w")
    app.until(lambda: app.actions("move_to"), "a move")
    page.keyboard.up("w")
    app.until(lambda: app.actions("stop"), "a stop")
    page.keyboard.press("t")
    expect(page.get_by_role("status")).to_contain_text("You told everyone")

    sweep(app, page.mouse.move, lambda: app.written("% to hit"), "an enemy near the cursor")
    page.mouse.down()
    sweep(app, page.mouse.move, lambda: app.actions("shoot"), "a shot")
    expect(page.get_by_role("dialog", name="You win!")).to_be_visible()

    app.holmgang("replay", "export", "a.hreplay", "-o", "a.jsonl")
    lines = [json.loads(line) for line in (app.holmgang.folder / "a.jsonl").read_text().splitlines()]
    assert [(hit["attacker"], hit["attack"]) for hit in lines if hit["type"] == "hit"] == [(0, "shot")]
    assert [message["speaker"] for message in lines if message["type"] == "message"] == [0]
    places_held = {str(frame["players"][0]["position"]) for frame in lines if frame["type"] == "frame"}
    assert len(places_held) > 1


def test_a_tap_throws_one_grenade_as_the_engine_advises(app: App) -> None:
    duel(app)
    app.page.mouse.move(WIDTH / 2, HEIGHT / 2)
    app.frames()
    app.page.keyboard.press("g")
    app.until(lambda: app.actions("throw_grenade"), "a throw")
    app.page.wait_for_timeout(500)
    assert [throw["angle"] for throw in app.actions("throw_grenade")] == [12]
