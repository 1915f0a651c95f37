"""Input just past each limit is refused by name, and input just inside it is taken, all within 1 GB."""

import bisect
import io
import itertools
import json
import resource
import struct
import subprocess
import zipfile
import zlib
from collections.abc import Callable

import pytest
from conftest import PROGRAM, Holmgang

MIB = 1 << 20
MATCH = ["match", "paintbol", "random", "random", "--set=time_limit=0.5", "--set=map.size=60"]
SHORT = [*MATCH, "--seed=1"]
CONFIGURED = [*SHORT, "--config", "a.toml"]
IMPORT = ["map", "import", "--set=size=50", "--seed=1", "-o", "out.hmap"]

#: A file's content, or the length of one that holds only zeros and takes no room.
Content = bytes | str | int
Files = dict[str, Content]


def run_within_1_gb(
    holmgang: Holmgang, words: list[str], files: Files, limit: int = 10**9
) -> subprocess.CompletedProcess[str]:
    for name, content in files.items():
        with (holmgang.folder / name).open("wb") as file:
            if isinstance(content, int):
                file.truncate(content)
            else:
                file.write(content.encode() if isinstance(content, str) else content)
    return subprocess.run(
        [PROGRAM, *words],
        cwd=holmgang.folder,
        env=holmgang.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )


