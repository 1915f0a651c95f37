"""breakpoint() in an agent."""

import os
import pty
import select
import subprocess

import pytest
from conftest import PROGRAM, Holmgang
from sdk_support import DUEL, play, write_bot

STOPS_ONCE = """
def act(self, me):
    if me.turn == 1:
        breakpoint()
        answer = 6 * 7
        me.stop()
"""


def read_until(terminal: int, ending: bytes) -> str:
    text = b""
    while not text.endswith(ending):
        assert select.select([terminal], [], [], 60)[0], text
        text += os.read(terminal, 1)
    return text.decode()


def test_seats_take_turns_at_pdb_on_the_engines_terminal(holmgang: Holmgang) -> None:
    write_bot(holmgang, STOPS_ONCE)
    holmgang.environment.pop("PYTHONBREAKPOINT", None)
    terminal, device = pty.openpty()
    command = [str(PROGRAM), "match", "paintbol", "bot.py", "bot.py", *DUEL, "--no-clocks"]
    with subprocess.Popen(
        command, cwd=holmgang.folder, env=holmgang.environment, stdin=device, stdout=subprocess.PIPE
    ) as engine:

        def enter(line: str) -> str:
            os.write(terminal, f"{line}\n".encode())
            return read_until(terminal, b"(Pdb seat ") + read_until(terminal, b") ")

        try:
            prompts = set()
            for _ in range(2):
                assert "bot.py(" in read_until(terminal, b"(Pdb seat ")
                seat = read_until(terminal, b") ")[0]
                prompts.add(seat)
                assert "me.stop()" in enter("until 9")
                assert enter("p answer, me.id, me.can(Shoot())").splitlines()[-2:] == [
                    f"(42, {seat}, <refused: aim before shooting>)",
                    f"(Pdb seat {seat}) ",
                ]
                os.write(terminal, b"continue\n")
            assert prompts == {"0", "1"}
            assert b"after 2" in engine.communicate(timeout=60)[0]
        finally:
            engine.kill()
            os.close(terminal)
            os.close(device)


@pytest.mark.parametrize(("flags", "need"), [([], "the flag --no-clocks"), (["--no-clocks"], "a terminal")])
def test_a_breakpoint_that_cannot_stop_says_why(holmgang: Holmgang, flags: list[str], need: str) -> None:
    write_bot(holmgang, STOPS_ONCE)
    assert f"breakpoint() needs {need}" in play(holmgang, *flags).last_words
