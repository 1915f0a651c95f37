"""`holmgang league feedback`."""

import base64
import csv
import gzip
import re

import pytest
from conftest import Holmgang
from handed_in import Upload, feedback, hand_in, python_bot

HOSTILE = "=1+1 </script><b>../x"
SHOOTS = """print("SECRET-LOG")
        me.report("SECRET-STATE")
        if enemy := me.nearest_enemy:
            me.aim(enemy)
            me.shoot()
        else:
            me.look(me.facing + 60)"""


def stream_in(page: str) -> str:
    found = re.search(r">\s*(H4sI[\w+/=\s]+)<", page)
    assert found
    return gzip.decompress(base64.b64decode(found[1])).decode()


def test_everyone_has_a_page_with_their_own_matter_alone(holmgang: Holmgang) -> None:
    uploads: dict[str, Upload] = {
        "Zoë O'Brien": {"bot.py": python_bot("print('OWN-LOG')")},
        "Zoe OBrien": {"bot.py": python_bot("1 / 0")},
        "王芳": {},
        HOSTILE: {},
    }
    hand_in(holmgang, uploads, staff="heuristic", seconds=30, matches=4)
    pages = feedback(holmgang)
    grades = {row["name"]: row for row in holmgang.json("league", "grades", "class")["students"]}
    assert {name: (page["status"], page["mark"]["total"]) for name, page in pages.items()} == {
        name: (row["status"], row["mark"]) for name, row in grades.items()
    }
    loser = pages["Zoë O'Brien"]
    assert loser["card"]["opponents"][0]["matches"] == loser["mark"]["staff"][0]["matches"] == 4
    assert "heuristic" in loser["findings"][0]["text"]
    assert "OWN-LOG" in stream_in(loser["replay_page"])
    assert pages["Zoe OBrien"]["uploads"][0]["error"]["excerpt"]["lines"][2].strip() == "1 / 0"

    with (holmgang.folder / "out/index.csv").open(encoding="utf-8-sig", newline="") as file:
        index = list(csv.DictReader(file))
    assert [row["file"] for row in index] == [
        "001-zoe-obrien.html",
        "002-zoe-obrien.html",
        "003.html",
        "004-11-scriptbx.html",
    ]
    assert index[3]["name"] == "'" + HOSTILE
    assert index[0]["path"] == str(holmgang.folder / "out/001-zoe-obrien.html")
    assert "</script><b>" not in (holmgang.folder / "out" / index[3]["file"]).read_text()
    assert str(holmgang.folder) not in (holmgang.folder / "out" / index[0]["file"]).read_text()

    holmgang("league", "feedback", "class", "-o", "out", "--no-replays")
    holmgang.write("out/index.csv", "the teacher's own\n")
    holmgang("league", "feedback", "class", "-o", "out", status=2)
    assert (holmgang.folder / "out/index.csv").read_text() == "the teacher's own\n"


@pytest.mark.slow
def test_a_loss_to_a_classmate_shows_nothing_of_theirs(holmgang: Holmgang) -> None:
    uploads: dict[str, Upload] = {
        "Ada Meek": {"bot.py": python_bot("print('OWN-LOG')")},
        "Bob SECRET": {"SECRET.py": python_bot(SHOOTS)},
    }
    holmgang.write("still.py", python_bot())
    hand_in(holmgang, uploads, staff=holmgang.folder / "still.py", seconds=30, peers=4)
    pages = feedback(holmgang)
    meek = pages["Ada Meek"]
    assert meek["loss"]["opponent"] == pages["Bob SECRET"]["public_name"]
    stream = stream_in(meek["replay_page"])
    assert "OWN-LOG" in stream
    assert "SECRET" not in stream + str({**meek, "replay_page": ""})


@pytest.mark.slow
def test_a_crash_after_the_trial_has_its_line(holmgang: Holmgang) -> None:
    holmgang.write("still.py", python_bot())
    late: Upload = {"bot.py": python_bot("assert me.time < 62")}
    hand_in(holmgang, {"Ada": late}, staff=holmgang.folder / "still.py", seconds=70)
    [crash, *_] = feedback(holmgang)["Ada"]["findings"]
    assert crash["text"] == "It crashed in 2 of 2 matches."
    assert (crash["error"]["excerpt"]["file"], crash["error"]["excerpt"]["line"]) == ("bot.py", 5)
