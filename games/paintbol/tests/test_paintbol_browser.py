"""Playing PaintBol in a real browser."""

import json
import math

import pytest
from browsing import HEIGHT, WIDTH, App, duel, settings, sweep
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
    app.until(lambda: app.written("^Hit: red 1$"), "the mark of the hit")
    expect(page.get_by_role("dialog")).to_contain_text("Shot hits")
    expect(page.get_by_role("dialog")).not_to_contain_text("Flags grabbed")

    app.holmgang("replay", "export", "a.hreplay", "-o", "a.jsonl")
    lines = [json.loads(line) for line in (app.holmgang.folder / "a.jsonl").read_text().splitlines()]
    assert [(hit["attacker"], hit["attack"]) for hit in lines if hit["type"] == "hit"] == [(0, "shot")]
    assert [message["speaker"] for message in lines if message["type"] == "message"] == [0]
    places_held = {str(frame["players"][0]["position"]) for frame in lines if frame["type"] == "frame"}
    assert len(places_held) > 1


@pytest.mark.slow
def test_a_tap_throws_one_grenade_as_the_engine_advises(app: App) -> None:
    duel(app)
    app.page.mouse.move(WIDTH / 2, HEIGHT / 2)
    app.frames()
    app.page.keyboard.press("g")
    app.until(lambda: app.actions("throw_grenade"), "a throw")
    app.page.wait_for_timeout(500)
    assert [throw["angle"] for throw in app.actions("throw_grenade")] == [12]


@pytest.mark.slow
def test_an_enemy_in_sight_but_off_the_screen_gets_a_pointer(app: App) -> None:
    rules = settings(
        map_size=100, map_density=0, team_size=1, red_team_size=4, field_of_view=360, sight_range=200
    )
    app.launch("play", "paintbol", app.idle_agent(), "--map=field", "--seed=1", *rules)
    app.until(lambda: app.written(r"^\d · \d+ m$"), "a pointer's label")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field_of_view", "shown", "not_shown"),
    [(360, "^red 1 was (aiming at|facing) you$", "out of sight"), (30, "^Hit from out of sight$", "red 1")],
)
def test_a_person_who_is_hit_is_shown_the_shooter_only_if_it_was_in_sight(
    app: App, field_of_view: int, shown: str, not_shown: str
) -> None:
    rules = settings(map_size=20, map_density=0, team_size=1, field_of_view=field_of_view, shot_spread=0)
    app.launch("play", "paintbol", "basic", "--map=field", "--seed=1", *rules)
    app.button("Start").click()
    app.until(lambda: app.written(shown), "word of the hit")
    assert not app.written(not_shown)


@pytest.mark.slow
def test_a_person_plays_alone_against_three(app: App) -> None:
    rules = settings(map_size=30, map_density=0, team_size=1, red_team_size=3, time_limit=2)
    page = app.launch("play", "paintbol", "basic", "--map=field", "--seed=1", *rules)
    app.button("Start").click()
    expect(page.get_by_role("dialog").get_by_role("row").filter(has_text="basic")).to_have_count(3)


@pytest.mark.slow
def test_commanders_go_where_a_person_as_captain_sends_them(app: App) -> None:
    rules = settings(mode="orders", map_size=150, map_density=0, team_size=4, run_speed=20, round_time=600)
    field = ["--map=field", "--seed=1", "--replay=a.hreplay", *rules]
    page = app.launch("play", "paintbol", "commander", app.idle_agent(), *field)
    expect(page.get_by_role("dialog")).to_contain_text("Only the captain is told")
    app.button("Start").click()
    panel = page.get_by_role("region", name="Command", exact=True)
    expect(panel).to_contain_text("Your targets: sites")

    def choose_next(*seats: int) -> None:
        page.keyboard.press("z")
        expect(panel.get_by_role("button", pressed=True)).to_have_text([str(seat) for seat in seats])

    choose_next(1, 2)
    app.button("Send to site 4").click()
    choose_next(1)  # It goes on from the pair that was sent.
    app.button("All").click()

    for name in ["Send to site 5", "Seat 3", "Send to site 2", "Deny site 0"]:
        app.button(name).click()
    expect(panel).to_contain_text("Sent: 3 to site 2; 1, 2 to site 5")
    expect(page.get_by_role("region", name="Events")).to_contain_text("denied site 0")
    expect(page.get_by_role("region", name="Score").locator("span")).to_have_text(["team blue"])

    def seconds() -> int:
        minutes, rest = page.locator(".scoreboard time").inner_text().split(":")
        return 60 * int(minutes) + int(rest)

    ordered = seconds()
    app.until(lambda: seconds() > ordered + 12, "time to cross the field")
    page.keyboard.press("Escape")
    app.button("End match").click()
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()

    app.holmgang("replay", "export", "a.hreplay", "-o", "a.jsonl")
    lines = [json.loads(line) for line in (app.holmgang.folder / "a.jsonl").read_text().splitlines()]
    players = [line for line in lines if line["type"] == "frame"][-1]["players"]
    for seat, number in {1: 5, 2: 5, 3: 2}.items():
        site, at = lines[0]["scenery"]["sites"][number], players[seat]["position"]
        away = math.hypot(at["x"] - site["position"]["x"], at["z"] - site["position"]["z"])
        assert away <= site["radius"], f"seat {seat} is {away:.0f} m from site {number}"