def count(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + count(number >> 7)


def text(content: bytes) -> bytes:
    return count(len(content)) + content


def sealed(kind: str, content: bytes = b"", claimed: int | None = None) -> bytes:
    """A stored file whose zstd frame has only raw blocks."""
    frame = b"\x28\xb5\x2f\xfd\xc0\x38" + struct.pack("<Q", len(content) if claimed is None else claimed)
    for start in range(0, len(content), 1 << 17):
        block = content[start : start + (1 << 17)]
        frame += (len(block) << 3).to_bytes(3, "little") + block
    return b"HOLMGANG" + text(kind.encode()) + count(1) + frame + b"\1\0\0"


def record(**members: object) -> object:
    return {"kind": "record", "names": list(members), "members": list(members.values())}


def stored_map(columns: int = 1, cell_size: float = 1, walls: int = 0) -> bytes:
    """Flat, and one cell deep."""
    whole, real, string = {"kind": "integer"}, {"kind": "real"}, {"kind": "text"}
    point, slab = record(x=real, y=real, z=real), record(length=real, height=real, thickness=real)
    wall = record(
        kind={"kind": "enumeration", "names": ["wall"]},
        position=point,
        bearing=real,
        pitch=real,
        trunk=record(length=real, radius=real, tip_radius=real),
        crown=record(height=real, lower_handle=real, upper_handle=real),
        slab=slab,
        colour=whole,
    )
    schema = record(
        columns=whole,
        rows=whole,
        cell_size=real,
        heights=string,
        water=string,
        biomes=string,
        objects={"kind": "list", "members": [wall]},
    )
    terrain = count(2 * columns) + count(2) + struct.pack("<f", cell_size)
    terrain += text(bytes(2 * columns + 2)) + 2 * text(bytes(columns))
    objects = count(walls) + walls * struct.pack("<x44x3fx", 1, 1, 1)
    return sealed("map", text(json.dumps(schema).encode()) + terrain + objects)


def png(width: int) -> bytes:
    """Rises from left to right. It is one pixel high."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT" + zlib.compress(bytes([0] + [1 + 200 * x // width for x in range(width)])))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND")


def grid(width: int) -> Files:
    return {
        "a.map": f"type octile\nheight 1\nwidth {width}\nmap\n{'.' * width}\n",
        "a.scen": f"0 a.map {width} 1 0 0 {width - 1} 0 {width - 1}\n",
    }


def chain(states: int) -> str:
    return ("1" + "," * (states - 1) + "\n") * states


def results(agents: int) -> str:
    return "a,b,result\n" + "".join(f"0,{agent},0.5\n" for agent in range(1, agents))


def nested(depth: int) -> str:
    return "[" * depth + "]" * depth


PATH = ["path", "a.map", "--scen", "a.scen"]
MAP_INFO = ["map", "info", "a.hmap"]
VERIFY = ["replay", "verify", "a.hreplay"]
GENERATE = ["map", "generate", "diamond-square", "--seed=1", "-o", "out.hmap"]
RATE = ["ratings", "a.csv"]
ANALYSE = ["chain", "analyse", "a.csv"]
TARGETS = ",".join(f"0.{percent}" for percent in range(20, 41))

Case = tuple[list[str], Callable[[], Files], str]
PAST: dict[str, Case] = {
    "generated side": ([*GENERATE, "--set=size=2049"], dict, "to 2048, not 2049"),
    "imported side": ([*IMPORT, "a.png", "--set=size=2049"], lambda: {"a.png": png(9)}, "to 2048, not 2049"),
    "stored side": (MAP_INFO, lambda: {"a.hmap": stored_map(cell_size=2049)}, "at most 2048 m"),
    "stored cells": (MAP_INFO, lambda: {"a.hmap": stored_map(8193, 0.1)}, "1 to 8192 cells a side"),
    "generated objects": ([*GENERATE, "--set=size=960", "--set=density=10"], dict, "the limit is 200000"),
    "stored objects": (MAP_INFO, lambda: {"a.hmap": stored_map(walls=200_001)}, "200000 items, not 200001"),
    "png side": ([*IMPORT, "a.png"], lambda: {"a.png": png(8193)}, "the limit is 8192 a side"),
    "asc side": ([*IMPORT, "a.asc"], lambda: {"a.asc": "ncols 8193\nnrows 8193\n1"}, "8192 a side"),
    "hgt side": ([*IMPORT, "a.hgt"], lambda: {"a.hgt": 2 * 8193**2}, "8192 a side"),
    "raw side": ([*IMPORT, "a.raw"], lambda: {"a.raw": 2 * 8193**2}, "8192 a side"),
    "heightmap bytes": ([*IMPORT, "a.asc"], lambda: {"a.asc": 256 * MIB + 1}, "the limit of 256 MiB"),
    "grid side": (PATH, lambda: grid(8193), "from 1 to 8192, not '8193'"),
    "players": ([*SHORT, "--set=team_size=51"], dict, "from 1 to 50, not 51"),
    "entrants": (
        ["tournament", "paintbol", "--matches=2", *(f"n{i}=random" for i in range(2001))],
        dict,
        "2000",
    ),
    "configuration bytes": (CONFIGURED, lambda: {"a.toml": "#" * (MIB + 1)}, "the limit of 1 MiB"),
    "toml nesting": (CONFIGURED, lambda: {"a.toml": f"lives = {nested(65)}"}, "nested more than 64 deep"),
    "toml marks": (CONFIGURED, lambda: {"a.toml": "a." * 4097 + "a = 1"}, "more than 4096 dots"),
    "json nesting": (
        ["match", "steal-tower", "greedy", "greedy", f"--set=tower={nested(65)}"],
        dict,
        "nested more than 64 deep",
    ),
    "chain states": (ANALYSE, lambda: {"a.csv": chain(2001)}, "2000 states at most"),
    "rated agents": (RATE, lambda: {"a.csv": results(2001)}, "2000 agents can be rated at most"),
    "chain bytes": (ANALYSE, lambda: {"a.csv": 256 * MIB + 1}, "the limit of 256 MiB"),
    "results bytes": (RATE, lambda: {"a.csv": 256 * MIB + 1}, "the limit of 256 MiB"),
    "pgn bytes": (["ratings", "a.pgn"], lambda: {"a.pgn": 256 * MIB + 1}, "the limit of 256 MiB"),
    "pgn players": (
        ["ratings", "a.pgn"],
        lambda: {"a.pgn": "".join(f'[White "x"][Black "{i}"] 1-0\n' for i in range(2000))},
        "2000 agents can be rated at most",
    ),
    "cells in a row": (RATE, lambda: {"a.csv": "a,b,result" + "," * 16_382}, "16384 cells at most"),
    "unpacked map": (MAP_INFO, lambda: {"a.hmap": sealed("map", claimed=256 * MIB + 1)}, "limit of 256 MiB"),
    "unpacked replay": (
        VERIFY,
        lambda: {"a.hreplay": sealed("replay", claimed=16384 * MIB + 1)},
        "limit of 16384 MiB",
    ),
    "replay bytes": (VERIFY, lambda: {"a.hreplay": 16384 * MIB + 1}, "not a Holmgang replay"),
    "scenario bytes": (PATH, lambda: {**grid(2), "a.scen": 64 * MIB + 1}, "the limit of 64 MiB"),
    "chain steps": ([*ANALYSE, f"--steps={10**15 + 1}"], lambda: {"a.csv": chain(2)}, f"to {10**15},"),
    "simulated steps": (
        [*ANALYSE, "--steps=1001", "--simulate=1000000"],
        lambda: {"a.csv": "0,1\n1,0\n"},
        "the limit is 1e+09 in all",
    ),
    "balance targets": (
        ["balance", "steal-tower", "markov", "casual", "--tune=idle_chance=0..1", f"--target={TARGETS}"],
        dict,
        "at most 20",
    ),
    "seed": ([*MATCH, f"--seed={2**53}"], dict, str(2**53 - 1)),
}

INSIDE: dict[str, Case] = {
    "stored side": (MAP_INFO, lambda: {"a.hmap": stored_map(8192, 0.25)}, "2048"),
    "stored objects": ([*MAP_INFO, "--json"], lambda: {"a.hmap": stored_map(walls=200_000)}, "200000"),
    "png side": ([*IMPORT, "a.png", "--set=size=2048"], lambda: {"a.png": png(8192)}, "2048"),
    "grid side": (PATH, lambda: grid(8192), "1 as long as in the file"),
    "players": ([*SHORT, "--set=team_size=50", "--set=map.size=100", "--json"], dict, '"seat": 99'),
    "configuration bytes": (CONFIGURED, lambda: {"a.toml": "#" * MIB}, "random"),
    "cells in a row": (RATE, lambda: {"a.csv": "a,b,result" + "," * 16_381 + "\nAda,Egil,1"}, "Egil"),
    "chain steps": ([*ANALYSE, f"--steps={10**15}"], lambda: {"a.csv": chain(2)}, "1.000000"),
    "seed": ([*MATCH, f"--seed={2**53 - 1}", "--json"], dict, str(2**53 - 1)),
}


@pytest.mark.parametrize("limit", PAST)
def test_input_past_a_limit_is_refused(holmgang: Holmgang, limit: str) -> None:
    words, make_files, cause = PAST[limit]
    files = make_files()
    done = run_within_1_gb(holmgang, words, files)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert cause in done.stderr
    assert {file.name for file in holmgang.folder.iterdir()} == set(files)


@pytest.mark.parametrize("limit", INSIDE)
def test_input_at_a_limit_is_taken(holmgang: Holmgang, limit: str) -> None:
    words, make_files, shown = INSIDE[limit]
    done = run_within_1_gb(holmgang, words, make_files())
    assert done.returncode == 0, done.stderr
    assert shown in done.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [("' ' * 2**20 + '{}'", "more than 1 MiB"), ("'{\"a\":' + '[' * 64", "nested more than 64 deep")],
)
def test_a_line_past_a_limit_is_the_agents_fault(holmgang: Holmgang, line: str, cause: str) -> None:
    agent = (
        f'input()\nprint(\'{{"type":"ready"}}\', flush=True)\ninput()\nprint({line}, flush=True)\ninput()\n'
    )
    words = [*SHORT, "--set=team_size=1", "--seat=0=cmd:python3 a.py", "--json"]
    done = run_within_1_gb(holmgang, words, {"a.py": agent})
    assert done.returncode == 0, done.stderr
    player = json.loads(done.stdout)["teams"][0]["players"][0]
    assert cause in player["error"] + done.stderr


def test_a_policy_past_its_limit_is_refused(holmgang: Holmgang) -> None:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as policy:
        policy.writestr("a.npy", "")
        policy.getinfo("a.npy").file_size = 256 * MIB + 1
    words = ["match", "paintbol", "a.npz", "random", "--set=team_size=1", *SHORT[4:]]
    done = run_within_1_gb(holmgang, words, {"a.npz": archive.getvalue()})
    assert done.returncode == 2
    assert "more than 256 MiB" in done.stderr


def test_many_jobs_fit(holmgang: Holmgang) -> None:
    words = ["tournament", "steal-tower", "easy", "hard", "--matches=64", "--jobs=32", "--set=time_limit=1"]
    done = run_within_1_gb(holmgang, [*words, "--seed=1", "--db=r.db"], {})
    assert done.returncode == 0, done.stderr


def test_memory_that_runs_out_anywhere_in_a_match_is_reported(holmgang: Holmgang) -> None:
    step = MIB // 4

    def run(words: list[str], steps: int) -> subprocess.CompletedProcess[str]:
        return run_within_1_gb(holmgang, words, {}, limit=steps * step)

    least = bisect.bisect_left(range(1024), True, key=lambda steps: run(["list"], steps).returncode == 0)
    words = ["match", "steal-tower", "greedy", "greedy", "--set=time_limit=1", "--seed=1"]
    attempts = (run(words, steps) for steps in range(least + 1, 1024))
    failures = list(itertools.takewhile(lambda done: done.returncode != 0, attempts))
    assert {(done.returncode, done.stderr) for done in failures} == {(1, "holmgang: out of memory\n")}


def test_output_that_cannot_be_written_fails_the_command(holmgang: Holmgang) -> None:
    holmgang.write("r.csv", "a,b,result\nx,y,1\ny,x,1\n")
    duel = ["steal-tower", "easy", "hard", "--set=time_limit=1", "--seed=1"]
    many = [[command, *duel, "--matches=2"] for command in ("tournament", "compare")]
    for words in ["list"], ["ratings", "r.csv"], ["match", *duel], *many:
        for flags in [], ["--json"]:
            with open("/dev/full", "w") as full:
                done = subprocess.run(
                    [PROGRAM, *words, *flags],
                    cwd=holmgang.folder,
                    stdout=full,
                    stderr=subprocess.PIPE,
                    check=False,
                )
            assert (done.returncode, b"cannot write" in done.stderr) == (1, True), (words, flags)
