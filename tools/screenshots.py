"""Makes the pictures in docs/pictures: python tools/screenshots.py PROGRAM

It needs Playwright, and chromium on PATH. Moments are chosen from the matches' events, so that the pictures
still show something when the bots change.
"""

import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

PICTURES = Path(__file__).resolve().parents[1] / "docs/pictures"
MOST_BYTES = 200_000
DEGREES_FOR_A_PIXEL = 0.3
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"]

Lines = list[dict[str, Any]]


def play(program: Path, folder: str, game: str, *arguments: str) -> Lines:
    """Records a match as GAME.hreplay, and returns its log."""
    replay, log = f"{game}.hreplay", Path(folder, "log.jsonl")
    for command in (
        ["match", game, *arguments, "--replay", replay],
        ["replay", "export", replay, "-o", str(log)],
    ):
        subprocess.run([program, *command], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]


def settle(page: Page, frames: int = 6) -> None:
    page.evaluate("async (n) => { while (n--) await new Promise(requestAnimationFrame); }", frames)


def look(page: Page, right: int = 0, down: int = 0, zoom: int = 0) -> None:
    """Turns and zooms the camera as a user would."""
    page.mouse.move(640, 500)
    if right or down:
        page.mouse.down()
        page.mouse.move(640 + right, 500 + down)
        page.mouse.up()
    page.mouse.wheel(0, zoom)


def save(page: Page, name: str) -> None:
    settle(page)
    for quality in range(90, 30, -5):
        picture = page.screenshot(type="jpeg", quality=quality)
        if len(picture) < MOST_BYTES:
            (PICTURES / f"{name}.jpg").write_bytes(picture)
            print(f"{name}.jpg: {len(picture) // 1000} kB")
            return
    sys.exit(f"{name}.jpg does not fit into {MOST_BYTES} bytes")


def shot_on_the_beach(lines: Lines) -> tuple[float, int]:
    """A time just after the close hit that was shot from the lowest ground, and the shooter."""
    hits = {(line["time"], line["attacker"]) for line in lines if line["type"] == "hit"}
    _, time, seat = min(
        (shot["from"]["y"], shot["time"], shot["seat"])
        for shot in lines
        if shot["type"] == "shot"
        and (shot["time"], shot["seat"]) in hits
        and math.dist(shot["from"].values(), shot["to"].values()) < 25
    )
    return time + 0.12, seat


def busiest_mind(lines: Lines) -> tuple[float, int]:
    """The time and seat at which an aiming player senses the most."""

    def sensed(player: dict[str, Any]) -> int:
        return len(player["sees"]) + len({noise["action"] for noise in player["hears"]})

    _, time, seat = max(
        (sensed(player), frame["time"], player["seat"])
        for frame in frames_of(lines)
        for player in frame["players"]
        if player["aim_target"] is not None and player["seat"] < 5
    )
    return time, seat


def frames_of(lines: Lines) -> Lines:
    return [line for line in lines if line["type"] == "frame"]


def busiest_sight(lines: Lines) -> float:
    """A time just after the player's kill at which the most enemies and missiles are close ahead."""

    def on_show(kill: dict[str, Any]) -> int:
        frame = min(frames_of(lines), key=lambda frame: abs(frame["time"] - kill["time"]))
        me, *enemies = frame["players"]

        def is_ahead(thing: dict[str, Any]) -> bool:
            x, z = (thing["position"][axis] - me["position"][axis] for axis in "xz")
            return math.hypot(x, z) < 35 and math.cos(math.atan2(z, x) - math.radians(me["facing"])) > 0.8

        return sum(map(is_ahead, [tank for tank in enemies if tank["alive"]] + frame["missiles"]))

    kills = [line for line in lines if line["type"] == "kill" and line["seat"] == 0]
    return float(max(kills, key=on_show)["time"]) + 0.2


def busiest_sky(lines: Lines) -> tuple[float, int]:
    """A time with a missile arching at the player among paths, and the drag that shows it from the side."""

    def on_show(moment: tuple[dict[str, Any], dict[str, Any]]) -> float:
        frame, missile = moment
        curve = missile["curve"]
        corners = sum(min(3, len(tank["path"])) for tank in frame["players"][1:] if tank["alive"])
        fits = 15 < math.dist(curve[0].values(), curve[-1].values()) < 32
        return float(fits * corners * max(point["y"] for point in curve))

    flights = [
        (frame, missile) for frame in frames_of(lines) for missile in frame["missiles"] if missile["seat"]
    ]
    frame, missile = max(flights, key=on_show)
    x, z = (missile["curve"][0][axis] - missile["curve"][-1][axis] for axis in "xz")
    turn = math.degrees(math.atan2(z, x)) + 55 - frame["players"][0]["facing"]
    return frame["time"], round(((turn + 180) % 360 - 180) / DEGREES_FOR_A_PIXEL)


