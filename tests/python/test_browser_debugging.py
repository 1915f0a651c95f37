"""The viewer's debugger, and playing on from a moment, in a real browser."""

import json
import re

import pytest
from browsing import MARKUP, WITHOUT_VIEWS, App, settings
from playwright.sync_api import Page, expect

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow

FAULTY = f"""
    import json
    from holmgang.agent import Agent

    class Faulty(Agent):
        lines = 1

        def start(self, me):
            self.turn = -1

        def act(self, me):
            self.turn += 1
            for line in range(self.lines):
                print(f"turn {{self.turn}} line {{line}} {MARKUP}")
            if self.turn == 2:
                print(json.dumps(me.observation["me"]))
            me.order({{"do": "move_to", "x": 20, "z": 20 + self.turn / 10}})
            if self.turn in (4, 5, 6):
                me.order({{"do": "shoot"}})
            if self.turn == 50:
                raise ValueError("{MARKUP}")
"""
QUIET = "from holmgang.agent import Agent\nclass Quiet(Agent):\n  def act(self, me): pass"
SMALL = ["--seed=1", "--map=field", *settings(map_size=60, map_density=0, lives=99)]


def watch(app: App, lines: int = 1, team_size: int = 1) -> Page:
    agent = f"{app.holmgang.write('faulty.py', FAULTY)}:lines={lines}"
    rules = [*SMALL, *settings(team_size=team_size)]
    app.holmgang(
        "match", "paintbol", app.holmgang.write("quiet.py", QUIET), agent, *rules, "--replay=m.hreplay"
    )
    page = app.launch("watch", "m.hreplay", at="#/replay/m.hreplay?t=0")
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(page.get_by_role("img", name="Faults")).to_be_attached()
    return page


def test_keys_lead_from_fault_to_fault(app: App) -> None:
    page = watch(app)
    inspector = page.get_by_role("region", name="Inspector")
    page.keyboard.press("f")
    expect(inspector).to_contain_text("4, at 0:02.0")
    expect(inspector.locator(".seat-name")).to_contain_text("faulty")
    expect(inspector.locator(".entry-refused")).to_contain_text("aim before shooting")
    expect(inspector.locator(".entry-accepted")).to_contain_text("move_to x=20 z=20.4")
    expect(inspector).to_contain_text(" ms")
    page.keyboard.press("f")
    expect(inspector.locator(".entry-crash pre")).to_contain_text(f"ValueError: {MARKUP}")
    expect(inspector.locator(".entry-accepted")).to_have_count(0)
    page.keyboard.press("Shift+F")
    expect(inspector).to_contain_text("4, at 0:02.0")
    assert page.locator("img").count() == 0

    debugger, hud = page.locator(".debugger").bounding_box(), page.locator(".hud").bounding_box()
    assert debugger and hud
    assert hud["x"] + hud["width"] <= debugger["x"] and debugger["x"] + debugger["width"] <= 1280

    # A fold outlasts a step, and the copy is what the agent got.
    page.get_by_role("treeitem", name=re.compile("^me:")).click()
    position = page.get_by_role("treeitem", name=re.compile("^position:"))
    position.click()
    page.keyboard.press("[")
    page.keyboard.press("[")
    expect(inspector).to_contain_text("2, at 0:01.0")
    expect(inspector.locator(".observation")).to_have_attribute("aria-busy", "false")
    expect(position).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("ArrowLeft")
    expect(position).to_have_attribute("aria-expanded", "false")
    assert app.tick() == 11
    app.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.button("Copy the observation as JSON").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    printed = page.get_by_role("option", name='"position"').get_attribute("title")
    assert json.loads(page.evaluate("navigator.clipboard.readText()"))["me"] == json.loads(printed or "")


