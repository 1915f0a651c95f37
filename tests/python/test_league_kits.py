"""From what students hand in to an agent, and from its errors back to their lines."""

import re
import zipfile

import pytest
from conftest import ROOT, Holmgang
from handed_in import Upload, error_of, feedback, hand_in, line_of, python_bot, starter
from sdk_support import needs_java, needs_node

BOOM = "raise SystemExit('the wrong file')\n"
PDF = b"%PDF-1.7\n\xff\x00"


def check_class(
    holmgang: Holmgang,
    working: dict[str, Upload],
    broken: dict[str, tuple[Upload, str, tuple[str, int] | None]],
    **settings: object,
) -> None:
    """Each broken upload comes with words of its error, and the line that it blames."""
    hand_in(holmgang, {**working, **{name: case[0] for name, case in broken.items()}}, **settings)
    pages = feedback(holmgang, "--no-replays")
    assert {name: error_of(pages[name]) for name in working if pages[name]["status"] != "ok"} == {}
    for name, (_, words, line) in broken.items():
        error = error_of(pages[name])
        assert words in error, name
        assert line_of(pages[name]) == line, error
        assert "exited with status" not in pages[name]["uploads"][0]["error"]["message"], error
        assert not re.search(r"(?<![\w./])/(agent|tmp|usr|root|home|work)\b", error), error


def test_python_as_students_hand_it_in(holmgang: Holmgang) -> None:
    good = python_bot()
    working: dict[str, Upload] = {
        "any name": {"Ada's final (2).py": good},
        "copies": {"bot.py": good, "bot - Copy.py": good},
        "notepad": {"bot.py": ("# blåbær\r\n" + good).encode("utf-16")},
        "starter": {**starter(holmgang, "python"), "other.py": good + BOOM},
        "project": {
            "report.pdf": PDF,
            "code/smart.py": "from base import Bot\nclass Smart(Bot):\n    plan = open('plan.txt').read()\n",
            "code/base.py": good,
            "code/plan.txt": "",
            "code/plots.py": BOOM,
            "code/test_smart.py": good + BOOM,
        },
        "settled": {
            "a.py": good + BOOM,
            "b.py": good,
            "agent.toml": 'command = "python3 b.py"\nbuild = "false"',
        },
    }
    helper = {"bot.py": python_bot("agent.plan()", "import agent"), "agent.py": "def plan():\n    1 / 0\n"}
    broken = {
        "two": (
            {"a.py": good, "b.py": good + "# later"},
            'agent.toml that names the right one, as in: command = "a.py"',
            None,
        ),
        "versions": (
            {"bot.py": good, "bot (1).py": good + "# later"},
            "any of bot (1).py, bot.py could be",
            None,
        ),
        "preset": ({"mine.toml": 'agent = "heuristic"'}, "a built-in bot cannot play for you", None),
        "command": ({"agent.toml": 'command = "holmgang agent paintbol basic"'}, "there is no agent", None),
        "report": ({"report.pdf": PDF}, "there is no agent in report.pdf", None),
        "notebook": ({"work.ipynb": "{}"}, "save the agent's code as bot.py", None),
        "syntax": ({"my bot.py": python_bot("if me")}, "SyntaxError", ("my bot.py", 5)),
        "helper": (helper, "ZeroDivisionError", ("agent.py", 2)),
        "library": ({"random.py": python_bot("me.random.choice([])")}, "IndexError", ("random.py", 5)),
        "package": (
            {"bot.py": python_bot(head="import gizmo"), "requirements.txt": "gizmo"},
            "own requirements.txt is not installed",
            ("bot.py", 2),
        ),
    }
    check_class(holmgang, working, broken)


@pytest.mark.slow
def test_a_trained_policy_and_an_endless_loop(holmgang: Holmgang) -> None:
    policy = (ROOT / "examples/learning/paintbol.npz").read_bytes()
    working: dict[str, Upload] = {"policy": {"run 7.npz": policy, "train.py": BOOM}}
    broken = {
        "checkpoints": ({"1.npz": policy, "2.npz": policy + b"\0"}, "any of 1.npz, 2.npz could be", None),
        "loop": ({"bot.py": python_bot("while True: pass")}, "time", ("bot.py", 5)),
    }
    check_class(holmgang, working, broken, seconds=20)


