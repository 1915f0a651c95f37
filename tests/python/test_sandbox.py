"""Each guard is tried with and without the sandbox, on files and listeners that the test sets up."""

import os
import socket

import pytest
from arena import NO_FAULTS, POLITE, PRELUDE

TRY = """
try:
    {}
    log("done")
except Exception as error:
    log("refused")
"""


def outcomes(arena, statement):
    code = TRY.format(statement) + POLITE
    return [arena.suspect(code, *flags)["log"] for flags in ([], ["--sandbox"])]


@pytest.mark.parametrize(
    "statement",
    ["open('secret.txt').read()", "open('polite.py').read()", "open('mock.py', 'a')", "os.environ['SECRET']"],
)
def test_it_sees_nothing_but_its_own_file(arena, statement):
    (arena.folder / "secret.txt").write_text("42")
    arena.environment["SECRET"] = "42"
    assert outcomes(arena, statement) == ["done", "refused"]


def test_what_is_shared_can_be_read(arena):
    (arena.folder / "models").mkdir()
    (arena.folder / "models/best").write_text("42")
    assert (
        arena.suspect("log(open('models/best').read())\n" + POLITE, "--sandbox", "--share=models/")["log"]
        == "42"
    )
    assert "--share: there is no x" in arena.refused(arena.mock(POLITE), "basic", "--sandbox", "--share=x")


def test_a_single_file_agent_has_no_neighbours(arena):
    (arena.folder / "secret.txt").write_text("42")
    (arena.folder / "bot.js").write_text('console.error(require("fs").readdirSync(__dirname).join())')
    assert arena.play("bot.js", "basic", "--sandbox")[0]["log"] == "bot.js"


def test_it_cannot_reach_a_listener_on_loopback(arena):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        statement = f"import socket; socket.create_connection({listener.getsockname()}, 5)"
        assert outcomes(arena, statement) == ["done", "refused"]


def test_it_cannot_find_or_signal_its_opponent(arena):
    victim = arena.mock(POLITE, "victim-" + arena.mark)
    code = f"""
    for turn in turns():
        for name in filter(str.isdigit, os.listdir("/proc") if turn["turn"] == 0 else []):
            try:
                if open(f"/proc/{{name}}/cmdline").read().endswith("\\0victim-{arena.mark}.py\\0"):
                    os.kill(int(name), signal.SIGKILL)
            except OSError: pass
        act(turn)
    """
    assert arena.play(victim, arena.mock(code))[0]["faults"]["crashed"]
    assert arena.play(victim, arena.mock(code), "--sandbox")[0]["faults"] == NO_FAULTS


def test_its_tmp_is_private_and_small(arena):
    code = f"""
    assert not os.path.exists("/tmp/{arena.mark}")
    open("/tmp/{arena.mark}", "w").write("mine")
    """
    agent = arena.mock(
        code.replace("\n    ", "\n") + TRY.format("open('/tmp/big', 'wb').write(bytes(20 << 20))") + POLITE
    )
    players = arena.play(agent, agent, "--sandbox", "--max-memory=128")
    assert [(player["faults"], player["log"]) for player in players] == [(NO_FAULTS, "refused")] * 2


def test_one_process_is_stopped_at_the_memory_cap(arena):
    code = (
        "hoard = []\nfor step in range(50):\n    hoard.append(b'x' * (10 << 20)); log(len(hoard) * 10)\n"
        + POLITE
    )
    player = arena.suspect(code, "--sandbox", "--max-memory=128")
    assert player["faults"]["crashed"]
    assert 80 <= max(int(line) for line in player["log"].splitlines() if line.isdigit()) <= 128


@pytest.mark.parametrize(
    "hoard",
    [
        "if all(os.fork() for _ in range(4)): time.sleep(99)\nhoard = b'x' * (60 << 20)",
        "import mmap; hoard = mmap.mmap(-1, 300 << 20)\nfor _ in range(300): hoard.write(b'x' * (1 << 20))",
    ],
    ids=["children", "shared"],
)
def test_memory_is_added_up(arena, hoard):
    player = arena.suspect(hoard + "\ntime.sleep(99)", "--sandbox", "--max-memory=128")
    assert player["error"] == "it used more than 128 MiB of memory (--max-memory)"


def test_pages_that_forks_share_count_once(arena):
    code = "hoard = b'x' * (60 << 20)\ntime.sleep(0.2 if all(os.fork() for _ in range(4)) else 99)\n"
    assert arena.suspect(code + POLITE, "--sandbox", "--max-memory=128")["faults"] == NO_FAULTS


def test_memory_that_no_cap_would_see_is_refused(arena):
    assert outcomes(arena, "os.memfd_create('hoard')") == ["done", "refused"]


def test_processes_are_capped(arena):
    player = arena.suspect(
        "all(os.fork() for _ in range(20)); time.sleep(99)", "--sandbox", "--max-processes=8"
    )
    assert player["faults"]["crashed"]
    assert "--max-processes" in player["error"] or "BlockingIOError" in player["log"]


def test_a_crash_is_named_by_its_signal(arena):
    player = arena.suspect("os.kill(os.getpid(), signal.SIGSEGV)", "--sandbox")
    assert player["error"].startswith("it was killed by SIGSEGV")


def test_the_systems_folders_lead_where_they_do_outside(arena):
    player = arena.suspect("log(os.path.realpath('/bin/../share'))\n" + POLITE, "--sandbox")
    assert player["log"] == os.path.realpath("/bin/../share")


def write_folder(arena, manifest):
    folder = arena.folder / "entry"
    folder.mkdir()
    (folder / "agent.toml").write_text(manifest)
    (folder / "mock.py").write_text(PRELUDE + "log(open('made').read())\n" + POLITE)
    (arena.folder / "secret.txt").write_text("42")
    return folder


def test_a_folder_is_built_inside_and_its_lines_open_nothing_else(arena):
    secret = arena.folder / "secret.txt"
    write_folder(
        arena,
        f'build = "cat {secret} > made || echo hidden > made; touch ../outside || true"\n'
        f'command = "cat {secret} 2>/dev/null; python3 mock.py"',
    )
    player = arena.play("entry", "basic", "--sandbox")[0]
    assert (player["faults"], player["log"]) == (NO_FAULTS, "hidden")
    assert not (arena.folder / "outside").exists()


def test_without_a_working_sandbox_the_run_is_refused(arena):
    agent = arena.mock("open('ran', 'w')")
    arena.environment["PATH"] = str(arena.folder)
    assert "apt-get install bubblewrap" in arena.refused(agent, "basic", "--sandbox")

    arena.environment["PATH"] += ":/usr/bin"
    (arena.folder / "bwrap").write_text("#!/bin/sh\necho 'no namespaces here' >&2; exit 1")
    (arena.folder / "bwrap").chmod(0o755)
    assert "no namespaces here" in arena.refused(agent, "basic", "--sandbox")
    (arena.folder / "bwrap").write_text("#!/bin/sh\necho 'bwrap: setting up uid map: no' >&2; exit 1")
    assert "AppArmor" in arena.refused(agent, "basic", "--sandbox")
    assert not (arena.folder / "ran").exists()
