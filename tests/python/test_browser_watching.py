"""Setting up, watching and replaying matches in a real browser."""

import base64
import gzip
import re
from pathlib import Path

import pytest
from browsing import MARKUP, App
from playwright.sync_api import expect

pytest_plugins = ["browsing"]

SMALL_FIELD = ["--map", "field", "--set", "map.size=40", "--set", "team_size=2", "--seed", 1]


def record(app: App, *agents: object, seconds: int = 30) -> str:
    app.holmgang(
        "match", "paintbol", *agents, *SMALL_FIELD, "--set", f"time_limit={seconds}", "--replay", "a.hreplay"
    )
    return "a.hreplay"


def export(app: App, replay: str) -> Path:
    app.holmgang("replay", "export", replay, "-o", "a.html")
    return app.holmgang.folder / "a.html"


@pytest.mark.slow
def test_a_match_is_set_up_watched_paused_and_ended(app: App) -> None:
    page = app.launch("serve", "--agent", app.idle_agent())
    page.get_by_role("region", name="PaintBol").get_by_text("Watch agents").click()
    page.get_by_role("combobox", name="Map", exact=True).select_option("field")
    page.get_by_text("Rules", exact=True).click()
    page.get_by_label("Team size", exact=True).fill("1")
    page.get_by_label("Lives", exact=True).fill("1000")
    expect(page.locator(".seat")).to_have_count(2)
    page.get_by_role("combobox", name="Seat 1").select_option("random")
    app.button("Start match").click()

    players = page.get_by_role("region", name="Players").get_by_role("button")
    expect(players).to_contain_text([MARKUP, "random"])
    app.until(lambda: app.tick() > 5, "the match to run")
    page.keyboard.press("Tab")
    expect(players.nth(1)).to_have_attribute("aria-pressed", "true")

    page.keyboard.press("Escape")
    expect(page.get_by_role("region", name="Timeline").get_by_label("Play")).to_be_visible()
    app.button("Scores").click()
    expect(page.get_by_role("row").nth(1)).to_contain_text(MARKUP)
    app.button("Back").click()
    paused_at = app.tick()
    app.button("Continue").click()
    app.until(lambda: app.tick() > paused_at + 2, "the match to go on")

    page.keyboard.press("Escape")
    app.button("End match").click()
    expect(page.get_by_role("dialog", name="Match ended early")).to_contain_text("Lives left")
    assert page.locator("img").count() == 0
    assert len(list(app.holmgang.folder.glob("*.hreplay"))) == 1


@pytest.mark.slow
def test_a_crash_is_explained(app: App) -> None:
    code = "from holmgang.agent import Agent\nclass Bot(Agent):\n  def act(self, me): 1 / 0"
    page = app.launch("serve", "--agent", app.holmgang.write("broken.py", code), at="#/watch/paintbol")
    page.get_by_role("combobox", name="Map", exact=True).select_option("field")
    app.button("Start match").click()
    expect(page.locator(".roster .crashed")).to_have_count(5)
    dialog = page.get_by_role("dialog", name="Red wins by forfeit")
    expect(dialog.locator(".faults")).to_contain_text(["and 4 more seats crashed"])
    expect(dialog.locator(".faults pre")).to_contain_text("ZeroDivisionError")


@pytest.mark.slow
def test_a_replay_is_scrubbed_exactly_stepped_and_linked_to(app: App) -> None:
    page = app.launch("watch", record(app, "heuristic", "basic"))
    app.button("Pause").click()
    app.button("Top").click()
    timeline = page.get_by_label("Time", exact=True)

    def picture_at(tick: int) -> bytes:
        timeline.fill(str(tick))
        timeline.blur()
        app.frames(3)
        return page.screenshot(clip={"x": 220, "y": 60, "width": 90, "height": 400})

    first = picture_at(100)
    assert picture_at(250) != first
    assert picture_at(100) == first

    app.button("One tick on").click()
    expect(page.locator(".time")).to_contain_text("tick 101")
    app.button("Copy a link to this moment").click()
    link = page.url
    page.close()
    page = app.new_tab()
    page.goto(link)
    expect(page.locator(".time")).to_contain_text("tick 101")
    expect(app.button("Top")).to_have_attribute("aria-pressed", "true")

    page.get_by_label("Speed").select_option("32")
    app.button("Play").click()
    expect(page.get_by_role("dialog")).to_contain_text("Final scores")
    lives_lost = sum(
        5 - int(cell) for cell in page.locator("tr:not(.total) td:nth-child(4)").all_inner_texts()
    )
    assert page.locator(".track .mark").count() >= lives_lost > 0


def test_the_switch_hides_whom_a_player_does_not_see(app: App) -> None:
    blind = ["--set", "sight_range=1", "--set", "time_limit=1", "--replay", "a.hreplay"]
    app.holmgang("match", "paintbol", "basic", "basic", *SMALL_FIELD, *blind)
    page = app.launch("serve", at="#/replay/a.hreplay?t=0.5&camera=top&senses=shown")
    app.until(lambda: app.written("^3"), "the tag of another player")

    page.get_by_label("Hide all the rest").check()
    app.frames()
    page.evaluate("written.clear()")
    app.button("One tick on").click()
    app.until(lambda: app.written("^0"), "the followed player's tag")
    assert not app.written("^[123]")