def test_a_long_log_is_searched_and_follows_the_playhead(app: App) -> None:
    page = watch(app, lines=150, team_size=4)
    log = page.get_by_role("region", name="Log")
    lines = log.get_by_role("listbox").get_by_role("option")
    page.keyboard.press("/")
    expect(log.locator("footer")).to_contain_text("30,6")
    assert lines.count() < 100

    page.keyboard.type("TURN 33 line 149 if, c[]")
    expect(log).to_contain_text("No line matches")
    expect(page.get_by_role("searchbox")).to_have_value("TURN 33 line 149 if, c[]")
    assert app.tick() == 0
    expect(app.button("Play")).to_be_visible()
    expect(app.button("Follow")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("searchbox").fill("TURN 33 149")
    log.get_by_label("Seat").select_option("6")
    expect(lines).to_have_count(1)
    lines.click()
    app.until(lambda: app.tick() == 166, "the line's moment")
    expect(page.locator(".inspector .chip")).to_have_text("6")

    page.get_by_role("searchbox").fill("")
    page.keyboard.press("Escape")
    page.keyboard.press("]")
    expect(log.get_by_role("option", name="turn 34 line 149")).to_be_in_viewport()
    log.get_by_label("Kind").select_option("refused")
    expect(lines).to_have_count(3)


@pytest.mark.parametrize("with_logs", [False, True])
def test_a_saved_page_holds_logs_only_if_asked(app: App, with_logs: bool) -> None:
    page = watch(app)
    app.button("Menu").click()
    if with_logs:
        page.get_by_label("Include the agents' logs").check()
    with page.expect_download() as download:
        app.button("Save as a web page").click()
    download.value.save_as(saved := app.holmgang.folder / "saved.html")
    page.goto(f"{saved.as_uri()}#/?t=1.1&follow=1&debug=1")
    debugger = page.get_by_role("complementary", name="Debugger")
    expect(debugger).to_contain_text("holmgang watch FILE.hreplay")
    expect(debugger).to_contain_text("move_to x=20 z=20.2")
    expect(debugger).to_contain_text("turn 2 line 0" if with_logs else "logs were left out")
    assert (MARKUP in debugger.inner_text()) == with_logs


def test_a_live_crash_leads_to_the_inspector_in_the_default_view_too(app: App) -> None:
    app.context.add_init_script(WITHOUT_VIEWS)
    agent = app.holmgang.write("faulty.py", FAULTY.replace("== 50", "== 3"))
    page = app.launch("serve", "--agent", agent, at="#/watch/paintbol")
    page.get_by_role("combobox", name="Map", exact=True).select_option("field")
    app.button("Start match").click()
    expect(page.get_by_role("dialog").locator("pre", has_text=f"ValueError: {MARKUP}")).to_have_count(1)
    app.button("Go to the crash").click()
    expect(page.locator(".inspector .entry-crash")).to_contain_text("faulty.py")
    expect(page.get_by_role("treeitem", name="time:").first).to_contain_text("1.5")


def test_a_person_plays_from_a_moment_and_the_replay_says_so(app: App) -> None:
    rules = [*SMALL, *settings(team_size=1, time_limit=20)]
    app.holmgang("match", "paintbol", "basic", "basic", *rules, "--replay=m.hreplay")
    page = app.launch("serve", at="#/replay/m.hreplay?t=10.2")
    app.button("Play from here").click()
    expect(page.get_by_role("dialog", name="Play from 0:10.0")).to_be_visible()
    page.get_by_label("Seat 1").select_option("random")
    app.button("Start").click()
    page.get_by_role("dialog", name="PaintBol").get_by_role("button", name="Start").click()
    expect(page.locator(".scoreboard time")).to_have_text("0:11")
    page.keyboard.press("i")
    page.keyboard.press("Escape")
    app.button("End match").click()
    assert page.locator(".debugger").count() == 0
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".origin")).to_have_text(
        "Forked from m.hreplay at 0:10.0, with new players in seats 0, 1"
    )
    page.get_by_role("link", name="m.hreplay").click()
    expect(page.locator(".origin")).to_have_count(0)
    app.until(lambda: app.tick() == 100, "the moment of the fork")
