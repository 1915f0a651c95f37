"""Playing Steal Tower in a real browser."""

from browsing import App, sweep
from playwright.sync_api import expect

pytest_plugins = ["browsing"]


def test_winning_a_steal_tower_level_opens_the_next(app: App) -> None:
    page = app.launch("play", "steal-tower")
    second_level = page.get_by_role("button", name="Lookout")
    expect(second_level).to_be_disabled()
    players = page.get_by_role("group", name="Teams")
    players.get_by_text("3").click()
    page.get_by_label("Class of seat 2").select_option("thief")
    players.get_by_text("2").click()
    app.button("Easy").click()
    players.get_by_text("4").click()
    for seat in 1, 2, 3:
        expect(page.get_by_label(f"Seat {seat}", exact=True)).to_have_value("easy")
    expect(page.get_by_label("Class of seat 2")).to_have_value("thief")
    players.get_by_text("2").click()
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
