"""The generated data classes, and the names that the SDK makes public."""

import json
import re
import shlex
import sys

import pytest
from building import BUILD, run
from conftest import PROGRAM, ROOT, Holmgang
from sdk_support import play, write_bot

GAMES = [folder.parent.name.replace("-", "_") for folder in sorted(ROOT.glob("games/*/CMakeLists.txt"))]


def test_the_generated_files_are_current(holmgang: Holmgang) -> None:
    holmgang("common-types", ROOT, "--check")
    for game in (module.replace("_", "-") for module in GAMES):
        holmgang("types", game, ROOT / "games" / game, "--check")


def test_stale_files_are_named_and_mended_and_those_written_by_hand_are_kept(holmgang: Holmgang) -> None:
    module = "a b/python/holmgang/tanks"
    holmgang.write("a b/web/index.ts", "")
    assert holmgang("types", "tanks", "a b", "--check", status=1).stdout.splitlines() == [
        f"Out of date: {module}/__init__.py",
        f"Out of date: {module}/_types.py",
        "Out of date: a b/web/types.ts",
        f"Run: {shlex.quote(str(PROGRAM))} types tanks 'a b'",
    ]
    assert holmgang("types", "tanks", "a b").stdout.count("Wrote") == 3

    holmgang.write(f"{module}/_player.py", "from . import _types\nclass Player(_types.Player): ...")
    assert holmgang("types", "tanks", "a b").stdout == f"Wrote {module}/__init__.py\n"
    own = holmgang.write(f"{module}/__init__.py", "mine")
    assert holmgang("types", "tanks", "a b").stdout == ""
    view = holmgang.write("a b/web/types.ts", "mine")
    assert "types.ts was written by hand" in holmgang("types", "tanks", "a b", status=2).stderr
    assert own.read_text() == view.read_text() == "mine"
    assert "there is no folder 'typo'" in holmgang("types", "tanks", "typo", status=2).stderr


def test_awkward_classes_from_another_site_are_read_and_written(tmp_path) -> None:
    """tests/pinned/types_test.cpp declares them."""
    (tmp_path / "holmgang").symlink_to(ROOT / "tests/pinned/types")
    player = {"type": "player", "from": 1, "list": 2, "2nd-speed": 3, "from_": 4, "field": [1.5]}
    seen = {
        "things": [None, {"nested": {"type": "one"}}, {"nested": player}],
        "paths": [[{"x": 1, "y": 2, "z": 3}]],
        "untagged": "a",
        "gained": False,
        "self": {"Vec3": "b"},
    }
    script = f"""
from holmgang.pass_ import *
from holmgang._sdk.values import encode, reader
seen = reader(Observation)({seen})
assert seen.things[2].nested.x2nd_speed == 3 and seen.paths[0][0].length == 14**0.5
print(encode([seen, Go(must=7, via=[(8, 0, 9)])]).decode())"""
    done = run(sys.executable, "-B", "-c", script, PYTHONPATH=f"{BUILD}/python:{tmp_path}")
    defaults = {"to": {"x": 1, "y": 2, "z": 3}, "mood": 'a "b" \\', "extra": {"a": [True, None]}}
    go = {"do": "go", "must": 7, "via": [{"x": 8, "z": 9}], "like": {"nested": player}, **defaults}
    assert json.loads(done.stdout) == [seen, go]


