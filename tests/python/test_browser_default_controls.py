"""A game with no browser code, played from its declared fields and actions alone."""

import json

import pytest
from browsing import HEIGHT, MARKUP, WIDTH, WITHOUT_VIEWS, App, duel
from playwright.sync_api import expect

pytest_plugins = ["browsing"]

# All within one tick, and each too short to count as held.
TAPS = """(codes) => {
  for (const code of codes)
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
}"""


@pytest.mark.slow
def test_each_press_click_and_form_gives_one_order_at_the_start_of_a_turn(app: App) -> None:
    app.context.add_init_script(WITHOUT_VIEWS)
    duel(app)
    page = app.page
    page.evaluate(TAPS, ["KeyD", "Digit3", "Digit3", "KeyW"])
    expect(page.locator(".gauges")).to_contain_text("crouched")
    page.mouse.click(0.6 * WIDTH, 0.5 * HEIGHT)
    app.until(lambda: app.actions("move_to"), "the click's order")

    def send(form: str, **values: str) -> None:
        page.get_by_role("button", name=form).click()
        for name, value in values.items():
            page.get_by_role("form", name=form).get_by_label(name).fill(value)
        expect(page.get_by_text("The match waits while you are in this form")).to_be_visible()
        assert [message for message in app.sent if message["type"] == "pause"][-1]["paused"]
        page.keyboard.press("Enter")

    send("Communicate", Range="5", Symbols=json.dumps([MARKUP]))
    expect(page.get_by_role("status").filter(has_text="Refused")).to_contain_text("symbols")
    send("Survey", **{"At.x": "10"})  # The form opens with At.z filled in.
    expect(page.locator("output")).to_contain_text("height: 0 m")
    assert page.locator("img").count() == 0

    page.keyboard.press("Escape")
    app.button("End match").click()
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
    stream = page.request.get(app.url.replace("/?", "/api/replays/a.hreplay?")).text()
    header, *ticks = map(json.loads, stream.splitlines())
    given = {line["tick"] - 1: line["orders"][0] for line in ticks if line.get("orders", [[]])[0]}
    orders = [order for (order,) in given.values()]
    assert [order["do"] for order in orders] == [
        "look",
        "stop",
        "crouch",
        "crouch",
        "look",
        "stop",
        "move_to",
    ]
    assert [order["direction"] for order in orders if order["do"] == "look"] == [0, -90]
    assert header["layout"]["ticks_per_turn"] > 1
    assert {tick % header["layout"]["ticks_per_turn"] for tick in given} == {0}
