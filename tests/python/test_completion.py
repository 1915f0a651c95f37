"""Shell completion: what the program offers, and what a real Bash makes of it when Tab is pressed."""

import os
import pty
import subprocess

import pytest
from conftest import PROGRAM

OFFERS = {
    "ma": "words map match",
    "ra": "words ratings",
    "--v": "words --version",
    "replay ": "words export fork verify",
    "match ": "words paintbol steal-tower tanks",
    "match --seed 7 --json p": "words paintbol",
    "match paintbol basic he": "files heuristic",
    "match paintbol ./": "files",
    "match paintbol --se": "words --seat --seed --set",
    "match paintbol --seed ": "words",
    "match paintbol --replay ": "files",
    "match paintbol --seat 3=ba": "files 3=basic",
    "match paintbol --map is": "files island",
    "match paintbol --set team_s": "words team_size=",
    "match paintbol --set map.dens": "words map.density=",
    "match tanks --set=mode=d": "words --set=mode=duel",
    "match steal-tower markov:class=thief,idle_c": "words markov:class=thief,idle_chance=",
    "play steal-tower --option class=t": "words class=thief",
    "balance steal-tower markov casual --tune idle_c": "words idle_chance=",
    "balance steal-tower markov casual --tune map.dens": "words map.density=",
    "bench paintbol --set team_s": "words team_size=",
    "compare steal-tower greedy mark": "files markov",
    "match steal-tower me=mark": "files me=markov",
    "match steal-tower me=markov:idle_c": "words me=markov:idle_chance=",
    "compare tanks --model ": "words logistic normalized",
    "tournament tanks --format ": "words gauntlet round-robin swiss",
    "map generate island --set dens": "words density=",
    "map import a.png --set sea": "words sea_level=",
    "map info a.hmap ": "words --help --json",
    "describe paintbol/he": "words paintbol/heuristic",
    "describe paintbol/duel-": "words paintbol/duel-v1",
    "describe paintbol --task duel-": "words duel-v1",
    "match paintbol --task paintbol/duel-": "words paintbol/duel-v1",
    "list g": "words games generators",
    "new tanks ": "words cpp java js python",
    "completion ": "words bash fish zsh",
    "match chess ": "files",
    "match chess --set ": "words",
    "nonsense ": "words",
}


@pytest.mark.parametrize("typed", OFFERS)
def test_the_program_offers(holmgang, typed):
    assert holmgang("__complete", *typed.split(" ")).stdout.split() == OFFERS[typed].split()


def test_an_unknown_shell_is_refused(holmgang):
    assert "'zsh'" in holmgang("completion", "zhs", status=2).stderr


def test_bash_completes_a_program_of_any_name_and_the_run_script(holmgang):
    holmgang.write("my bot.py", "")
    holmgang.write("basement/bot.py", "")
    holmgang.write("run", "exit 1").chmod(0o755)
    (holmgang.folder / "build/release").mkdir(parents=True)
    for name in "mine", "build/release/holmgang":
        (holmgang.folder / name).symlink_to(PROGRAM)
    lines = {
        "./mine mat\tpa\theu\t": "./mine match paintbol heuristic ",
        "./mine match paintbol my\tbase\t": r"./mine match paintbol my\ bot.py basement/",
        "./mine match tanks --set mod\td\t": "./mine match tanks --set mode=duel ",
        "./mine match steal-tower markov:idle_c\t": "./mine match steal-tower markov:idle_chance=",
        "./mine match tanks --config=my\t": r"./mine match tanks --config=my\ bot.py ",
        "./run desc\tpaintbol/he\t": "./run describe paintbol/heuristic ",
    }
    # Ctrl-T notes the line and clears it.
    start = holmgang.write(
        "start.bash",
        r"""
        source <(./mine completion bash)
        source <(exec -a run ./mine completion bash)
        bind -x '"\C-t": echo "$READLINE_LINE" >>lines; READLINE_LINE='
        """,
    )
    keyboard, terminal = pty.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal, "rb") as screen:
        keys.write("".join(f"{line}\x14" for line in lines).encode() + b"exit\n")
        subprocess.run(
            ["bash", "--rcfile", start, "-i"],
            cwd=holmgang.folder,
            env={"PATH": os.environ["PATH"], "HOME": str(holmgang.folder), "INPUTRC": os.devnull},
            stdin=screen,
            capture_output=True,
            start_new_session=True,
            timeout=300,
            check=True,
        )
    assert (holmgang.folder / "lines").read_text().splitlines() == list(lines.values())
