"""Pins the public surface, which may only grow. HOLMGANG_UPDATE_PINS=1 adds what is new to the file."""

import importlib
import inspect
import json
import os
import re
import shutil
import sqlite3
import typing
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from conftest import ROOT, Holmgang
from environments import hg
from leagues import IDLER

PINS = ROOT / "tests/pinned/surface.txt"
MODULES = ["", ".agent", ".encoded", ".geometry", ".influence", ".paintbol", ".steal_tower", ".tanks"]
WITHOUT_SIGNATURES = ["Action", "Answer", "Drawing", "InputError", "Point", "Query"]
"""Unions, which may be of one class for now, and an exception."""

Lines = Iterator[tuple[str, list[str]]]


def commands(holmgang: Holmgang, *words: str) -> Lines:
    text = holmgang(*words, "--help").stdout
    sections = dict(re.findall(r"^(\w+):\n((?:  .*\n)+)", text, re.M))

    def names(section: str) -> list[str]:
        return ",".join(re.findall(r"^  (\S+)", sections.get(section, ""), re.M)).replace(",", " ").split()

    yield " ".join(["command holmgang", *words]), [*names("Positionals"), "*", *names("Options")]
    for word in names("Subcommands"):
        yield from commands(holmgang, *words, word)


def declared(title: str, entries: list[Any]) -> Lines:
    yield title, ["*", *(entry["name"] for entry in entries)]
    for entry in entries:
        if "fields" in entry:
            yield from declared(f"{title} {entry['name']}", entry["fields"])
        elif "choices" in entry:
            yield f"{title} {entry['name']}", entry["choices"]


def catalogue(holmgang: Holmgang) -> Lines:
    listed = holmgang.json("list")
    yield "benchmarks", ["*", *(case["name"] for case in listed["benchmarks"])]
    yield "tasks", ["*", *(task["name"] for task in listed["tasks"])]
    for name in (generator["name"] for generator in listed["generators"]):
        yield from declared(f"generator {name}", holmgang.json("describe", name)["parameters"])

    def offered(setting: str) -> list[str]:
        words = holmgang("__complete", "map", "import", "a.raw", "--set", setting).stdout.split()
        return [word.removeprefix(setting).rstrip("=") for word in words if "=" in word]

    yield "import parameters", ["*", *offered("")]
    for name in ("encoding", "type", "byte_order"):
        yield f"import parameter {name}", ["*", *offered(f"{name}=")]
    for name in (game["name"] for game in listed["games"]):
        game = holmgang.json("describe", name)
        for part in ("agents", "rules", "seat_options", "events", "stats"):
            yield from declared(f"game {name} {part}", game.get(part, []))
        for agent in (f"{name}/{agent['name']}" for agent in game["agents"]):
            yield from declared(f"agent {agent}", holmgang.json("describe", agent)["parameters"])
        yield from declared(f"game {name} encoder", holmgang.json("describe", name, "--encoding")["options"])
        for title, schema in holmgang.json("describe", name, "--schema")["$defs"].items():
            keys = [
                f"{k}={v['const']}" if "const" in v else k for k, v in schema.get("properties", {}).items()
            ]
            if title != "Rules" and (words := keys or schema.get("enum")):
                yield f"protocol {name} {title}", ["*", *words]


def keys_in(value: Any, prefix: str = "") -> Iterator[str]:
    """Without what the games and the user's files name."""
    own = ("stats", "rules", "parameters", "map_parameters", "absorption", "endings", "values")
    of_task = ("encoder", "map", "teams", "training")
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item, prefix)
    elif isinstance(value, dict):
        for key, member in value.items():
            yield prefix + key
            if key not in own and not (key in of_task and "test_maps" in value):
                yield from keys_in(member, f"{prefix}{key}.")


