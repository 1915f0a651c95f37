#!/usr/bin/env python3
"""A class's rush of uploads, on a league's site: bench/league.py [PROGRAM]

It first times the trial of each starter. Then every student gets a Python agent, which plays its matches, and
some upload a new one within the same minute. Meanwhile each student's page asks as often as it does in a
browser. It needs two idle cores, Node and a JDK.
"""

import argparse
import csv
import http.client
import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

RUSH_SECONDS = 60
GAME = "steal-tower"
AGENT = """from holmgang.steal_tower import Agent


class Bot(Agent):
    turns = 0

    def act(self, me):
        self.turns += 1
        if self.turns < {head_start}:
            return
        trip = None if me.full else me.nearest(me.logs)
        me.move_to(trip.site if trip else me.home)
"""


def agent(luck: random.Random) -> str:
    """They differ in strength by how long they wait at the start."""
    return AGENT.format(head_start=luck.randrange(200))


class Site:
    """Times every request, on a connection of its own."""

    def __init__(self, url: str) -> None:
        self.address = urlsplit(url).netloc
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def fetch(self, kind: str, path: str, token: str = "", body: str | None = None) -> bytes:
        began = time.perf_counter()
        with closing(http.client.HTTPConnection(self.address)) as connection:
            connection.request("POST" if body else "GET", path, body, {"Authorization": f"Bearer {token}"})
            reply = connection.getresponse()
            content = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"{path}: {reply.status} {content!r}")
        self.seconds[kind].append(time.perf_counter() - began)
        return content

    def ask(self, kind: str, path: str, token: str = "", body: str | None = None) -> Any:
        return json.loads(self.fetch(kind, f"/api/{path}", token, body))

    def entrant_of(self, token: str) -> str:
        return f"entrants/{self.ask('holder', 'holder', token)['entrant']}"

    def hand_in(self, token: str, files: list[dict[str, str]], period: float) -> float:
        """Seconds until the student learns that it works."""
        entrant, began = self.entrant_of(token), time.perf_counter()
        self.ask("upload", "edits", token, json.dumps({"files": files}))
        while (trial := self.ask("own page", entrant, token)["history"][0]["trial"]) == "waiting":
            time.sleep(period)
        if trial != "works":
            raise RuntimeError(f"an upload is {trial}")
        return time.perf_counter() - began

    def settle(self) -> int:
        """Returns the number of matches that count."""
        while (board := self.ask("leaderboard", "board"))["matches_missing"]:
            time.sleep(1)
        return int(board["matches_played"])

    def keep_open(self, token: str, delay: float, stop: threading.Event) -> None:
        if stop.wait(delay):
            return
        self.fetch("page", "/")
        entrant = self.entrant_of(token)
        while not stop.is_set():
            self.ask("leaderboard", "board")
            self.ask("matches", f"{entrant}/matches?most=11", token)
            for _ in range(2):
                self.ask("own page", entrant, token)
                stop.wait(5)

    def keep_roll_open(self, token: str, stop: threading.Event) -> None:
        while not stop.wait(3):
            self.ask("teacher's page", "roll", token)


@contextmanager
def served(program: str, league: Path) -> Iterator[Site]:
    with subprocess.Popen(
        [program, "league", "serve", league, "--port=0"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            assert server.stdout
            yield Site(server.stdout.readline().decode().strip())
        finally:
            server.terminate()


def league_command(program: str, folder: Path, *words: str) -> Any:
    done = subprocess.run([program, "league", *words, "--json"], cwd=folder, capture_output=True, check=True)
    return json.loads(done.stdout)


def found(program: str, folder: Path, game: str, names: list[str]) -> tuple[str, list[str]]:
    """Makes folder/league. Returns the teacher's token, and the students'."""
    (folder / "class.csv").write_text("\n".join(["name", *names]))
    made = league_command(program, folder, "new", "league", game, "--roster=class.csv")
    with (folder / "league/links.csv").open(newline="") as links:
        tokens = [urlsplit(row["link"]).fragment for row in csv.DictReader(links)]
    return urlsplit(made["teacher_link"]).fragment, tokens


def idle_trial(program: str, game: str, language: str) -> float:
    """Of the starter, as a new league's first upload."""
    with tempfile.TemporaryDirectory() as name:
        _, [token] = found(program, Path(name), game, ["Ada"])
        with served(program, Path(name, "league")) as site:
            return site.hand_in(token, site.ask("starter", f"starters/{language}", token), 0.05)


def spread(seconds: list[float], unit: float) -> str:
    ordered = sorted(value / unit for value in seconds)
    median, slow = statistics.median(ordered), ordered[int(0.99 * len(ordered))]
    return f"median {median:.1f}, 99% {slow:.1f}, most {ordered[-1]:.1f}, of {len(ordered)}"


def rush(site: Site, teacher: str, tokens: list[str], uploads: int, luck: random.Random) -> None:
    def upload_after(delay: float, token: str, code: str) -> float:
        time.sleep(delay)
        return site.hand_in(token, [{"path": "bot.py", "text": code}], 1)

    stop, began = threading.Event(), time.perf_counter()
    with ThreadPoolExecutor(len(tokens) + uploads + 1) as threads:
        pages = [threads.submit(site.keep_open, token, luck.uniform(0, 10), stop) for token in tokens]
        pages.append(threads.submit(site.keep_roll_open, teacher, stop))
        try:
            sent = [
                threads.submit(upload_after, luck.uniform(0, RUSH_SECONDS), token, agent(luck))
                for token in luck.sample(tokens, uploads)
            ]
            trials = [one.result() for one in sent]
            matches = site.settle()
        finally:
            stop.set()
        for page in pages:
            page.result()
    print(f"a trial in the rush, in s: {spread(trials, 1)}")
    print(f"settled {time.perf_counter() - began:.0f} s after the rush began, on {matches} matches")
    for kind, seconds in sorted(site.seconds.items()):
        print(f"{kind}, in ms: {spread(seconds, 0.001)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(Path(__file__).parents[1] / "build/test/holmgang"))
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--uploads", type=int, default=50)
    options = parser.parse_args()
    program, luck = str(Path(options.program).resolve()), random.Random(1)
    for game, language in itertools.product((GAME, "paintbol"), ("python", "js", "java", "cpp")):
        seconds = [idle_trial(program, game, language) for _ in range(3)]
        print(f"a trial of {game} in {language} when idle, in s: {spread(seconds, 1)}", flush=True)

    with tempfile.TemporaryDirectory() as name:
        folder, names = Path(name), [f"student{number}" for number in range(options.students)]
        teacher, tokens = found(program, folder, GAME, names)
        (folder / "code").mkdir()
        for student in names:
            (folder / f"code/{student}.py").write_text(agent(luck))
        league_command(program, folder, "import", "league", "code")
        began = time.perf_counter()
        league_command(program, folder, "run", "league")
        print(f"all imported agents were tried and ranked in {time.perf_counter() - began:.0f} s", flush=True)
        with served(program, folder / "league") as site:
            rush(site, teacher, tokens, options.uploads, luck)
        print(f"league.db has {(folder / 'league/league.db').stat().st_size / 1e6:.0f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
