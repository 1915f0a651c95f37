"""A person in a seat, and the map studio, in a real browser."""

import pytest
from browsing import MARKUP, App, duel
from playwright.sync_api import expect

pytest_plugins = ["browsing"]


@pytest.mark.slow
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

    app.button("Remove the objects").click()
    expect(caption).to_contain_text("no objects yet")
    app.button("Save").click()
    app.button("Replace it").click()
    page.get_by_role("link", name="PaintBol").click()
    app.forgive("409")
    assert app.holmgang.json("map", "info", "holm.hmap")["objects"] == 0
    expect(page.get_by_role("combobox", name="Map", exact=True)).to_have_value("holm.hmap")
    app.button("Start match").click()
    app.until(lambda: app.tick() > 0, "the match to run")


@pytest.mark.slow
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