def outputs(holmgang: Holmgang) -> Lines:
    short = "--map=m.hmap --set=time_limit=2 --seed=1"
    chain = ROOT / "examples/published_chain.csv"
    holmgang.write("g.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
    holmgang.write("g.scen", "0 g.map 2 1 0 0 1 0 1\n")
    holmgang.write("h.asc", "ncols 2\nnrows 2\n1 2\n3 4\n")
    shutil.copytree(ROOT / "tests/pinned/samples/v1-league", holmgang.folder / "old")
    holmgang.write("class.csv", "name\nAda\n")
    holmgang.write("code/Ada.py", IDLER)
    runs = {
        "map generate": "field --seed=1 -o m.hmap",
        "map import": "h.asc --set=size=50 --set=height=2 -o h.hmap",
        "map info": "m.hmap",
        "path": "g.map --scen=g.scen",
        "match": f"steal-tower markov markov {short} --replay=m.hreplay",
        "replay verify": "m.hreplay",
        "check": f"tanks idle {short}",
        "tournament": f"tanks idle ace {short} --matches=2 --db=r.db",
        "results": "r.db",
        "ratings": "r.db",
        "report": "r.db",
        "compare": f"tanks ace idle {short} --set=mode=duel --matches=2",
        "balance": f"tanks ace idle {short} --tune=aim_error=0..1 --target=0.5 --tolerance=0.25",
        "train": f"tanks learner {short} --matches=1 --test-matches=2 -o t.htable",
        "chain analyse": f"{chain} --simulate=10 --seed=1",
        "chain fit": "m.hreplay --agent=markov --every=0.2",
        "chain tune": f"{chain} --from=GoTo --to=Lose --absorb=Win --target=0.4",
        "conform": "tanks seeds --turns=1",
        "bench": f"tanks {short} --matches=1",
        "replay export": "m.hreplay -o m.csv",
        "map export": "m.hmap -o m.png",
        "league new": "class steal-tower --roster=class.csv",
        "league roster": "class class.csv",
        "league link": "class Ada",
        "league import": "class code",
        "league export": "class -o exported",
        "league grades": "old",
        "league appeal": "old Ada",
        "league feedback": "class -o feedback",
        "new": "tanks python bot",
        "list": "",
        "describe paintbol": "",
        "describe paintbol --encoding": "",
        "describe paintbol/heuristic": "",
        "describe island": "",
        "describe paintbol --task duel-v1": "",
    }
    for command, arguments in runs.items():
        done = holmgang(*command.split(), *arguments.split(), "--json", status=None)
        assert done.stdout, done.stderr
        document = json.loads(done.stdout)
        yield f"json {command}", ["*", *dict.fromkeys(keys_in(document))]
    with closing(sqlite3.connect(holmgang.folder / "r.db")) as database:
        for table in ("results", "matches", "agents", "teams", "logs", "heat_maps", "tournament"):
            yield (
                f"table {table}",
                ["*", *(row[1] for row in database.execute(f"PRAGMA table_info({table})"))],
            )


def identities(holmgang: Holmgang) -> Lines:
    """A tournament resumes by these. A new field leaves them alone if it is declared as `added`."""
    for game in (game["name"] for game in holmgang.json("list")["games"]):
        agents = [agent["name"] for agent in holmgang.json("describe", game)["agents"]]
        terms = ["--format=gauntlet", "--matches=2", "--map=field", "--set=time_limit=0.1", "--seed=1"]
        file = holmgang.json("tournament", game, *agents, *terms)["database"]
        with closing(sqlite3.connect(holmgang.folder / file)) as database:
            rows = database.execute("SELECT name || '=' || fingerprint FROM agents ORDER BY name")
            yield f"identities {game}", [file, "*", *(row[0] for row in rows)]


def parameters_of(function: Any) -> list[str]:
    words = []
    for name, parameter in inspect.signature(function).parameters.items():
        by_name = parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
        if by_name and "*" not in words:
            words.append("*")
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}".replace(" ", "")
        words.append(("**" if parameter.kind == parameter.VAR_KEYWORD else "") + name + default)
    return [word for word in words if word not in ("self", "cls")]


