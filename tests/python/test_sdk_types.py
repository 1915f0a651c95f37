"""The generated data classes, and the names that the SDK makes public."""

import re
import runpy

import pytest
from conftest import PROGRAM, ROOT, Holmgang
from sdk_support import play, write_bot

GAMES = ["paintbol", "steal_tower", "tanks"]


def test_the_generated_files_are_current() -> None:
    files = runpy.run_path(str(ROOT / "tools/generate_python_types.py"))["generate"](str(PROGRAM))
    assert len(files) == 1 + 2 * len(GAMES)
    for path, text in files.items():
        assert path.read_text() == text, f"run tools/generate_python_types.py {PROGRAM}"


@pytest.mark.parametrize("game", GAMES)
def test_every_generated_name_is_exported(game: str) -> None:
    folder = ROOT / "games" / game.replace("_", "-") / "python/holmgang" / game
    code = (folder / "_orders.py").read_text() + (folder / "_senses.py").read_text()
    names = re.findall(r"^(?:class )?([A-Z]\w+)(?::| = )", code, re.MULTILINE)
    assert "Observation" in names
    assert [name for name in names if f'"{name}"' not in (folder / "__init__.py").read_text()] == []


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