@pytest.mark.slow
def test_an_exported_page_plays_with_the_server_stopped_and_keeps_names_as_text(app: App) -> None:
    page = app.launch("watch", record(app, app.idle_agent(), "basic", seconds=5))
    app.button("Menu").wait_for()
    page.get_by_label("Time", exact=True).fill("0")
    app.button("Menu").click()
    with page.expect_download() as download:
        app.button("Save as a web page").click()
    saved = app.holmgang.folder / download.value.suggested_filename
    download.value.save_as(saved)
    page.close()
    app.stop_server()

    page = app.new_tab()
    page.goto(f"{saved.as_uri()}#/?t=0.1&senses=shown")
    expect(page.get_by_role("region", name="Players")).to_contain_text(MARKUP)
    expect(page.get_by_role("region", name="The followed player")).to_contain_text(MARKUP)
    expect(page.get_by_text("Play or pause")).to_be_visible()
    app.until(lambda: app.written("drawn by me"), "the agent's drawing")
    page.keyboard.press("Space")
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_a_game_without_a_folder_gets_a_plain_view(app: App) -> None:
    def renamed(found: re.Match[str]) -> str:
        stream = gzip.decompress(base64.b64decode(found[0])).replace(b'"paintbol"', b'"new-game"')
        return base64.b64encode(gzip.compress(stream)).decode()

    path = export(app, record(app, "basic", "basic", seconds=2))
    path.write_text(
        re.sub(r'(?<=type="text/plain">)[^<]+', renamed, path.read_text(encoding="utf-8")), "utf-8"
    )
    app.page.goto(f"{path.as_uri()}#/?t=0&camera=top")
    expect(app.page.locator(".title")).to_have_text("New Game")
    app.until(lambda: app.written("^3"), "a player's tag")


@pytest.mark.slow
def test_a_default_map_takes_under_100_draw_calls_with_shadows(app: App) -> None:
    app.holmgang(
        "match",
        "paintbol",
        "heuristic",
        "basic",
        "--seed",
        3,
        "--set",
        "time_limit=1",
        "--replay",
        "a.hreplay",
    )
    app.context.add_init_script("localStorage.setItem('holmgang.quality', 'medium')")
    app.page.goto(f"{export(app, 'a.hreplay').as_uri()}#/?t=0.6&camera=top&senses=shown")
    app.page.locator("canvas[data-quality=medium]").wait_for()
    app.frames()
    app.page.evaluate("drawCalls = 0")
    app.page.keyboard.press("Period")
    app.frames()
    assert 25 < app.page.evaluate("drawCalls") < 100


@pytest.mark.slow
def test_quality_drops_when_frames_are_slow(app: App) -> None:
    # The page's clock is made to say that each frame takes a fifth of a second.
    app.context.add_init_script("""
        const request = requestAnimationFrame;
        let now = 0;
        window.requestAnimationFrame = (call) => request(() => call((now += 200)));
    """)
    app.page.goto(export(app, record(app, "random", "random")).as_uri())
    expect(app.page.locator(".stage canvas").first).to_have_attribute("data-quality", "lowest")


def test_failures_are_explained(app: App) -> None:
    app.context.add_init_script("""
        const getContext = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
        };
    """)
    page = app.launch("watch", record(app, "basic", "basic", seconds=1))
    expect(page.get_by_role("alert")).to_contain_text("WebGL 2 is missing")

    page.goto(f"{app.url}#/replay/gone.hreplay")
    expect(page.get_by_role("alert")).to_contain_text("gone.hreplay")
    page.goto(f"{app.url}#/match/99")
    expect(page.get_by_role("heading")).to_have_text("The match cannot be shown")

    page.goto(f"{app.url}#/watch/paintbol")
    page.get_by_text("Rules", exact=True).click()
    page.get_by_label("Team size", exact=True).fill("99")
    page.get_by_label("Team size", exact=True).blur()
    expect(page.get_by_role("alert")).to_contain_text("team_size")

    app.stop_server()
    page.get_by_label("Main menu").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    app.forgive("Failed to load resource|WebSocket connection")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rival", "title", "reason"),
    [
        ("basic", "Red wins by forfeit", "Blue crashed, and forfeited"),
        (None, "Nobody wins", "Every team crashed"),
    ],
)
def test_the_final_scores_tell_of_forfeits(app: App, rival: str | None, title: str, reason: str) -> None:
    agent = app.holmgang.write("brittle.py", "raise SystemExit(1)")
    small = ["--seed=1", "--set=team_size=1", "--set=map.size=60"]
    app.holmgang("match", "paintbol", agent, rival or agent, *small, "--replay=a.hreplay")
    page = app.launch("watch", "a.hreplay")
    expect(page.get_by_role("dialog", name=title)).to_contain_text(reason)
