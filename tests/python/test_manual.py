"""Runs the examples of README.md and docs/, and checks their links.

Each page is followed from top to bottom in a folder of its own, as a reader would. A block that comes after
"Save this as `NAME`:" becomes that file. Any other `python` block is run, and so is each line of an `sh`
block, unless NOT_RUN names it.
"""

import re
import shlex
import struct
import subprocess
import urllib.request
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest
from arena import Arena
from conftest import PROGRAM, ROOT, Holmgang
from league_site import serving, zipped
from leagues import IDLER
from served import Served

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ONLY_SHOWN = {"caddyfile", "cmake", "cpp", "csv", "diff", "java", "json", "nginx", "text", "toml"}

# Each reason, or the test that covers them instead, with its commands.
NOT_RUN = {
    ".ci/run does it through ./run itself": ["./run test"],
    "it builds Holmgang, and then runs `match` and `watch`": ["./run"],
    "test_install.py, under ./run test install": [
        "python3 -m venv ~/holmgang-env && . ~/holmgang-env/bin/activate",
        "pip install .",
        "pip install git+file:///path/to/holmgang",
    ],
    "test_portable_wheel.py, under ./run test portable": [
        "./run wheel",
        'pip install "$(ls holmgang-*.whl)[rl]"',
    ],
    "test_java_starter.py, under ./run test slow": ["holmgang match tanks ./java_bot:reach=15 beginner"],
    "test_cpp_sdk.py": ["cmake --install build/release --prefix ~/.local"],
    "CI has no Docker engine": [
        "docker build -t holmgang .",
        'docker run --rm -it -v "${PWD}:/data" holmgang match paintbol heuristic basic',
        'docker run --rm -it -v "${PWD}:/data" -p 127.0.0.1:8737:8737 holmgang',
    ],
    "it takes minutes; test_team_training.py trains briefly, and test_paintbol_policy.py plays the results": [
        "holmgang train paintbol --task duel-v1 -o team.npz",
        "holmgang train paintbol --task duel-v1 -o wide.npz --recipe width=256 --recipe settings.rays=16",
        "conda create -n holmgang -c conda-forge python=3.11 pip pytorch-cpu",
        "conda activate holmgang",
        "pip install '.[train]'",
        "python examples/learning/train_paintbol.py mine",
    ],
    "it needs several machines; test_ray.py plays on a cluster of its own": [
        "pip install '.[ray]'",
        "ray get-auth-token --generate",
        "ray start --head --disable-usage-stats",
        "pip install ray==VERSION",
        "ray start --address=HEAD:6379 --disable-usage-stats",
        "holmgang tournament paintbol basic heuristic class/*/ --matches 100 --ray HEAD:6379",
    ],
}
EXEMPT = {command for commands in NOT_RUN.values() for command in commands}
MEANT_TO_CRASH = "hunter.py"

# Patterns, and what each match of one is replaced with, so that examples are short and repeat from a seed.
PLAYS = r"holmgang (?:match|check|play|tournament|evaluate|compare|balance|train)"
SHRINKING = [
    (rf"{PLAYS} \S+(?!.* --seed )(?= |$)", r"\g<0> --seed 1"),
    (rf"{PLAYS} (?:paintbol|tanks)", r"\g<0> --set time_limit=20"),
    (rf"{PLAYS} paintbol(?=.* mode=)", r"\g<0> --set map.size=150"),
    (rf"{PLAYS} paintbol(?!.* (?:--map |--config |--task |mode=))", r"\g<0> --set map.size=80"),
    (rf"{PLAYS} paintbol(?!.* --(?:seat |task |set team_size))", r"\g<0> --set team_size=2"),
    (r"--matches \d+", "--matches 2"),
    (r"holmgang (?:compare|evaluate)(?!.* --matches )", r"\g<0> --matches 2"),
    (r"holmgang train(?!.* --matches )", r"\g<0> --matches 16 --test-matches 2"),
    (r"holmgang balance(?!.* --tolerance )", r"\g<0> --tolerance 0.2"),
    (
        r"holmgang league new (\S+) .*",
        r"\g<0> --set time_limit=2 && sed -i -E 's/= (6|12|20) +#/= 2 #/' \1/*.toml",
    ),
    (r"holmgang balance .*steal-tower(?!.* --map )", r"\g<0> --map one_field.hmap"),
]


def one_pixel_png(*rgb):
    header = b"IHDR" + struct.pack(">IIBB3x", 1, 1, 8, 2)
    chunks = [header, b"IDAT" + zlib.compress(bytes([0, *rgb])), b"IEND"]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def three_by_three_tiff(*samples):
    # The sides, the depth, black as zero, and the strip's place and length.
    tags = {256: 3, 257: 3, 258: 8, 262: 1, 273: 8, 279: 9}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return struct.pack("<4sI9BxH", b"II*", 18, *samples, len(tags)) + entries + bytes(4)


