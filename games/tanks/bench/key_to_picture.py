#!/usr/bin/env python3
"""How soon a tank answers a key in the browser: games/tanks/bench/key_to_picture.py PROGRAM

It needs Playwright, and chromium on PATH. It measures up to the frame's draw calls, and skips those, since
drawing in software would dwarf the rest. So the graphics card's and the display's delays are not counted.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile

from playwright.sync_api import sync_playwright

FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"]
TICK_MILLISECONDS = 20

# Watches from outside the app: the ticks on the socket, and the tank's arrow on the minimap, which is the
# first one drawn in each frame, right after the 3D view.
SPIES = """
localStorage.setItem("holmgang.quality", "lowest");
const seen = (window.seen = { tick: 0, onTurn() {}, onPicture() {} });
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      for (const line of data.split("\\n").filter(Boolean).map(JSON.parse)) {
        seen.tick = line.tick ?? seen.tick;
        if (line.frame?.players?.[0]?.facing !== undefined) seen.onTurn();
      }
    });
  }
};
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
  WebGL2RenderingContext.prototype[name] = () => {};
const { arc, drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (...all) {
  seen.fresh = true;
  drawImage.apply(this, all);
};
CanvasRenderingContext2D.prototype.arc = function (...all) {
  if (seen.fresh && all[4] < all[3]) {
    if (all[3] !== seen.angle) seen.onPicture();
    Object.assign(seen, { fresh: false, angle: all[3] });
  }
  arc.apply(this, all);
};
"""

PRESS = """async () => {
  await new Promise((resolve) => setTimeout(resolve, 300 + 20 * Math.random()));
  const [tick, start] = [seen.tick, performance.now()];
  const turn = new Promise((resolve) => { seen.onTurn = () => resolve(seen.tick - tick); });
  const picture = new Promise((resolve) => { seen.onPicture = () => resolve(performance.now() - start); });
  dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
  const delays = await Promise.all([turn, picture]);
  dispatchEvent(new KeyboardEvent("keyup", { code: "KeyD" }));
  return delays;
}"""


def measure(url: str, presses: int) -> list[tuple[int, float]]:
    """For each press: the ticks until the one that turns the tank, and the milliseconds until it is drawn."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 320, "height": 240})
        page.add_init_script(SPIES)
        page.goto(url)
        page.get_by_role("button", name="Start").click()
        page.wait_for_function("() => seen.tick > 100")
        return [page.evaluate(PRESS) for _ in range(presses)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--presses", type=int, default=50)
    arguments = parser.parse_args()
    command = [arguments.program, "play", "tanks", "idle", "--seed=1", "--no-open", "--port=0"]
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "XDG_DATA_HOME": folder}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                delays = measure(server.stdout.readline().strip(), arguments.presses)
            finally:
                server.terminate()
    obeyed = [ticks for ticks, _ in delays]
    drawn = [milliseconds / TICK_MILLISECONDS for _, milliseconds in delays]
    print(f"Obeyed by the very next tick: {obeyed.count(1)} of {len(obeyed)}; at worst tick {max(obeyed)}")
    print(f"Key to picture: median {statistics.median(drawn):.1f} ticks, at worst {max(drawn):.1f}")


if __name__ == "__main__":
    main()
