"""Tanks' Assault in a real browser: its overlays, its menu and Training."""

import json
import re

import pytest
from browsing import MARKUP, App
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


@pytest.mark.slow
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
    purse = page.get_by_title("Change, rename or delete the player")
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


@pytest.mark.slow
def test_a_loaded_save_says_why_it_pays_nothing_and_its_player_is_renamed_and_deleted(app: App) -> None:
    app.context.add_init_script("localStorage.setItem('holmgang.quality', 'lowest')")
    page = app.launch("play", "tanks", "--seed=1", *(f"--set={key}={value}" for key, value in RULES.items()))
    purse = page.get_by_title("Change, rename or delete the player")
    page.get_by_label("What is your name?").fill("Ada")
    page.keyboard.press("Enter")
    page.get_by_role("button", name=re.compile("^New game")).click()
    app.button("Start").click()
    page.keyboard.press("k")
    expect(page.get_by_text("Game saved")).to_be_visible()
    page.keyboard.down("Space")
    expect(page.locator(".feed")).to_contain_text("+100 gold")
    page.keyboard.up("Space")

    page.goto(f"{app.url}#/games/tanks?page=load")
    page.get_by_role("region", name=re.compile("^save-")).get_by_role("button", name="Load").click()
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^(Start|Continue)$")).click()
    expect(page.locator(".paid-before")).to_contain_text("up to 100")
    page.keyboard.down("Space")
    expect(page.locator(".feed")).to_contain_text("paid before")
    page.keyboard.up("Space")
    expect(page.locator(".paid-before")).to_be_hidden()

    page.goto(f"{app.url}#/games/tanks?page=players")
    app.button("Rename").click()
    page.get_by_label("New name").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(purse).to_have_text(f"{MARKUP}100 gold")
    app.button("Delete").click()
    app.button("Keep it").click()
    app.button("Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"{MARKUP} loses 100 gold")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_label("What is your name?")).to_be_visible()


# Counts WebGL's live buffers, and keeps the first coarse chunk that the server sends.
CHUNK_SPIES = """
window.buffers = 0;
for (const [name, change] of [["createBuffer", 1], ["deleteBuffer", -1]]) {
  const call = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...all) {
    buffers += change;
    return call.apply(this, all);
  };
}
const parse = JSON.parse;
JSON.parse = (text) => {
  const value = parse(text);
  if (value?.type === "chunk" && value.step > 4) window.coarse ??= value;
  return value;
};
"""

# Gives the page chunks ahead of the tank, has them drawn, and drops them: 100 km would take hours.
CHURN = """async () => {
  const tell = async (messages) => {
    const data = messages.map((message) => JSON.stringify(message)).join("\\n");
    sockets[0].dispatchEvent(new MessageEvent("message", { data }));
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    return buffers;
  };
  const places = [-1, 0].flatMap((z) => [0, 1].map((x) => ({ x, z })));
  const given = () => tell(places.map((place) => ({ ...coarse, ...place })));
  const dropped = () => tell(places.map((place) => ({ type: "drop", ...place })));
  return [await given(), await given(), await dropped(), await given(), await dropped()];
}"""


@pytest.mark.slow
def test_training_drives_frees_its_chunks_and_leads_back_to_the_menu(app: App) -> None:
    app.context.add_init_script(CHUNK_SPIES)
    page = app.launch("serve", at="#/training?generator=diamond-square&seed=1&map.sea_level=0&x=120&z=120")
    training = page.locator("main.training[data-driven]")
    expect(training).to_have_attribute("data-driven", "0")
    page.keyboard.down("w")
    app.until(lambda: int(training.get_attribute("data-driven") or 0) >= 2, "the tank to move")
    page.keyboard.up("w")
    app.until(lambda: app.sent[-1] == {"type": "steer", "throttle": 0, "turn": 0}, "the key's release")

    app.until(lambda: page.evaluate("!!window.coarse"), "a coarse chunk")
    held, replaced, dropped, held_again, dropped_again = page.evaluate(CHURN)
    assert held == replaced == held_again > dropped == dropped_again

    page.keyboard.press("Escape")
    app.button("Jump 100 km").click()
    expect(page.locator(".gauges")).to_contain_text(re.compile(r"100\.\d\d km"))
    app.button("Menu").click()
    expect(page.get_by_role("link", name="Back to the menu")).to_have_attribute("href", "#/games/tanks")

    page.goto(app.url + "#/training?generator=island")
    expect(page.get_by_role("dialog")).to_contain_text("island makes no endless terrain")
