"""A small league that has played what its students handed in, as their feedback pages tell it."""

import csv
import json
import re
from pathlib import Path
from typing import Any

from conftest import Holmgang

SETTINGS = """
game = "paintbol"
maps = "field"
aliases = true
staff = [{{ agent = "{staff}", marks = 100 }}]
[matches]
staff = {matches}
peers = {peers}
final = 2
[rules]
team_size = 1
time_limit = {seconds}
[map]
size = 40
density = 0
[clocks]
time_bank = 0.3
"""

Upload = dict[str, str | bytes]


def python_bot(body: str = "pass", head: str = "") -> str:
    """`head` is on line 2, and `body` on line 5."""
    bot = f"class Bot(Agent):\n    def act(self, me):\n        {body}\n"
    return f"from holmgang.paintbol import Agent\n{head}\n{bot}"


def starter(holmgang: Holmgang, language: str) -> dict[str, str]:
    holmgang("new", "paintbol", language, f"starters/{language}/mine")
    return {
        file.name: file.read_text() for file in (holmgang.folder / "starters" / language / "mine").iterdir()
    }


def hand_in(holmgang: Holmgang, uploads: dict[str, Upload], **settings: object) -> None:
    """Makes the league `class`. A student whose upload is empty hands in nothing."""
    with (holmgang.folder / "roster.csv").open("w", newline="") as roster:
        csv.writer(roster).writerows(
            [["name", "email"], *([name, f"s{i}@example.org"] for i, name in enumerate(uploads))]
        )
    holmgang("league", "new", "class", "paintbol", "--roster", "roster.csv")
    usual = {"staff": "random", "matches": 2, "peers": 0, "seconds": 1}
    holmgang.write("class/league.toml", SETTINGS.format(**{**usual, **settings}))
    for i, files in enumerate(uploads.values()):
        for name, content in files.items():
            file = holmgang.folder / f"download/s{i}@example.org" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
    holmgang("league", "import", "class", "download")


def page_data(page: Path) -> Any:
    found = re.search(r'<script[^>]* id="report"[^>]*>(.*?)</script>', page.read_text(), re.DOTALL)
    assert found
    return json.loads(found[1])["data"]


def feedback(holmgang: Holmgang, *flags: str) -> dict[str, Any]:
    """Plays what is missing. By the student's name."""
    holmgang("league", "run", "class")
    written = holmgang.json("league", "feedback", "class", "-o", "out", *flags)
    return {row["name"]: page_data(holmgang.folder / row["file"]) for row in written["students"]}


def error_of(page: Any) -> str:
    error = page["uploads"][0]["error"]
    return f"{error['message']}\n{error['log']}" if error else ""


def line_of(page: Any) -> tuple[str, int] | None:
    excerpt = (page["uploads"][0]["error"] or {}).get("excerpt")
    return excerpt and (excerpt["file"], excerpt["line"])
