"""What programs printed and did wrong, in replays, databases, streams and pages."""

import base64
import csv
import gzip
import json
import re
import textwrap
from xml.etree import ElementTree

import pytest
from arena import POLITE
from served import Served, Viewer

import holmgang as hg

CLUMSY = """
    import os
    from holmgang.agent import DrawText
    from holmgang.paintbol import Agent

    class Clumsy(Agent):
        def start(self, me):
            print("SECRET start")

        def act(self, me):
            print("SECRET", me.turn)
            me.report(f"state {me.turn // 2}")
            me.draw(DrawText(me.position, f"turn {me.turn}", "red"))
            if me.turn == 1:
                os.write(2, b"caf\\xe9 \\x1b[2J")
            if me.turn == 2:
                me.order({"do": "SECRET_dance"})
            if me.turn == 4:
                print("SECRET unfinished", end="")
                try:
                    {}["key"]
                except KeyError as error:
                    raise ValueError("out of ideas") from error
"""
RULES = ("--set=team_size=1", "--set=time_limit=10", "--set=map.size=80")


@pytest.fixture
def clumsy(arena):
    (arena.folder / "clumsy.py").write_text(textwrap.dedent(CLUMSY))
    return str(arena.folder / "clumsy.py")


def journal_of(arena, code, *flags):
    arena.play(arena.mock(code), "trick-camper", "--replay=m.hreplay", *flags)
    return hg.Replay(arena.folder / "m.hreplay").journal()


def of_kind(kind, journal):
    return [entry for entry in journal if entry["kind"] == kind]


def stream_in(page):
    return gzip.decompress(base64.b64decode(re.search(r"H4sI[\w+/=]+", page)[0])).decode()


def test_prints_refusals_and_a_crash_are_at_their_turns(arena, clumsy):
    arena.play(clumsy, "trick-camper", "--replay=m.hreplay")
    replay = hg.Replay(arena.folder / "m.hreplay")
    journal = replay.journal()
    assert [(e["time"], e["text"] if e["kind"] == "print" else e["kind"]) for e in journal] == [
        (0, "SECRET start"),
        (0, "SECRET 0"),
        (0.5, "SECRET 1"),
        (0.5, "caf? ?[2J"),
        (1, "SECRET 2"),
        (1, "refused"),
        (1.5, "SECRET 3"),
        (2, "SECRET 4"),
        (2, "SECRET unfinished"),
        (2, "crash"),
    ]
    (refused,) = of_kind("refused", journal)
    assert refused["order"] == {"do": "SECRET_dance"}
    assert "SECRET_dance" in refused["text"]
    assert re.fullmatch(r"Traceback.*KeyError.*ValueError: out of ideas", journal[-1]["traceback"], re.DOTALL)
    assert [(turn["time"], turn["seat"]) for turn in replay.thinking()] == [(n / 2, 0) for n in range(4)]
    assert all(0 < turn["seconds"] < 1 for turn in replay.thinking())
    assert not {"journal", "thinking"} & {event["type"] for event in replay.events()}

    assert arena.records("m.hreplay", "journal") == journal
    for file in ("m.csv", "m.xml"):
        assert arena.run("replay", "export", "m.hreplay", "-o", file).returncode == 0
    with open(arena.folder / "m.csv", newline="") as table:
        rows = [row for row in csv.DictReader(table) if row["type"] == "journal"]
    assert [row["text"] for row in rows] == [entry["text"] for entry in journal]
    assert json.loads(of_kind("refused", rows)[0]["order"]) == refused["order"]
    assert len(ElementTree.parse(arena.folder / "m.xml").findall("journal")) == len(journal)


def test_a_timeout_and_the_words_after_the_match_are_kept(arena):
    code = """
        for turn in turns():
            if turn["turn"] == 3: burn(0.15)
            act(turn)
        log("bye")
        raise OSError("no room")
    """
    journal = journal_of(arena, code, "--time-bank=0")
    assert (journal[0]["kind"], journal[0]["time"]) == ("timeout", 1.5)
    assert [(entry["kind"], entry["time"]) for entry in journal[-2:]] == [("print", 10), ("crash", 10)]
    assert journal[-1]["traceback"].endswith("OSError: no room")


def test_a_flood_is_counted_and_pushes_nothing_else_out(arena):
    code = """
        def ping(): pong()
        def pong(): ping()
        for turn in turns():
            log("\\n".join(["é" * 3000] + ["x" * 500] * 999))
            if turn["turn"] == 15:
                log("last words")
                ping()
            act(turn, *[{"do": "dance"}] * 100)
    """
    quiet = arena.mock("for turn in turns(): log('calm'); act(turn)", "quiet")
    arena.play(arena.mock(code), quiet, "--replay=m.hreplay")
    everything = hg.Replay(arena.folder / "m.hreplay").journal()
    assert [entry["text"] for entry in everything if entry["seat"] == 1] == ["calm"] * 16
    journal = [entry for entry in everything if entry["seat"] == 0]
    assert journal[0]["text"] == "é" * 1000 + "..."
    assert sum(len(entry["text"].encode()) for entry in of_kind("print", journal)) < 560_000

    def dropped(things):
        return sum(entry["count"] for entry in of_kind("dropped", journal) if things in entry["text"])

    assert (len(of_kind("refused", journal)), dropped("refused orders")) == (15 * 32, 15 * 68)
    assert len(of_kind("print", journal)) + dropped("printed lines") > 16 * 1000
    assert journal[-1]["kind"] == "crash"
    assert "RecursionError" in journal[-1]["traceback"].splitlines()[-1]