@pytest.mark.slow
@needs_node
def test_javascript(holmgang: Holmgang) -> None:
    code = starter(holmgang, "js")["bot.js"]
    working: dict[str, Upload] = {
        "helpers": {"main.js": 'require("./speaker.js");', "speaker.js": code, "main.test.js": "throw 1;"}
    }
    throws = {"mine.mjs": 'import { plan } from "./lib/a b.mjs";\nplan();\n' + code}
    broken = {
        "syntax": ({"mine.js": "\nlet let;\n" + code}, "SyntaxError", ("mine.js", 2)),
        "helper": (
            {**throws, "lib/a b.mjs": "export function plan() {\n  null.x;\n}"},
            "TypeError",
            ("lib/a b.mjs", 2),
        ),
        "package": ({"bot.js": 'require("gizmo");\n' + code}, "No package is installed", ("bot.js", 1)),
    }
    check_class(holmgang, working, broken)


@pytest.mark.slow
@needs_java
def test_java(holmgang: Holmgang) -> None:
    files = starter(holmgang, "java")
    code = files["Bot.java"]
    act = next(i for i, line in enumerate(code.splitlines(), 1) if 'observation.get("me")' in line)
    project: Upload = {
        "pom.xml": "",
        "src/main/java/edu/Smart.java": "package edu; "
        + code.replace("Bot", "Smart").replace("0.4", "Plan.X"),
        "src/main/java/edu/Plan.java": "package edu; "
        "class Plan { static int X; public static void main(String[] a) {} }",
        "src/test/java/edu/Checks.java": "import org.junit.Test;",
    }
    working: dict[str, Upload] = {
        "starter": {**files},
        "renamed": {"Bot (1).java": ("// blåbær\n" + code).encode("cp1252")},
        "maven": project,
    }
    broken = {
        "syntax": ({"Bot.java": code.replace('get("me");', 'get("me")')}, "';' expected", ("Bot.java", act)),
        "throws": ({"Bot.java": code.replace('"me"', '"mee"')}, "there is no 'mee'", ("Bot.java", act)),
        "twice": ({"Bot.java": code, "Bot-1.java": code}, "both have the class Bot", None),
    }
    check_class(holmgang, working, broken)


@pytest.mark.slow
def test_cpp(holmgang: Holmgang) -> None:
    code = starter(holmgang, "cpp")["bot.cpp"]
    project: Upload = {
        "src/my bot.cpp": '#include "plan.hpp"\nint planned = plan();\n' + code,
        "include/plan.hpp": "int plan();",
        "src/plan.cpp": "int plan() { return 1; }",
        "src/try.cpp": "int main() {}",
        "out/CMakeCache.txt": "",
        "out/CMakeFiles/id.cpp": "#error",
    }
    sorts = "#include <algorithm>\nstruct A {} a[2];\nvoid f() { std::sort(a, a + 2); }\n"
    broken = {
        "syntax": ({"bot.cpp": "\nint x = y;\n" + code}, "was not declared", ("bot.cpp", 2)),
        "template": ({"bot.cpp": sorts + "int main() {}"}, "operator<", ("bot.cpp", 3)),
        "built-in": ({"bot.cpp": code.replace('"mine"', '"heuristic"')}, "is a built-in bot", None),
        "no main": ({"bot.cpp": "struct Bot {};"}, "bot.cpp has no main function", None),
    }
    check_class(holmgang, {"project": project}, broken)


def write_wheel(holmgang: Holmgang, version: int) -> str:
    name = f"gizmo-{version}.0"
    with zipfile.ZipFile(holmgang.folder / f"class/{name}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("gizmo.py", f"VERSION = {version}")
        wheel.writestr(
            f"{name}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: gizmo\nVersion: {version}.0\n"
        )
        wheel.writestr(
            f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{name}.dist-info/RECORD", "")
    return f"--no-index\n./{name}-py3-none-any.whl\n"


@pytest.mark.slow
def test_everyone_gets_the_teachers_packages(holmgang: Holmgang) -> None:
    uploads: dict[str, Upload] = {
        "early": {"bot.py": python_bot("assert gizmo.VERSION == 2", "import gizmo")},
        "greedy": {"bot.py": python_bot(head="import numpy")},
    }
    hand_in(holmgang, uploads)
    holmgang.write("class/requirements.txt", "--no-index\ngizmo=1\n")
    assert "requirements.txt: pip cannot install it" in holmgang("league", "run", "class", status=2).stderr

    holmgang.write("class/requirements.txt", write_wheel(holmgang, 1))
    pages = feedback(holmgang)
    assert "AssertionError" in error_of(pages["early"])
    assert "holmgang, gizmo 1.0, and the files" in error_of(pages["greedy"])

    holmgang.write("class/requirements.txt", write_wheel(holmgang, 2))
    assert feedback(holmgang)["early"]["status"] == "ok"
