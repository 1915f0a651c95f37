"""What a real browser draws of a match: labels, trees and silhouettes."""

import itertools
import json
import math
from typing import Any

import pytest
from browsing import App, settings

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow

Box = dict[str, float]

# The boxes of the latest frame's labels.
LABEL_SPY = """
const pen = CanvasRenderingContext2D.prototype;
const { clearRect, fillText: write } = pen;
pen.clearRect = function (...all) {
  if (this.canvas.className === "overlay") window.labels = [];
  clearRect.apply(this, all);
};
pen.fillText = function (text, x, y) {
  const [width, height] = [this.measureText(text).width, Number(this.font.match(/(\\d+)px/)[1])];
  if (this.canvas.className === "overlay")
    labels.push({ text, x: x - width / 2, y: y - height / 2, width, height });
  write.call(this, text, x, y);
};
"""

# The translucent copies in the latest frame. A trunk's mesh has under 100 corners, and a crown's has more.
FADING_SPY = """
const gl = WebGL2RenderingContext.prototype;
const { clear, drawElementsInstanced } = gl;
gl.clear = function (...all) {
  window.faded = { trunks: 0, crowns: 0 };
  clear.apply(this, all);
};
gl.drawElementsInstanced = function (mode, corners, type, offset, copies) {
  if (this.isEnabled(this.BLEND)) faded[corners < 100 ? "trunks" : "crowns"] += copies;
  drawElementsInstanced.call(this, mode, corners, type, offset, copies);
};
"""

# The pixels of the latest frame that have the colour of blue's silhouette.
SILHOUETTE_SPY = """
const later = requestAnimationFrame;
window.requestAnimationFrame = (callback) => later((time) => {
  drawCalls = 0;
  callback(time);
  const stage = document.querySelector("canvas[data-quality]");
  if (!stage || !drawCalls) return;
  const pen = new OffscreenCanvas(stage.width, stage.height).getContext("2d");
  pen.drawImage(stage, 0, 0);
  const { data } = pen.getImageData(0, 0, stage.width, stage.height);
  const matches = (at) => [155, 182, 249].every((part, c) => Math.abs(data[at + c] - part) < 4);
  window.silhouette = data.filter((_, at) => at % 4 === 0 && matches(at)).length;
});
"""


def overlap(a: Box, b: Box) -> bool:
    return all(
        a[start] < b[start] + b[length] and b[start] < a[start] + a[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def test_labels_keep_clear_of_the_panels_and_of_each_other(app: App) -> None:
    rules = settings(mode="orders", map_size=150, map_density=0, time_limit=5)
    app.holmgang(
        "match", "paintbol", "commander", "commander", "--map=field", "--seed=1", "--replay=a.hreplay", *rules
    )
    app.context.add_init_script(LABEL_SPY)
    page = app.launch("serve", at="#/replay/a.hreplay?t=1&camera=top")
    app.until(lambda: app.written("site 0"), "a site's tag")
    app.frames(3)

    labels = page.evaluate("labels")
    panels = [panel.bounding_box() for panel in page.locator(".hud .panel, .feed button").all()]
    assert len(labels) > 10
    assert not [pair for pair in itertools.combinations(labels, 2) if overlap(*pair)]
    assert not [label for label in labels for panel in panels if panel and overlap(label, panel)]


def test_the_trunks_of_a_wood_fade_with_their_crowns(app: App) -> None:
    rules = settings(map_size=120, map_density=3, team_size=1, time_limit=1)
    app.holmgang("match", "paintbol", "basic", "basic", "--seed=1", "--replay=a.hreplay", *rules)
    app.context.add_init_script(FADING_SPY)
    page = app.launch("serve", at="#/replay/a.hreplay?t=0")
    app.until(lambda: app.written("^0"), "the followed player's tag")
    faded = page.evaluate("faded")
    assert faded["trunks"] >= 0.8 * faded["crowns"] > 3, "only bushes have no trunk"


def test_a_builder_shows_through_what_hides_it(app: App) -> None:
    app.holmgang("match", "steal-tower", "greedy", "greedy", "--seed=1", "--replay=a.hreplay")
    app.holmgang("replay", "export", "a.hreplay", "-o", "a.jsonl")
    header, *lines = map(json.loads, (app.holmgang.folder / "a.jsonl").read_text("utf-8").splitlines())
    frames = [line for line in lines if line["type"] == "frame"]

    def metres_from_cover(frame: dict[str, Any]) -> float:
        """The camera starts out looking along -z."""
        at = frame["players"][0]["position"]
        return min(
            math.hypot(at["x"] - tower["x"], at["z"] - tower["z"] + 3)
            for tower in header["scenery"]["towers"]
        )

    app.context.add_init_script(SILHOUETTE_SPY)
    app.launch("serve")

    def pixels(frame: dict[str, Any]) -> int:
        app.page.goto("about:blank")
        app.page.goto(f"{app.url}#/replay/a.hreplay?t={frame['time']}")
        app.until(lambda: app.written("^0"), "the builder's tag")
        return int(app.page.evaluate("silhouette"))

    assert pixels(min(frames[len(frames) // 2 :], key=metres_from_cover)) > 5
    assert pixels(max(frames, key=metres_from_cover)) == 0
