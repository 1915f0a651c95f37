"""What a tournament's entrants can see, and that a version is what played."""

import os
import sqlite3
import subprocess
from contextlib import closing

import pytest
from arena import PROGRAM, wait_until

# It logs which of the paths it can read, and then makes a fault, so that its log is kept.
SPY = """
import os, sys
from holmgang.agent import Agent
def readable(path):
    try: return os.path.basename(path) + "=" + open(path).readline().strip()
    except OSError: return ""
class Bot(Agent):
    data = ""
    def act(self, me):
        if me.turn == 0:
            print("read:", *filter(None, map(readable, [*{paths!r}, self.data])), file=sys.stderr)
            me.order({{"do": "nothing"}})
"""
IDLE = "from holmgang.agent import Agent\nclass Bot(Agent):\n    def act(self, me): pass\n"


@pytest.fixture
def lab(holmgang):
    holmgang("map", "generate", "field", "--seed=1", "-o", "f.hmap")
    holmgang.write("secret.txt", "42")
    return holmgang


def words(*more):
    return [
        "tournament",
        "steal-tower",
        *more,
        "casual",
        "--matches=2",
        "--db=r.db",
        "--map=f.hmap",
        "--set=time_limit=1",
    ]


def spy(lab, name, *paths):
    return lab.write(name, SPY.format(paths=[str(lab.folder / path) for path in paths]))


def query(lab, sql):
    with closing(sqlite3.connect(lab.folder / "r.db")) as database:
        return database.execute(sql).fetchall()


def seen(lab, *more):
    lab(*words(*more))
    lines = {line for (log,) in query(lab, "SELECT log FROM logs") for line in log.splitlines()}
    (lab.folder / "r.db").unlink()
    (line,) = (line for line in lines if line.startswith("read:"))
    return line.split()[1:]


def test_a_script_brings_its_folder_and_nothing_else(lab):
    lab.write("class/ann/data/weights", "1")
    lab.write("class/ann/.git/config", "2")
    lab.write("class/bo/bot.py", IDLE)
    spy(
        lab,
        "class/ann/bot.py",
        "class/ann/data/weights",
        "class/ann/.git/config",
        "class/bo/bot.py",
        "secret.txt",
    )
    assert seen(lab, "class/ann/bot.py", "class/bo/bot.py") == ["weights=1"]
    assert seen(lab, "class/ann/bot.py:data=secret.txt") == ["weights=1", "secret.txt=42"]
    assert "secret.txt=42" in seen(lab, "class/ann/bot.py", "--share=secret.txt")
    assert "secret.txt=42" in seen(lab, "class/ann/bot.py", "--no-sandbox")


@pytest.mark.parametrize("classmate", [IDLE, "def ("], ids=["working", "broken"])
def test_scripts_that_share_a_folder_come_alone(lab, classmate):
    lab.write("class/grades.csv", "A")
    lab.write("class/bo.py", classmate)
    spy(lab, "class/eve.py", "class/bo.py", "class/grades.csv")
    assert seen(lab, "class/eve.py", "class/bo.py", "--skip-broken") == []


def test_a_script_among_other_agents_comes_alone_even_if_they_do_not_play(lab):
    lab.write("class/grades.csv", "A")
    lab.write("class/bo.py", IDLE)
    spy(lab, "class/eve.py", "class/grades.csv", "class/bo.py", "class/*.py")
    assert seen(lab, "class/eve.py") == []


def test_a_build_runs_in_the_snapshot_and_its_script_has_the_active_python(lab):
    lab.write("ann/agent.toml", 'command = "./run.sh"\nbuild = "date +%N > made"')
    lab.write("ann/run.sh", "#!/bin/sh\ntest -f made && exec python bot.py").chmod(0o755)
    lab.write("ann/bot.py", "import numpy, holmgang.agent\n" + IDLE + "holmgang.agent.serve(Bot)")
    reports = [lab.json(*words("ann")) for _ in range(2)]
    assert [(report["played_now"], report["faults"]) for report in reports] == [(2, []), (0, [])]
    assert not (lab.folder / "ann/made").exists()


def test_presets_that_share_a_folder_reach_nothing_in_it(lab):
    lab.write("class/bo.py", IDLE)
    spy(lab, "class/eve.py")
    lab.write("class/eve.toml", 'agent = "eve.py"\ndata = "class/bo.py"')
    assert seen(lab, "class/eve.toml", "class/bo.py") == []
    lab.write("class/eve.toml", 'agent = "cmd:cat class/bo.py"')
    assert "cannot name class/bo.py" in lab(*words("class/eve.toml", "class/bo.py"), status=2).stderr


def test_a_manifest_in_a_shared_folder_does_not_make_it_an_agent(lab):
    lab.write("class/bo.py", IDLE)
    lab.write("class/agent.toml", 'command = "true"\nbuild = "rm bo.py"')
    assert "another entrant in its folder" in lab(*words("class/agent.toml", "class/bo.py"), status=2).stderr
    assert (lab.folder / "class/bo.py").exists()


def test_numpy_and_a_neighbour_are_imported_in_the_working_folder_and_outputs_make_no_new_version(lab):
    lab.write("helper.py", "import numpy\nWEIGHTS = open(f'w{1}.npy').read()")
    lab.write("w1.npy", "1")
    lab.write("bot.py", "import helper\n" + IDLE)
    assert lab.json(*words("bot.py"))["faults"] == []
    lab("results", "r.db", "-o", "r.csv")
    assert lab.json(*words("bot.py"))["played_now"] == 0
    lab.write("w1.npy", "2")
    assert "bot has changed (w1.npy)" in lab(*words("bot.py")).stderr


