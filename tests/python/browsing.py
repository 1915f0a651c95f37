"""The fixture `app`: the program's server, and a real Chromium to visit it with.

Tests import this before pytest loads it as a plugin, so: PYTEST_DONT_REWRITE
"""

import itertools
import json
import re
import select
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from conftest import PROGRAM, Holmgang
from playwright.sync_api import Browser, Locator, Page, WebSocket, expect, sync_playwright

# Software WebGL on a busy machine can take seconds over a frame.
PATIENCE_MS = 60_000
WIDTH, HEIGHT = 720, 540
CHROMIUM_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
]

MARKUP = "<img src=x onerror=alert(1)>"

# Notes what is written on canvases and counts WebGL's draw calls, without the app's help.
SPIES = """
window.written = new Set();
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
  written.add(text);
  fillText.call(this, text, ...rest);
};
window.drawCalls = 0; // In the busiest frame since a test last set it to 0.
let callsInFrame = 0;
const nextFrame = requestAnimationFrame;
window.requestAnimationFrame = (callback) => nextFrame((time) => {
  callsInFrame = 0;
  callback(time);
});
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...all) {
    drawCalls = Math.max(drawCalls, ++callsInFrame);
    draw.apply(this, all);
  };
}
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    // Chromium's own offline mode may keep a socket from closing, or let a new one through.
    if (window.unplugged) this.close();
  }
};
"""

# The page takes each view for the game that its script names.
WITHOUT_VIEWS = """
Object.defineProperty(HTMLScriptElement.prototype, "dataset", { get: () => ({ game: "none" }) });
"""

IDLE_AGENT = """
    from holmgang.agent import Agent

    class Idle(Agent):
        def act(self, me):
            me.report("{markup}")
            me.draw({{"draw": "text", "at": me.observation["me"]["position"], "text": "drawn by me"}})
"""

expect.set_options(timeout=PATIENCE_MS)


class App:
    """One server at a time, and one open tab. Any error in a console fails the test."""

    def __init__(self, holmgang: Holmgang, browser: Browser) -> None:
        holmgang.environment["XDG_DATA_HOME"] = str(holmgang.folder / "data")
        self.holmgang = holmgang
        # At half the density, software WebGL has a quarter of the pixels to fill, and the layout is the same.
        self.context = browser.new_context(
            viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=0.5, reduced_motion="reduce"
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(SPIES)
        self.errors: list[str] = []
        self.sent: list[dict[str, Any]] = []
        self.server: subprocess.Popen[str] | None = None
        self.url = ""
        self.page = self.new_tab()

    def new_tab(self) -> Page:
        def listen(socket: WebSocket) -> None:
            socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

        self.page = page = self.context.new_page()
        page.on(
            "console", lambda message: self.errors.append(message.text) if message.type == "error" else None
        )
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: self.errors.append(f"a script opened a dialog: {dialog.message}"))
        page.on("websocket", listen)
        return page

    def launch(self, *arguments: object, at: str | None = None) -> Page:
        """Runs a command that serves the app, and opens the address that it prints, or the screen `at`."""
        self.server = subprocess.Popen(
            [PROGRAM, *map(str, arguments), "--no-open", "--port", "0"],
            cwd=self.holmgang.folder,
            env=self.holmgang.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.server.stdout
        assert select.select([self.server.stdout], [], [], PATIENCE_MS / 1000)[0], (
            "the server printed nothing"
        )
        printed = self.server.stdout.readline().strip()
        assert printed.startswith("http://127.0.0.1:"), printed
        self.url = printed.partition("#")[0]
        self.page.goto(printed if at is None else self.url + at)
        return self.page

    def stop_server(self) -> None:
        if self.server:
            self.server.terminate()
            self.server.communicate(timeout=PATIENCE_MS / 1000)
            self.server = None

    def idle_agent(self) -> Path:
        """A PaintBol agent that stands still, and has markup for its name and its state."""
        return self.holmgang.write(f"{MARKUP}.py", IDLE_AGENT.format(markup=MARKUP))

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def tick(self) -> int:
        return int(self.page.locator(".time small").inner_text().split()[1])

    def actions(self, kind: str) -> list[dict[str, Any]]:
        """Those that the app has sent for its person."""
        return [
            action for message in self.sent for action in message.get("actions", []) if action["do"] == kind
        ]

    def written(self, pattern: str) -> bool:
        """Whether such a label has been drawn over the 3D view."""
        return any(re.search(pattern, text) for text in self.page.evaluate("[...written]"))

    def frames(self, count: int = 2) -> None:
        self.page.evaluate("async (n) => { while (n--) await new Promise(requestAnimationFrame); }", count)

    def until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            self.page.wait_for_timeout(50)

    def forgive(self, pattern: str) -> None:
        """Chromium logs each request that fails, even when the app deals with it."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]


def settings(**values: object) -> list[str]:
    return [f"--set={name.replace('map_', 'map.')}={value}" for name, value in values.items()]


def duel(app: App) -> None:
    """Starts PaintBol on bare ground, against one enemy who stands still and is always in sight."""
    rules = settings(map_size=20, map_density=0, team_size=1, lives=1, field_of_view=360, shot_spread=0)
    app.launch(
        "play", "paintbol", app.idle_agent(), "--map", "field", "--seed", 1, "--replay", "a.hreplay", *rules
    )
    app.button("Start").click()


def sweep(app: App, use: Callable[[float, float], None], done: Callable[[], object], what: str) -> None:
    """Uses the mouse at one place after another that no panel covers, since a test cannot see the 3D view."""
    places = itertools.cycle((WIDTH * x / 10, HEIGHT * y / 10) for y in (3, 7, 5, 2, 8) for x in (4, 7, 5, 6))

    def attempt() -> object:
        use(*next(places))
        app.page.wait_for_timeout(250)
        return done()

    app.until(lambda: done() or attempt(), what)


@pytest.fixture(scope="module")
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium") or shutil.which("google-chrome") or shutil.which("chromium-browser")
    if not path:
        pytest.fail("there is no chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def app(holmgang: Holmgang, chromium: Browser) -> Iterator[App]:
    app = App(holmgang, chromium)
    yield app
    app.context.close()
    app.stop_server()
    assert not app.errors, app.errors
