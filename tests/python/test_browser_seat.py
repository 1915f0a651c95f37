"""A person's seat in a real browser: dialogs and keys, two people, being out, and a server that stops."""

import shlex

import pytest
from browsing import WITHOUT_VIEWS, App, duel, settings
from playwright.sync_api import Page, expect

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow

BRAWL = [
    "--map=field",
    "--seed=1",
    *settings(map_size=20, map_density=0, lives=1, field_of_view=360, shot_spread=0),
]

HUNTER = """
    from holmgang.agent import Agent

    class Hunter(Agent):
        def act(self, me):
            if any(player["id"] == 0 for player in me.observation["players"]):
                me.order({"do": "aim", "target": 0})
                me.order({"do": "shoot"})
"""

# The guard lasts only a moment, so the keys are pressed from within the page as soon as the dialog is there.
MASHING = """
window.taken = {};
new MutationObserver(() => {
  const dialog = document.querySelector("dialog[open][aria-label='You are out']");
  if (!dialog || "Space" in taken) return;
  for (const code of ["Space", "Enter", "Escape"]) {
    const key = new KeyboardEvent("keydown", { code, key: code, bubbles: true, cancelable: true });
    taken[code] = document.activeElement.dispatchEvent(key);
  }
  taken.Click = getComputedStyle(dialog.querySelector("button")).pointerEvents !== "none";
}).observe(document, { childList: true, subtree: true });
"""


def clock_runs(page: Page) -> None:
    clock = page.locator(".scoreboard time")
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_dialog_keeps_its_keys(app: App) -> None:
    duel(app)
    page = app.page
    app.button("Menu").click()
    page.keyboard.press("Tab")
    expect(app.button("Scores")).to_be_focused()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("c")
    page.keyboard.press("Tab")
    expect(page.locator("dialog :focus")).to_have_count(1)
    page.keyboard.press("Escape")
    clock_runs(page)
    expect(page.locator(":focus")).to_have_count(0)
    assert not app.actions("crouch")


def get_hunted(app: App) -> Page:
    agents = app.idle_agent(), app.holmgang.write("hunter.py", HUNTER)
    rules = settings(team_size=2, red_team_size=1, time_limit=120)
    page = app.launch("play", "paintbol", *agents, *BRAWL, *rules)
    app.button("Start").click()
    return page


def test_the_default_view_lets_a_person_who_is_out_of_play_skip(app: App) -> None:
    app.context.add_init_script(WITHOUT_VIEWS)
    page = get_hunted(app)
    expect(page.get_by_text("To stop playing and watch, press Esc")).to_be_visible()
    page.keyboard.press("Escape")
    app.button("Stop playing, and watch").click()
    expect(page.get_by_role("dialog", name="You are out")).to_be_visible()
    app.button("Skip to the result").click()
    expect(page.get_by_role("dialog")).to_contain_text("Final scores after 2:00")


def test_a_person_who_is_out_is_asked_watches_and_skips(app: App) -> None:
    app.context.add_init_script(MASHING)
    page = get_hunted(app)
    expect(page.get_by_role("dialog", name="You are out")).to_have_class("panel")
    assert page.evaluate("taken") == {"Space": False, "Enter": False, "Escape": False, "Click": False}
    page.keyboard.press("Space")
    expect(app.button("Skip to the result")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_text("see what seat 1 sees")).to_be_visible()
    page.keyboard.press("Escape")
    app.button("Skip to the result").click()
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()


def test_two_people_see_who_is_awaited(app: App) -> None:
    first = app.launch("serve", at="#/play/paintbol")
    first.get_by_role("combobox", name="Map", exact=True).select_option("field")
    first.get_by_role("combobox", name="Seat 5").select_option("")
    expect(first.get_by_role("combobox", name="Seat 5").locator(":checked")).to_have_text("Another person")
    app.button("Start match").click()
    app.button("Start").click()
    waiting = first.get_by_role("status").filter(has_text="Waiting for seat 5")
    expect(waiting).to_contain_text("on team red, is not here")

    second = app.new_tab()
    second.goto(first.url.replace("seat=0", "seat=5"))
    expect(second.get_by_role("dialog")).to_contain_text("You, on team red")
    expect(waiting).to_contain_text("is not ready")
    app.button("Start").click()
    clock_runs(first)

    second.keyboard.press("Escape")
    expect(first.get_by_role("dialog", name="Paused")).to_be_visible()
    app.button("Continue").click()
    expect(second.get_by_text("Waiting for seat 0")).to_be_visible()
    first.get_by_role("button", name="Continue").click()
    clock_runs(second)


def test_a_match_is_continued_after_its_server_was_stopped(app: App) -> None:
    duel_rules = [*BRAWL, "--set=team_size=1", "--set=lives=99"]
    page = app.launch("play", "paintbol", "random", *duel_rules, "--replay=it's mine.hreplay")
    app.button("Start").click()
    clock_runs(page)
    app.stop_server()
    dialog = page.get_by_role("dialog", name="Holmgang was stopped")
    stopped_at = page.locator(".scoreboard time").inner_text()
    expect(dialog).to_contain_text(f"recorded up to {stopped_at}")

    app.launch(*shlex.split(dialog.locator("code").inner_text())[1:])
    expect(app.button("Menu")).to_be_visible()
    page.keyboard.press("Escape")
    app.button("Continue this match").click()
    app.button("Start").click()
    expect(page.get_by_role("dialog", name="PaintBol")).to_be_visible()
    expect(page.locator(".scoreboard time")).to_have_text(stopped_at)
    app.button("Start").click()
    clock_runs(page)