@pytest.mark.parametrize("command", ["tournament", "match"])
def test_an_entrant_cannot_widen_the_sandbox(lab, command):
    def refusal(agent):
        line = (
            words(agent)
            if command == "tournament"
            else ["match", "steal-tower", agent, "casual", "--sandbox"]
        )
        return lab(*line, status=2).stderr

    other = lab.write("ann/bot.py", IDLE)
    lab.write("eve/line.toml", 'agent = "cmd:cat secret.txt"')
    lab.write("eve/script.toml", 'agent = "../ann/bot.py"')
    (lab.folder / "eve/bot.py").symlink_to(other)
    assert "secret.txt is outside its folder" in refusal("eve/line.toml")
    assert "ann/bot.py is outside its folder" in refusal("eve/script.toml")
    lab.write("eve/detour.toml", 'agent = "door/../bot.py"')
    (lab.folder / "ann/room").mkdir()
    (lab.folder / "eve/door").symlink_to("../ann/room")
    assert "ann/bot.py is outside its folder" in refusal("eve/detour.toml")
    assert "eve/bot.py leads outside its folder" in refusal("eve/bot.py")

    lab.write("tools/bin/grader", "#!/bin/sh\n").chmod(0o755)
    lab.environment["PATH"] += f":{lab.folder}/tools/bin"
    lab.write("mal/agent.toml", 'command = "grader"')
    assert "tools/bin/grader, which the sandbox hides" in refusal("mal")


def test_a_word_on_the_path_or_a_presets_parameter_shows_nothing(lab):
    lab.write("tools/bin/grader", "#!/bin/sh\n").chmod(0o755)
    lab.write("tools/lib/answers", "42")
    lab.environment["PATH"] += f":{lab.folder}/tools/bin"
    script = spy(lab, "eve/bot.py", "tools/bin/grader", "tools/lib/answers")
    script.write_text(script.read_text() + "import holmgang.agent; holmgang.agent.serve(Bot)")
    lab.write("eve/agent.toml", 'command = "python bot.py grader"')
    lab.write("eve/eve.toml", 'agent = "cmd:python eve/bot.py grader"\ndata = "secret.txt"')
    assert seen(lab, "eve") == seen(lab, "eve/eve.toml") == []


def test_what_a_snapshot_cannot_hold_is_refused_by_name(lab):
    lab.write("ann/bot.py", IDLE)
    (lab.folder / "ann/notes").symlink_to("../secret.txt")
    assert "ann/notes leads outside its folder" in lab(*words("ann/bot.py"), status=2).stderr
    (lab.folder / "ann/notes").unlink()
    os.mkfifo(lab.folder / "ann/pipe")
    assert "ann/pipe is neither a file nor a folder" in lab(*words("ann/bot.py"), status=2).stderr


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["sandbox", "open"])
def test_a_common_module_is_refused_or_shared_and_counted(lab, flags):
    lab.write("common/plans.py", "")
    lab.write(
        "ann/bot.py",
        "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../common')\nimport plans\n" + IDLE,
    )
    refusal = lab(*words("ann/bot.py", *flags), status=2).stderr
    assert "No module named 'plans'" in refusal and "--share" in refusal
    assert f'File "{lab.folder}/ann/bot.py"' in refusal
    assert lab.json(*words("ann/bot.py", "--share=common", *flags))["faults"] == []
    lab.write("common/plans.py", "x = 1")
    assert "(common/plans.py)" in lab(*words("ann/bot.py", "--share=common", *flags)).stderr


def test_an_edit_in_the_middle_of_a_run_does_not_play(lab):
    gate = f"""
    def act(self, me):
        open("{lab.folder}/reached", "w")
        while not os.path.exists("{lab.folder}/open"): time.sleep(0.01)
        open(os.path.dirname(__file__) + "/learned", "w").write("much")
    """
    lab.write("ann/bot.py", "import os, time\n" + IDLE + gate)
    line = [PROGRAM, *words("ann/bot.py", "--no-sandbox", "--jobs=1")]
    with subprocess.Popen(
        line, cwd=lab.folder, env=lab.environment, stderr=subprocess.PIPE, text=True
    ) as run:
        wait_until((lab.folder / "reached").exists)
        lab.write("ann/bot.py", "raise SystemExit")
        lab.write("open", "")
        said = run.communicate()[1]
    assert query(lab, "SELECT count(*), sum(crashed) FROM teams") == [(4, 0)]
    (kept,) = lab.folder.glob("r-written*/**/learned")
    assert kept.read_text() == "much" and "r-written" in said
    assert not list((lab.folder / lab.environment["XDG_CACHE_HOME"]).glob("holmgang/*scratch*"))


def test_without_a_sandbox_a_tournament_of_programs_is_refused(lab):
    lab.write("bot.py", IDLE)
    lab.write("bin/bwrap", "#!/bin/sh\necho 'no namespaces here' >&2; exit 1").chmod(0o755)
    lab.environment["PATH"] = f"{lab.folder}/bin:{lab.environment['PATH']}"
    refusal = lab(*words("bot.py", "greedy", "--skip-broken"), status=2).stderr
    assert "no namespaces here" in refusal and "--no-sandbox" in refusal
    assert lab.json(*words("greedy"))["matches"] == 2
