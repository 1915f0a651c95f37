"""Makes the pictures in docs/pictures: all of them, or those named.

It needs Playwright, and chromium on PATH. Moments are chosen from the matches' events, so that the pictures
still show something when the bots change.
"""

import argparse
import cmath
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, WebSocketRoute, sync_playwright

PICTURES = Path(__file__).resolve().parents[1] / "docs/pictures"
MOST_BYTES = 200_000
DEGREES_FOR_A_PIXEL = 0.3
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"]
DEATHMATCH = ["paintbol", "heuristic", "basic", "--seed=3", "--set=navigation=coarse"]
SKIRMISH = ["paintbol", "basic", "basic", "--seed=8", "--set=map.density=0.5"]
ASSAULT = ["tanks", "ace", "advanced", "--seat=2=intermediate", "--seat=3=beginner", "--seed=3"]

Line = dict[str, Any]
Lines = list[Line]


@dataclass
class App:
    """The program, a folder that it serves at `url`, and a page to photograph."""

    program: Path
    folder: str
    url: str
    page: Page

    def run(self, *words: str) -> bytes:
        return subprocess.run([self.program, *words], cwd=self.folder, check=True, capture_output=True).stdout

    def play(self, *arguments: str) -> Lines:
        """Records a match as m.hreplay, and returns its log."""
        self.run("match", *arguments, "--replay", "m.hreplay")
        self.run("replay", "export", "m.hreplay", "-o", "m.jsonl")
        log = Path(self.folder, "m.jsonl").read_text(encoding="utf-8")
        return [json.loads(line) for line in log.splitlines()]

    def open_moment(self, time: float, seat: int, more: str = "") -> None:
        self.page.goto(f"{self.url}#/replay/m.hreplay?t={time}&follow={seat}{more}")
        self.page.locator("canvas[data-quality]").wait_for()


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


def hit_beside_an_enemy(lines: Lines) -> Line:
    """The close hit whose shooter sees another enemy furthest to the right, where the camera shows least."""
    frames = frames_of(lines)
    hits = [line for line in lines if line["type"] == "hit" and line["attack"] == "shot"]

    def metres_aside(hit: Line) -> float:
        players = [frame for frame in frames if frame["time"] < hit["time"]][-1]["players"]
        me = players[hit["attacker"]]
        enemies = {
            seat: offset_from(me, players[seat]) for seat in me["sees"] if (seat < 5) != (me["seat"] < 5)
        }
        victim = enemies.pop(hit["victim"], 0)
        is_hit_back = any(
            other["victim"] == me["seat"] and abs(other["time"] - hit["time"]) < 1 for other in hits
        )
        if is_hit_back or not enemies or not 6 < abs(victim) < 35:
            return -math.inf
        return max(offset.imag - 0.8 * offset.real for offset in enemies.values())

    return max(hits, key=metres_aside)


def orders_in_a_crowd(lines: Lines) -> tuple[float, int, int]:
    """A time just after the orders with the most players near, their captain, and a drag to face them."""
    frames = {frame["time"]: frame for frame in frames_of(lines)}

    def crowd(message: Line) -> list[complex]:
        players = frames.get(round(message["time"] + 0.8, 1), frames[message["time"]])["players"]
        captain = players[message["speaker"]]
        offsets = [offset_from(captain, player) for player in players if player["status"] == "playing"]
        return [offset for offset in offsets if abs(offset) < 45]

    orders = [
        line
        for line in lines
        if line["type"] == "message"
        and frames[line["time"]]["players"][line["speaker"]]["captain"]
        and any(item["type"] == "order" and item["seat"] != line["speaker"] for item in line["items"])
    ]
    best = max(orders, key=lambda line: len(crowd(line)))
    turn = math.degrees(cmath.phase(sum(crowd(best))))
    return best["time"] + 0.8, best["speaker"], round(turn / DEGREES_FOR_A_PIXEL)


def offset_from(player: Line, other: Line) -> complex:
    """The real part is ahead of the player, and the imaginary part to its right."""
    x, z = (other["position"][axis] - player["position"][axis] for axis in "xz")
    return complex(x, z) / cmath.rect(1, math.radians(player["facing"]))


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


def photograph_paintbol(app: App) -> None:
    app.open_moment(*shot_on_the_beach(app.play(*DEATHMATCH)))
    look(app.page, right=170, down=-20, zoom=100)
    save(app.page, "paintbol")


def photograph_senses(app: App) -> None:
    app.open_moment(*busiest_mind(app.play(*DEATHMATCH)), "&senses=only")
    look(app.page, down=50, zoom=550)
    save(app.page, "senses")