def test_a_deeply_nested_order_is_kept_as_text(arena):
    code = "for turn in turns(): act(turn, json.loads('[' * 61 + ']' * 61))"
    assert journal_of(arena, code)[0]["order"] == "[" * 61 + "]" * 61


def test_a_replay_of_built_in_bots_repeats(arena):
    for file in ("a.hreplay", "b.hreplay"):
        arena.play("random", "heuristic", f"--replay={file}")
    assert (arena.folder / "a.hreplay").read_bytes() == (arena.folder / "b.hreplay").read_bytes()


def test_a_tournament_keeps_what_a_replay_does(arena, clumsy):
    words = ("tournament", "paintbol", clumsy, "trick-camper", "--matches=2", "--db=r.db", *RULES)
    assert arena.run(*words).returncode in (0, 1)
    assert arena.run("results", "r.db", "--match=1", "-o", "stored.hreplay").returncode == 0
    stored = hg.Replay(arena.folder / "stored.hreplay")
    arena.play(clumsy, "trick-camper", "--replay=m.hreplay")
    played = hg.Replay(arena.folder / "m.hreplay")
    assert stored.journal() == played.journal()
    assert len(stored.thinking()) == 4
    assert stored.frames()["agent_state"].tolist() == played.frames()["agent_state"].tolist()
    drawn = [(one["time"], one["text"]) for one in arena.records("stored.hreplay", "drawing")]
    assert drawn == [(n / 2, f"turn {n}") for n in range(4)]


def test_a_database_says_which_drawings_it_dropped(arena):
    code = """
        grid = dict(draw="grid", corner={"x": 0, "z": 0}, cell_size=1, columns=64, shades=[1] * 4096)
        for turn in turns(): act(turn, drawings=[grid] * 10)
    """
    arena.run("tournament", "paintbol", arena.mock(code), "trick-camper", "--matches=2", "--db=r.db", *RULES)
    assert arena.run("results", "r.db", "--match=1", "-o", "m.hreplay").returncode == 0
    (notice,) = hg.Replay(arena.folder / "m.hreplay").journal()
    assert (notice["kind"], notice["time"], notice["count"]) == ("dropped", 7.5, 50)


def test_a_page_holds_logs_only_if_asked(arena, clumsy):
    mock = arena.mock(POLITE).replace("mock.py", str(arena.folder / "mock.py"))
    arena.play(clumsy, mock, "--replay=m.hreplay")

    def exported(*flags):
        assert arena.run("replay", "export", "m.hreplay", "-o", "m.html", *flags).returncode == 0
        return stream_in((arena.folder / "m.html").read_text(encoding="utf-8"))

    private = ("SECRET", "out of ideas", "exited with", arena.folder.name[-10:])
    with_logs, without = exported("--logs"), exported()
    assert [word for word in private if word in with_logs] == list(private)
    assert [word for word in private if word in without] == []
    assert '"kind":"crash"' in without


def test_a_person_sees_a_crash_but_no_prints(arena, clumsy):
    server = Served(arena, "serve", "--agent", clumsy)
    with server.connect(server.new_match(None, "clumsy", rules={"time_limit": 4}), "&seat=0") as socket:
        viewer = Viewer(socket)
        viewer.send(type="act", actions=[{"do": "juggle"}])
        viewer.start()
        viewer.send(type="speed", speed=32)
        end = viewer.until("end")
    page, stream = (
        server.raw(f"/api/replays/{end['replay']}{part}?token={server.token}")[1] for part in ("/page", "")
    )
    server.stop()
    assert "SECRET" not in json.dumps(viewer.seen)
    refused, crash = (entry for tick in viewer.ticks() for entry in tick.get("journal", []))
    assert (refused["seat"], refused["order"]) == (0, {"do": "juggle"})
    assert crash["traceback"].endswith("ValueError: out of ideas")
    assert "SECRET 3" in stream
    assert "SECRET" not in stream_in(page)


def test_check_gives_the_score_and_the_outcome(arena):
    words = ("check", "paintbol", arena.mock(POLITE), arena.mock(POLITE), "--seed=1", *RULES)
    checkup = json.loads(arena.run(*words, "--json").out)
    assert [checkup[key] for key in ("outcome", "score", "opponent_score")] == ["draw", 4, 4]
    words = ("check", "paintbol", arena.mock("for turn in turns(): exit(3)"), "trick-camper", *RULES)
    assert "It was a loss (forfeit), with a score of 4 to 4." in arena.run(*words).out