# Small stand-ins for the files that readers bring themselves.
READERS_FILES = {
    "valley.tif": three_by_three_tiff(9, 5, 9, 8, 4, 8, 7, 3, 7),
    "tile.png": one_pixel_png(1, 138, 136),
    "painted.png": one_pixel_png(200, 90, 40),
    "coast.raw": struct.pack("<1024f", *range(-200, 824)) * 128,
    "arena.map": "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n",
    "arena.map.scen": "version 1\n0 arena.map 3 2 0 0 2 0 4\n",
    "liga.csv": "Heim;Gast;Ergebnis\nUlm;Jena;2:1\n",
    "games.pgn": '[White "Ash"]\n[Black "Elm"]\n[Result "1-0"]\n\n1. e4 1-0\n',
    "nba.csv": "Visitor,PTS,Home,PTS\nAsh,99,Elm,101\n",
    "class.csv": "Name\nAda Lovelace\n",
    "submissions.zip": zipped({"Ada Lovelace_17_assignsubmission_file/bot.py": IDLER}),
    "duels.csv": "p1,p2,won\nAsh,Elm,2\nAsh,Elm,0\n",
}

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    language: str
    text: str
    saved_as: str | None

    def commands(self) -> list[str]:
        lines = (re.sub(r"(^|\s+)#.*", "", line) for line in self.text.replace("\\\n", "").splitlines())
        return [line for line in lines if line] if self.language == "sh" else []


def blocks_of(page: Path) -> Iterator[Block]:
    text = page.read_text()
    for fence in FENCE.finditer(text):
        saved = re.search(r"Save\s+(?:this|it)\s+as\s+`([^`]+)`:\s+$", text[: fence.start()])
        yield Block(fence[1], fence[2], saved[1] if saved else None)


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text())


def links_of(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each relative link."""
    targets = (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)))
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in targets]


def anchors_of(page: Path) -> set[str]:
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def shrunk(command: str) -> str:
    command = command.replace("./run ", "holmgang ")
    for pattern, replacement in SHRINKING:
        command = re.sub(pattern, replacement, command)
    return command


def run(command: str, arena: Arena) -> None:
    if re.match(r"holmgang (watch|play|serve)\b", command):
        served = Served(arena, *shlex.split(command)[1:])
        try:
            status, page = served.raw(f"/?token={served.token}")
        finally:
            served.stop()
        assert status == 200 and "<html" in page, command
        return
    if command.startswith("holmgang league serve"):
        with serving(arena, command.split()[-1]) as (url, _), urllib.request.urlopen(url) as page:
            assert b"<html" in page.read(), command
        return
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", command],
        cwd=arena.folder,
        env=arena.environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    # A match whose agent crashed still exits with 0.
    crashed = "crashed" in done.stderr and MEANT_TO_CRASH not in command
    assert done.returncode == 0 and not crashed, f"{command}\n{done.stdout}{done.stderr}"


def name_of(page: Path) -> str:
    return str(page.relative_to(ROOT))


# test_new_game.py follows the page that is left out.
@pytest.mark.parametrize("page", [page for page in PAGES if page.name != "new-game.md"], ids=name_of)
def test_the_examples_run(
    page: Path, holmgang: Holmgang, arena: Arena, monkeypatch: pytest.MonkeyPatch
) -> None:
    assert not re.search(r"\n\n {4}|```", prose_of(page)), "a block that is indented would not be run"
    arena.environment = {**holmgang.environment, "PATH": f"{PROGRAM.parent}:{holmgang.environment['PATH']}"}
    monkeypatch.chdir(arena.folder)
    Path("examples").symlink_to(ROOT / "examples")
    holmgang("map", "generate", "field", "--seed", 1, "-o", "one_field.hmap")
    for name, content in READERS_FILES.items():
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    variables: dict[str, object] = {}
    for block in blocks_of(page):
        if block.saved_as:
            Path(block.saved_as).write_text(block.text)
        elif block.language == "sh":
            for command in block.commands():
                if command not in EXEMPT:
                    run(shrunk(command), arena)
        elif block.language == "python":
            if not page.name.startswith("tutorial"):  # test_tutorial.py puts their pieces together.
                exec(compile(block.text, name_of(page), "exec"), variables)
        else:
            assert block.language in ONLY_SHOWN, block.text


def test_the_readme_shows_what_its_first_match_prints(holmgang: Holmgang) -> None:
    commands, shown, *_ = blocks_of(PAGES[0])
    printed = holmgang(*commands.commands()[0].split()[1:]).stdout.splitlines()
    assert [line for line in shown.text.splitlines() if line not in printed] == ["...", "..."]


def test_every_exempt_command_is_still_in_the_manual() -> None:
    commands = {command for page in PAGES for block in blocks_of(page) for command in block.commands()}
    assert EXEMPT - commands == set()


@pytest.mark.parametrize("page", [*PAGES, ROOT / "web/README.md"], ids=name_of)
def test_every_link_resolves(page: Path) -> None:
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_shown() -> None:
    assert set(PAGES[1:]) - {file for file, _ in links_of(PAGES[0])} == set()
    linked = {file for page in PAGES for file, _ in links_of(page)}
    assert set((ROOT / "docs/pictures").iterdir()) - linked == set()