def members(title: str, owner: type) -> Lines:
    """Those that Holmgang defines. What it inherits from other libraries is theirs."""
    own = [base for base in owner.__mro__ if base.__module__.startswith("holmgang")]
    names = sorted({name for base in own for name in vars(base) if not name.startswith("_")})
    methods = [name for name in names if inspect.isfunction(getattr(owner, name))]
    if data := [name for name in names if name not in methods]:
        yield f"{title} has", ["*", *data]
    for name in methods:
        yield f"{title}.{name}()", parameters_of(getattr(owner, name))


def python() -> Lines:
    seen: set[int] = set()
    for module in (importlib.import_module(f"holmgang{name}") for name in MODULES):
        yield f"python {module.__name__}", ["*", *module.__all__]
        for name in module.__all__:
            title, value = f"python {module.__name__}.{name}", getattr(module, name)
            if id(value) in seen or typing.get_origin(value) or name in WITHOUT_SIGNATURES:
                continue
            seen.add(id(value))
            if name not in ("Agent", "Player", "Verdict"):  # The SDK makes these.
                yield f"{title}()", parameters_of(value)
            if inspect.isclass(value) and not hasattr(value, "__dataclass_fields__"):
                yield from members(title, value)

    from holmgang._learning import batch, multi_agent, single_agent, vector

    options = parameters_of(batch.Batch.__init__)
    yield "python environment options", options[options.index("*") :]
    for environment in (multi_agent.ParallelEnv, single_agent.Env, vector.VectorEnv):
        yield from members(f"python {hg.__name__} {environment.__name__}", environment)


def headers() -> Lines:
    """With the types that each declares, and its functions outside classes."""
    for file in sorted([*ROOT.glob("include/**/*.hpp"), *ROOT.glob("games/*/include/**/*.hpp")]):
        if file.parent.name == "detail":
            continue
        text = re.sub(r"namespace detail \{.*?// namespace detail", "", file.read_text(), flags=re.S)
        types = re.findall(r"^(?:struct|class|enum class|using|concept) (\w+) [{:=]", text, re.M)
        functions = re.findall(r"^\w[^(=\n]* (\w+)\(", text, re.M)
        yield f"header {str(file).rpartition('/include/')[2]}", ["*", *dict.fromkeys(types + functions)]


def is_kept(pinned: list[str], present: list[str]) -> bool:
    """Words before a * go by their place, so new ones must follow them. Those after it go by their names."""
    places = pinned.index("*") if "*" in pinned else len(pinned)
    return present[:places] == pinned[:places] and set(pinned) <= set(present)


def test_a_word_that_is_removed_or_displaced_is_a_break() -> None:
    assert is_kept(["game", "*", "seed"], ["game", "teams=None", "*", "map", "seed"])
    assert not is_kept(["game", "*", "seed"], ["teams", "game", "*", "seed"])
    assert not is_kept(["game", "*", "seed"], ["game", "*", "map"])


def test_the_public_surface_only_grows(holmgang: Holmgang) -> None:
    parts = (
        commands(holmgang),
        catalogue(holmgang),
        outputs(holmgang),
        identities(holmgang),
        python(),
        headers(),
    )
    present = {title: words for part in parts for title, words in part}
    lines = (line.partition(":") for line in PINS.read_text().splitlines())
    pinned = {title: words.split() for title, _, words in lines}

    broken = [title for title in pinned if title not in present or not is_kept(pinned[title], present[title])]
    assert {title: present.get(title) for title in broken} == {title: pinned[title] for title in broken}

    text = "".join(" ".join([f"{title}:", *words]) + "\n" for title, words in present.items())
    if os.environ.get("HOLMGANG_UPDATE_PINS"):
        PINS.write_text(text)
    assert text == PINS.read_text(), "the surface has grown; run this test with HOLMGANG_UPDATE_PINS=1"
