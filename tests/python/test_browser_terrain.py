"""Endless terrain in a real browser: the studio's comparison, and Training."""

import re

from browsing import App
from playwright.sync_api import expect

pytest_plugins = ["browsing"]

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


def test_the_studio_compares_both_generators_at_each_level_of_detail(app: App) -> None:
    page = app.launch("serve", at="#/studio/fractals")
    captions = page.locator(".caption")
    expect(captions).to_contain_text(["1 chunk · 115,200 triangles"] * 2)
    pictures = page.get_by_label("Heightmap").evaluate_all("(all) => all.map((each) => each.toDataURL())")
    assert len(set(pictures)) == 2
    assert all(len(picture) > 10_000 for picture in pictures)

    app.button("12").click()
    expect(captions).to_contain_text(["1 chunk · 1,680 triangles"] * 2)
    app.button("Endless").click()
    app.button("Levels of detail").click()
    for name in ("Perlin", "Diamond square"):
        steps = page.get_by_role("region", name=name).locator(".level-key .key")
        expect(steps).to_have_text([f"{step} m" for step in (1, 2, 4, 6, 8, 10, 12)])
    app.button("100 km east").click()
    drive = page.get_by_role("link", name="Drive here").last
    expect(drive).to_have_attribute("href", re.compile(r"training\?generator=diamond-square.*&x=100000"))
    assert page.evaluate("drawCalls") > 0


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
