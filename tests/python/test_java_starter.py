"""What `holmgang new` writes in Java."""

import json
import os
import shutil

import pytest
from building import faults_in
from conftest import ROOT, Holmgang
from sdk_support import DUEL, NO_FAULTS, needs_java, play


def java_bot(holmgang: Holmgang, members: str) -> None:
    """`members` start on line 2."""
    shutil.copytree(ROOT / "starters/any/java", holmgang.folder / "bot")
    main = "public static void main(String[] arguments) throws Exception { new Bot().serve(); }"
    holmgang.write("bot/Bot.java", f"public class Bot extends Agent {{\n{members}\n{main}\n}}\n")


def test_a_machine_without_a_jdk_stops_the_run_and_blames_no_agent(holmgang: Holmgang) -> None:
    holmgang("new", "tanks", "java", "mine")
    holmgang.environment["PATH"] = str(holmgang.folder / "nothing")
    words = ["./mine", "idle", "beginner", "--no-sandbox", "--skip-broken", "--matches=2", "--db=t.db"]
    assert "apt-get install default-jdk-headless" in holmgang("tournament", "tanks", *words, status=2).stderr


@pytest.mark.slow
@needs_java
@pytest.mark.parametrize(
    ("game", "opponent", "rules"),
    [
        ("tanks", "idle", ["mode=duel"]),
        ("steal-tower", "markov:idle_chance=1", ["time_limit=60"]),
        *[("paintbol", "random", [f"mode={mode}", "time_limit=120"]) for mode in ("flag", "zones", "orders")],
        ("paintbol", "random", []),
    ],
)
def test_each_games_starter_wins_in_the_sandbox(holmgang: Holmgang, game, opponent, rules) -> None:
    holmgang("new", game, "java", "mine")
    flags = [f"--set={rule}" for rule in rules]
    result = holmgang.json("match", game, "./mine", opponent, *flags, "--sandbox", "--seed=1")
    assert (result["winner"], faults_in(result)) == (0, [])


@pytest.mark.slow
@needs_java
def test_the_starter_for_any_game_plays_and_logs(holmgang: Holmgang) -> None:
    shutil.copytree(ROOT / "starters/any/java", holmgang.folder / "bot")
    played = play(holmgang, agent="./bot")
    assert '"position"' in played.lines[0]
    assert played.records("frame")[-1]["agent_states"][0] == "idle"


@pytest.mark.slow
@needs_java
def test_parameters_queries_and_json(holmgang: Holmgang) -> None:
    text = r'{"a":[1,-2.5,1.0E-7,true,null,{},[]],"é":"\"\\\u000a\u0001ñ","seed":9007199254740991}'
    holmgang.write("sample.json", text.replace(",", " , ").replace("u000a", "n").replace("ñ", "\\u00f1"))
    java_bot(
        holmgang,
        """
        @Parameter String tag = "a"; @Parameter int count; @Parameter double rate; @Parameter boolean brave;
        protected void start() throws Exception {
            System.out.println(tag + " " + count + " " + rate + " " + brave);
            System.out.println(Json.parse(java.nio.file.Files.readString(java.nio.file.Path.of("../sample.json"))));
        }
        protected void act(Json observation) {
            if (turn() == 0) System.out.println(can("stop") + " " + can("shoot"));
            draw("point", "at", observation.get("me").get("position"));
        }
        protected void finish(Json result) { System.out.println(result.getString("end")); }
        """,
    )
    played = play(holmgang, agent="./bot:tag=1.10,count=3,rate=2,brave=true")
    assert played.lines == ["1.10 3 2.0 true", text, "true false", "time_limit"]
    for wrong, error in (("count=1.5", "must be of type int"), ("tga=1", "no parameter 'tga'")):
        assert error in holmgang("match", "paintbol", f"./bot:{wrong}", "random", *DUEL, status=2).stderr


@pytest.mark.slow
@needs_java
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('observation.get("mee");', "there is no 'mee' among [time, me"),
        ("act(observation);", "StackOverflowError"),
        ("for (long n = 1; n > 0; ) n |= 1;", "it was stopped here"),
    ],
)
def test_a_fault_has_its_trace_in_the_journal(holmgang: Holmgang, body: str, words: str) -> None:
    java_bot(holmgang, f"protected void act(Json observation) {{ {body} }}")
    played = play(holmgang, "--time-bank=0.2", "--set=time_limit=20", agent="./bot")
    assert played.faults != NO_FAULTS
    journal = json.dumps(played.records("journal"))
    assert words in journal
    assert "Bot.act(Bot.java:2)" in journal


@pytest.mark.slow
@needs_java
def test_a_jdk_outside_the_systems_folders_works_in_the_sandbox(holmgang: Holmgang) -> None:
    home = os.path.dirname(os.path.dirname(os.path.realpath(shutil.which("javac"))))
    skipped = shutil.ignore_patterns("jmods", "legal", "man", "src.zip", "docs")
    shutil.copytree(home, holmgang.folder / "jdk", ignore=skipped, ignore_dangling_symlinks=True)
    holmgang.environment["PATH"] = f"{holmgang.folder / 'jdk/bin'}:{os.environ['PATH']}"
    java_bot(holmgang, 'protected void act(Json o) { System.out.println(System.getProperty("java.home")); }')
    assert play(holmgang, "--sandbox", agent="./bot").lines[0] == str(holmgang.folder / "jdk")
    shutil.rmtree(holmgang.folder / "jdk")
