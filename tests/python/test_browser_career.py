"""Tanks' Assault from its menu, in a real browser."""

import re

from browsing import MARKUP, App
from playwright.sync_api import expect

pytest_plugins = ["browsing"]

# The enemy starts straight ahead and hardly moves, so a test that cannot see need only hold the trigger.
RULES = {
    "map.size": 30,
    "map.density": 0,
    "enemies": 1,
    "enemy_health": 10,
    "enemy_speed": 0.1,
    "enemy_reload": 600,
    "spawn_time": 600,
}


def test_a_newcomer_fights_buys_saves_reloads_and_trains(app: App) -> None:
    def choose(name: str) -> None:
        page.get_by_role("navigation").get_by_text(re.compile(f"^{name} ")).click()

    app.context.add_init_script("localStorage.setItem('holmgang.quality', 'lowest')")
    page = app.launch("play", "tanks", "--seed=1", *(f"--set={key}={value}" for key, value in RULES.items()))
    purse = page.get_by_title("Change the player")
    page.get_by_label("What is your name?").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(purse).to_have_text(f"{MARKUP}0 gold")

    choose("Continue")
    app.button("Start").click()
    page.keyboard.down("Space")
    expect(page.get_by_label("Gold", exact=True)).to_have_text("100")
    page.keyboard.up("Space")
    page.keyboard.press("Escape")
    app.button("Save the game").click()
    app.button("Save and leave").click()
    expect(purse).to_have_text(f"{MARKUP}100 gold")

    choose("Tanks")
    page.get_by_role("region", name="Medium").get_by_role("button", name="Buy").click()
    expect(purse).to_have_text(f"{MARKUP}0 gold")

    page.goto(f"{app.url}#/games/tanks?page=load")
    page.reload()
    page.get_by_role("region", name=re.compile("^save-")).get_by_role("button", name="Load").click()
    expect(page.get_by_label("Gold", exact=True)).to_have_text("100")
    expect(page.get_by_label("Kills", exact=True)).to_have_text("1")

    page.goto(f"{app.url}#/games/tanks")
    choose("Training")
    expect(page).to_have_url(re.compile("tank=medium"))
    expect(page.locator("main.training[data-driven]")).to_be_visible()
    page.keyboard.down("w")
    expect(page.locator("main.training")).to_have_attribute("data-driven", re.compile(r"^([3-9]|\d\d+)$"))