def photograph(page: Page, url: str, paintbol: Lines, steal_tower: Lines, tanks: Lines) -> None:
    def open_moment(game: str, time: float, seat: int, more: str = "") -> None:
        page.goto("about:blank")
        page.goto(f"{url}#/replay/{game}.hreplay?t={time}&follow={seat}{more}")
        page.locator("canvas[data-quality]").wait_for()

    open_moment("paintbol", *shot_on_the_beach(paintbol))
    look(page, right=170, down=-20, zoom=100)
    save(page, "paintbol")

    open_moment("paintbol", *busiest_mind(paintbol), "&senses=only")
    look(page, down=50, zoom=550)
    save(page, "senses")

    jump = [line for line in steal_tower if line["type"] == "jump"][-1]
    open_moment("steal-tower", jump["time"] + 0.6, jump["seat"])
    look(page, down=-50)
    save(page, "steal-tower")

    open_moment("tanks", busiest_sight(tanks), 0, "&camera=eyes")
    save(page, "tanks")

    time, drag = busiest_sky(tanks)
    open_moment("tanks", time, 0, "&overlays=states,paths,curves")
    look(page, right=drag, down=10, zoom=560)
    save(page, "tanks-overlays")

    page.goto(f"{url}#/studio")
    page.get_by_label("Seed", exact=True).fill("3")
    for step in ("1. Generate surface", "2. Place objects"):
        page.get_by_text(step).click()
    page.locator(".caption").get_by_text("2,000 objects").wait_for()
    save(page, "studio")


def play_the_manuals_bug(program: Path, folder: str) -> None:
    """The match of docs/debugging.md, as m.hreplay."""
    manual = (PICTURES.parent / "debugging.md").read_text(encoding="utf-8")
    Path(folder, "hunter.py").write_text(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0])
    command = re.findall(r"^holmgang (match .*)", manual, re.MULTILINE)[0].split()
    subprocess.run([program, *command], cwd=folder, check=True, capture_output=True)


def photograph_debugger(page: Page, url: str) -> None:
    page.goto("about:blank")
    page.goto(f"{url}#/replay/m.hreplay?t=0&debug=1")
    while not page.locator(".inspector .entry-crash").count():
        page.get_by_role("button", name="Next fault").click()
    page.locator(".observation[aria-busy=false]").wait_for()
    look(page, zoom=200)
    save(page, "debugger")


def photograph_endless_terrain(page: Page, url: str) -> None:
    page.goto(f"{url}#/studio/fractals")
    page.get_by_label("Seed", exact=True).fill("3")
    page.wait_for_timeout(1000)
    for caption in page.locator(".caption").all():
        caption.get_by_text("triangles").wait_for()
    save(page, "fractals")

    page.goto(f"{url}#/training?seed=3")
    while int(page.locator("[data-chunks]").get_attribute("data-chunks") or 0) < 80:
        settle(page)
    save(page, "training")


def photograph_league(page: Page, program: Path, folder: str) -> None:
    """A student's editor, after a working upload and one with a slip. Then the teacher's page."""

    def command(*words: str) -> Any:
        done = subprocess.run([program, *words, "--json"], cwd=folder, check=True, capture_output=True)
        return json.loads(done.stdout)

    Path(folder, "class.csv").write_text("Name\nAda Lovelace\nGrace Hopper\nAlan Turing\nEdsger Dijkstra\n")
    teacher = command("league", "new", "class", "steal-tower", "--roster=class.csv")["teacher_link"]
    token = re.findall(r"Ada.*#([\w-]+)", Path(folder, "class/links.csv").read_text(encoding="utf-8"))[0]
    command("new", "steal-tower", "js", "code/grace_hopper")
    Path(folder, "code/alan_turing.py").write_text("import enigma\n")
    command("league", "import", "class", "code")
    with serving([str(program), "league", "serve", "class", "--port=0"], folder) as url:
        page.goto(f"{url}#{token}")
        page.get_by_role("button", name="Python starter").click()
        page.get_by_role("button", name="Hand in").click()
        page.get_by_text("Upload 1 works").wait_for()
        page.locator(".cm-line", has_text="me.move_to(trip.site)").click()
        page.keyboard.press("ArrowLeft")
        page.keyboard.type("s")
        page.get_by_role("button", name="Hand in").click()
        page.locator(".cm-lint-marker").wait_for()
        save(page, "league")

        while page.request.get(f"{url}api/board").json()["matches_missing"]:
            page.wait_for_timeout(1000)
        page.goto("about:blank")
        page.goto(f"{url}#{teacher.partition('#')[2]}")
        page.get_by_text("Edsger Dijkstra").wait_for()
        save(page, "league-teacher")


@contextmanager
def serving(command: list[str], folder: str) -> Iterator[str]:
    """Gives the address that the command prints."""
    environment = {**os.environ, "XDG_DATA_HOME": folder}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    program = Path(sys.argv[1]).resolve()
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        paintbol = play(program, folder, "paintbol", "heuristic", "basic", "--seed=3")
        builders = ["markov", "greedy:class=strongman", "casual:class=thief", "greedy"]
        steal_tower = play(program, folder, "steal-tower", *builders, "--seed=3", "--set=level=4")
        tanks = play(
            program,
            folder,
            "tanks",
            "ace",
            "advanced",
            "--seat=2=intermediate",
            "--seat=3=beginner",
            "--seed=3",
        )
        play_the_manuals_bug(program, folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(120_000)
        page.add_init_script("try { localStorage.setItem('holmgang.quality', 'high') } catch {}")
        with serving([str(program), "serve", folder, "--no-open"], folder) as url:
            photograph(page, url, paintbol, steal_tower, tanks)
            photograph_debugger(page, url)
            photograph_endless_terrain(page, url)
        photograph_league(page, program, folder)


if __name__ == "__main__":
    main()