def test_records_are_frozen_dataclasses_whatever_is_asked_of_them_first() -> None:
    checks = [
        "assert made == read and made != Noise(1, 'walk') and made != (1.0, 'run')",
        "assert len({made, read}) == 1",
        """assert repr(read) == "Noise(direction=1.0, action='run')" """,
        "assert dataclasses.is_dataclass(Noise) and dataclasses.astuple(read) == (1, 'run')",
        "assert dataclasses.replace(read, direction=2).direction == 2",
        "assert pickle.loads(pickle.dumps(read)) == copy.deepcopy(read) == made",
        "assert list(inspect.signature(Noise).parameters) == ['direction', 'action']",
        "assert typing.get_type_hints(Noise) == {'direction': float, 'action': str}",
        "match read:\n case Noise(1, 'run'): pass\n case _: raise AssertionError",
        "with raises(dataclasses.FrozenInstanceError): read.direction = 2",
        "with raises(dataclasses.FrozenInstanceError): del read.direction",
        "with raises(TypeError, match='missing 1 required'): Noise(1)",
        "with raises(TypeError, match='multiple values'): Noise(1, 'run', direction=1)",
        "with raises(TypeError, match='unexpected keyword'): Noise(1, acton='run')",
        "with raises(TypeError, match='positional arguments'): Noise(1, 'run', 2)",
        "assert vars(MoveTo(1, z=2)) == {'x': 1, 'z': 2, 'mode': 'walk'}",
        "a, b = (Observation(*range(7)) for _ in 'ab'); assert a.sites == [] and a.sites is not b.sites",
        "class Mine(Noise): pass\nassert repr(Mine(1, 'run')).startswith('Mine(direction=1')",
        "@dataclasses.dataclass(frozen=True)\nclass Mine(Noise): age: int\nassert Mine(1, 'run', 2).age == 2",
        "class Mine(Noise): pass\nmine = Mine(1, 'run'); mine.a = 1; repr(mine); mine.b = 2; del mine.a",
        "assert Team == typing.Literal['blue', 'red'] and 'red' in typing.get_args(Ink)",
    ]
    script = f"""
import copy, dataclasses, inspect, pickle, sys, typing
from pytest import raises
for check in {checks}:
    for name in [name for name in sys.modules if name.startswith("holmgang.paintbol")]: del sys.modules[name]
    from holmgang.agent import Ink
    from holmgang.paintbol import *
    from holmgang._sdk.values import reader
    made, read = Noise(1, action="run"), reader(Noise)({{"direction": 1, "action": "run"}})
    assert "__dataclass_fields__" not in vars(Noise)
    exec(check)"""
    run(sys.executable, "-B", "-c", script, PYTHONPATH=f"{BUILD}/python", HOLMGANG_AGENT_SDK="")


def test_an_agent_gets_the_programs_classes_and_no_gymnasium_whatever_is_installed(
    holmgang: Holmgang,
) -> None:
    holmgang.write("site/holmgang/paintbol/__init__.py", "raise ImportError('stale')")
    for part in ("__init__.py", "_host.py", "_learning"):
        (holmgang.folder / "site/holmgang" / part).symlink_to(ROOT / "python/holmgang" / part)
    holmgang.environment["PYTHONPATH"] = str(holmgang.folder / "site")
    write_bot(holmgang, "def act(self, me): import sys; print('gymnasium' in sys.modules)")
    assert set(play(holmgang).lines) == {"False"}

    holmgang.environment["PYTHONPATH"] = str(BUILD / "python")
    own_python = f"cmd:{sys.executable} -c 'import bot; bot.serve(bot.Bot)'"
    assert set(play(holmgang, agent=own_python).lines) == {"False"}


@pytest.mark.parametrize("game", GAMES)
def test_the_player_has_the_words_of_cpp_and_the_reference_has_them_all(
    holmgang: Holmgang, game: str
) -> None:
    write_bot(holmgang, "def start(self, me): print(*dir(me))\ndef act(self, me): pass", game)
    played = play(holmgang, "--set", "time_limit=1", game=game.replace("_", "-"))
    words = {word for word in played.lines[0].split() if not word.startswith("_")}

    header = (
        (ROOT / "games" / game.replace("_", "-") / "include/holmgang" / game / "player.hpp")
        .read_text()
        .partition("class Player")[2]
    )
    methods = set(re.findall(r"^  \w[^(=]* (\w+)\(", header, re.MULTILINE))
    assert "move_to" in methods
    assert methods - words == set()
    reference = (ROOT / "docs/agents.md").read_text()
    assert {word for word in words if not re.search(rf"`{word}[`(]", reference)} == set()


def test_readers_ignore_keys_that_they_do_not_know(holmgang: Holmgang) -> None:
    holmgang.write(
        "newer_engine.py",
        """
        import json, sys
        for line in sys.stdin:
            grown = lambda data: {"novelty": 1, **data} if data else data
            print(json.dumps(json.loads(line, object_hook=grown)), flush=True)
        """,
    )
    write_bot(
        holmgang,
        """
        def act(self, me): me.path_to((1, 1)), me.full_observation, me.can(Stop())
        def finish(self, me): print(me.result.turns)
        """,
    )
    agent = "cmd:python newer_engine.py | python -c 'import bot; bot.serve(bot.Bot)'"
    assert play(holmgang, "--set", "field_of_view=360", agent=agent).lines == ["4"]
