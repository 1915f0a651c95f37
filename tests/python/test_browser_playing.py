"""A person in a seat, and the map studio, in a real browser."""

import itertools
import json
from collections.abc import Callable

from browsing import HEIGHT, MARKUP, WIDTH, App
from playwright.sync_api import expect

pytest_plugins = ["browsing"]


def settings(**values: object) -> list[str]:
    return [f"--set={name.replace('map_', 'map.')}={value}" for name, value in values.items()]


def duel(app: App) -> None:
    """Starts PaintBol on bare ground, against one enemy who stands still and is always in sight."""
    rules = settings(map_size=20, map_density=0, team_size=1, lives=1, field_of_view=360, shot_spread=0)
    app.launch(
        "play", "paintbol", app.idle_agent(), "--map", "field", "--seed", 1, "--replay", "a.hreplay", *rules
    )
    app.button("Start").click()


def sweep(app: App, use: Callable[[float, float], None], done: Callable[[], object], what: str) -> None:
    """Uses the mouse at one place after another that no panel covers, since a test cannot see the 3D view."""
    places = itertools.cycle((WIDTH * x / 10, HEIGHT * y / 10) for y in (3, 7, 5, 2, 8) for x in (4, 7, 5, 6))

    def attempt() -> object:
        use(*next(places))
        app.page.wait_for_timeout(250)
        return done()

    app.until(lambda: done() or attempt(), what)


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


def test_a_reload_a_closed_tab_and_a_lost_connection_lose_no_match(app: App) -> None:
    def stance_is_kept() -> None:
        app.page.get_by_role("dialog").get_by_role("button").click()
        clock = app.page.locator(".scoreboard time")
        expect(clock).not_to_have_text(clock.inner_text())
        expect(app.page.locator(".gauges")).to_contain_text("crouched")

    duel(app)
    app.page.keyboard.press("c")
    expect(app.page.locator(".gauges")).to_contain_text("crouched")
    app.page.reload()
    stance_is_kept()

    address = app.page.url
    app.page.close()
    app.new_tab().goto(address)
    stance_is_kept()

    app.page.evaluate("window.unplugged = true; sockets.at(-1).close()")
    expect(app.page.get_by_role("alert")).to_contain_text("Reconnecting")
    app.page.evaluate("window.unplugged = false")
    stance_is_kept()
    app.forgive("closed before the connection")


def test_winning_a_steal_tower_level_opens_the_next(app: App) -> None:
    page = app.launch("serve", at="#/play/steal-tower")
    second_level = page.get_by_role("button", name="Lookout")
    expect(second_level).to_be_disabled()
    app.button("Easy").click()
    page.get_by_label("Class of seat 0").select_option("strongman")
    page.get_by_label("Seed", exact=True).fill("1")
    page.get_by_text("Map settings").click()
    page.get_by_text("Rules", exact=True).click()
    quick = {
        "Size": 40,
        "Density": 0,
        "Logs": 20,
        "Strongman speed": 15,
        "Builder speed": 0.1,
        "Unload time": 0,
    }
    for label, value in quick.items():
        page.get_by_role("spinbutton", name=label).fill(str(value))
    page.get_by_label("Tower").fill('[{"shape": "deck", "logs": 1}]')
    app.button("Start match").click()
    app.button("Start").click()

    load = page.locator(".gauges dd").nth(1)
    verdict = page.get_by_role("dialog", name="You win!")
    sweep(app, page.mouse.click, lambda: verdict.is_visible() or load.inner_text()[0] != "0", "a log")
    page.keyboard.press("h")
    verdict.get_by_text("Next level: Lookout").click()
    expect(second_level).to_have_attribute("aria-pressed", "true")

    app.stop_server()
    app.launch("serve", at="#/play/steal-tower")
    expect(second_level).to_be_enabled()
    expect(page.get_by_role("button", name="Keep")).to_be_disabled()


def test_a_map_is_made_in_the_studio_saved_and_played_on(app: App) -> None:
    page = app.launch("serve", at="#/studio")
    caption = page.locator(".caption")
    page.get_by_label("Seed", exact=True).fill("3")
    page.get_by_role("spinbutton", name="Size").fill("80")
    page.get_by_role("spinbutton", name="Peak").fill("4")
    app.button("1. Generate surface").click()
    expect(caption).to_contain_text("up to 4 m high · no objects yet")
    app.button("2. Place objects").click()
    expect(caption).not_to_contain_text("no objects yet")
    for layer, word in {
        "Voronoi": "cells",
        "Moisture": "rivers",
        "Biome": "beach",
        "Walkable": "blocked",
    }.items():
        app.button(layer).click()
        expect(page.locator(".legend")).to_contain_text(word)

    page.get_by_label("Map name").fill("holm")
    app.button("Save").click()
    expect(page.get_by_text("Saved as holm.hmap")).to_be_visible()
    with_objects = app.holmgang.json("map", "info", "holm.hmap")
    assert with_objects["size"] == [80, 80]
    expect(caption).to_contain_text(f"{with_objects['objects']} objects")

    app.button("1. Generate surface").click()
    expect(caption).to_contain_text("no objects yet")
    app.button("Save").click()
    app.button("Replace it").click()
    page.get_by_role("link", name="PaintBol").click()
    app.forgive("409")
    assert app.holmgang.json("map", "info", "holm.hmap")["objects"] == 0
    expect(page.get_by_role("combobox", name="Map", exact=True)).to_have_value("holm.hmap")
    app.button("Start match").click()
    app.until(lambda: app.tick() > 0, "the match to run")


def test_a_person_is_told_of_a_crash_and_plays_on(app: App) -> None:
    agent = app.holmgang.write(
        "brittle.py",
        f"""
        from holmgang.agent import Agent

        class Brittle(Agent):
            def act(self, me):
                raise ValueError("{MARKUP}")
        """,
    )
    page = app.launch("play", "paintbol", agent, "--seed=1", "--set=team_size=1", "--set=map.size=60")
    app.button("Start").click()
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text("brittle crashed. The match goes on.")
    expect(notice).to_contain_text(f"ValueError: {MARKUP}")
    expect(page.locator(".scoreboard time")).not_to_have_text("0:00")
    app.button("Dismiss").click()
    expect(notice).to_have_count(0)