def photograph_playing(app: App) -> None:
    """A person takes a bot's seat, and fires its shot. The page gets no ticks after that has struck."""
    page = app.page
    hit = hit_beside_an_enemy(app.play(*SKIRMISH))
    last_tick = round(10 * hit["time"]) + 3
    servers = []

    def relay(socket: WebSocketRoute) -> None:
        def pass_on(message: str | bytes) -> None:
            for line in message.splitlines():
                if json.loads(line).get("tick", 0) <= last_tick:
                    socket.send(line)

        servers.append(socket.connect_to_server())
        servers[-1].on_message(pass_on)

    page.route_web_socket(re.compile("/matches/"), relay)
    app.open_moment(hit["time"], hit["attacker"])
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog").get_by_role("button", name="Play from here").click()
    page.get_by_role("button", name="Start", exact=True).click()
    page.locator(".gauges").wait_for()
    shot = [{"do": "aim", "target": hit["victim"]}, {"do": "shoot"}]
    servers[-1].send(json.dumps({"type": "act", "actions": shot}))
    page.get_by_role("button", name="Start", exact=True).click()
    page.get_by_role("region", name="Events").get_by_text("shot").wait_for()
    save(page, "playing")


def photograph_team_mode(app: App) -> None:
    lines = app.play(
        "paintbol", "commander", "commander", "--seed=5", "--set=mode=orders", "--set=time_limit=400"
    )
    time, seat, drag = orders_in_a_crowd(lines)
    app.open_moment(time, seat)
    look(app.page, right=drag, down=15, zoom=720)
    save(app.page, "team-modes")


def photograph_steal_tower(app: App) -> None:
    builders = ["markov", "greedy:class=strongman", "casual:class=thief", "greedy"]
    lines = app.play("steal-tower", *builders, "--seed=3", "--set=level=4")
    jump = [line for line in lines if line["type"] == "jump"][-1]
    app.open_moment(jump["time"] + 0.6, jump["seat"])
    look(app.page, down=-50)
    save(app.page, "steal-tower")


def photograph_tanks(app: App) -> None:
    app.open_moment(busiest_sight(app.play(*ASSAULT)), 0, "&camera=eyes")
    save(app.page, "tanks")


def photograph_overlays(app: App) -> None:
    time, drag = busiest_sky(app.play(*ASSAULT))
    app.open_moment(time, 0, "&overlays=states,paths,curves")
    look(app.page, right=drag, down=10, zoom=560)
    save(app.page, "tanks-overlays")


def photograph_studio(app: App) -> None:
    page, url = app.page, app.url
    page.goto(f"{url}#/studio")
    page.get_by_label("Seed", exact=True).fill("3")
    for step in ("1. Generate surface", "2. Place objects"):
        page.get_by_text(step).click()
    page.locator(".caption").get_by_text("2,000 objects").wait_for()
    save(page, "studio")


def photograph_debugger(app: App) -> None:
    """The match of docs/debugging.md."""
    page = app.page
    manual = (PICTURES.parent / "debugging.md").read_text(encoding="utf-8")
    Path(app.folder, "hunter.py").write_text(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0])
    app.run(*re.findall(r"^holmgang (match .*)", manual, re.MULTILINE)[0].split())
    app.open_moment(0, 0, "&debug=1")
    while not page.locator(".inspector .entry-crash").count():
        page.get_by_role("button", name="Next fault").click()
    page.locator(".observation[aria-busy=false]").wait_for()
    look(page, zoom=200)
    save(page, "debugger")


def photograph_fractals(app: App) -> None:
    page, url = app.page, app.url
    page.goto(f"{url}#/studio/fractals")
    page.get_by_label("Seed", exact=True).fill("3")
    page.wait_for_timeout(1000)
    for caption in page.locator(".caption").all():
        caption.get_by_text("triangles").wait_for()
    save(page, "fractals")


def photograph_training(app: App) -> None:
    page, url = app.page, app.url
    page.goto(f"{url}#/training?seed=3")
    while int(page.locator("[data-chunks]").get_attribute("data-chunks") or 0) < 80:
        settle(page)
    save(page, "training")


def photograph_league(app: App) -> None:
    """A student's editor, after a working upload and one with a slip. Then the teacher's page."""
    page, program, folder = app.page, app.program, app.folder

    def command(*words: str) -> Any:
        return json.loads(app.run(*words, "--json"))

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


PHOTOGRAPHERS: dict[str, Callable[[App], None]] = {
    "paintbol": photograph_paintbol,
    "senses": photograph_senses,
    "playing": photograph_playing,
    "team-modes": photograph_team_mode,
    "steal-tower": photograph_steal_tower,
    "tanks": photograph_tanks,
    "tanks-overlays": photograph_overlays,
    "studio": photograph_studio,
    "debugger": photograph_debugger,
    "fractals": photograph_fractals,
    "training": photograph_training,
    "league": photograph_league,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(PHOTOGRAPHERS))
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in PHOTOGRAPHERS]:
        parser.error(f"there is no picture {unknown[0]}; choose from {', '.join(PHOTOGRAPHERS)}")
    program = arguments.program.resolve()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for name in arguments.names or PHOTOGRAPHERS:
            with (
                tempfile.TemporaryDirectory() as folder,
                serving([str(program), "serve", folder, "--no-open", "--port=0"], folder) as url,
                browser.new_page(viewport={"width": 1280, "height": 720}) as page,
            ):
                page.set_default_timeout(120_000)
                page.add_init_script("try { localStorage.setItem('holmgang.quality', 'high') } catch {}")
                PHOTOGRAPHERS[name](App(program, folder, url, page))


if __name__ == "__main__":
    main()
