"""Which packages ./run installs, on mock systems. PATH has no real package manager or compiler."""

import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

import pytest
from conftest import ROOT

ENTRIES = [
    (line.split()[0], entry)
    for line in (ROOT / "packages.txt").read_text().splitlines()
    if not line.startswith("#")
    for entry in line.split()[1:]
]
DEBIAN = {name for _, entry in ENTRIES for name in entry.split("|")}
UBUNTU = DEBIAN - {"chromium", "clang-tidy-22"}
REAL_TOOLS = "awk bash cat dirname env flock grep mkdir readlink sed sort xargs echo"
MOCKS = {
    "sudo": 'exec "$@"',
    "dpkg-query": "sed 's/^/installed /' installed",
    "apt-cache": r"""
        echo "$*" >>asked
        [ -e updated ] || exit 0
        awk -v asked=" $* " 'index(asked, " " $1 " ") { print $1 ":\n  Candidate: " $2 }' offers""",
    "apt-get": """
        [ "$1" = update ] && echo >>updated && exit
        for word; do case $word in install | -*) ;; *) echo "$word" >>installed ;; esac; done""",
    "cmake": '[ "$1" = --version ] && echo "cmake version $CMAKE" && exit; echo "past packages" >&2; exit 1',
    "python3": 'echo "past packages" >&2; exit 1',
}


def first_choices(*groups: str) -> set[str]:
    return {entry.split("|")[0] for group, entry in ENTRIES if group in groups}


class System:
    """Its package lists are empty until they are updated."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.cmake = "3.28.3"
        for name in "run", "packages.txt", "CMakeLists.txt", "requirements-dev.txt":
            shutil.copy(ROOT / name, folder)
        (folder / "installed").touch()
        (folder / "bin").mkdir()
        for name in REAL_TOOLS.split():
            (folder / "bin" / name).symlink_to(shutil.which(name))
        for name, script in MOCKS.items():
            self.add_program(name, script)

    def add_program(self, name: str, script: str = "") -> None:
        (self.folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "bin" / name).chmod(0o755)

    def offer(self, names: Iterable[str]) -> None:
        versions = dict.fromkeys(DEBIAN, "(none)") | dict.fromkeys(names, f"{self.cmake}-1ubuntu1")
        (self.folder / "offers").write_text("".join(f"{name} {at}\n" for name, at in versions.items()))

    def lines_of(self, name: str) -> list[str]:
        return (self.folder / name).read_text().splitlines() if (self.folder / name).exists() else []

    @property
    def installed(self) -> set[str]:
        return set(self.lines_of("installed"))

    def run(self, command: str) -> str:
        """The last line that it says."""
        environment = {"PATH": str(self.folder / "bin"), "CMAKE": self.cmake}
        done = subprocess.run(
            ["./run", *command.split()],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        return done.stderr.splitlines()[-1]


@pytest.fixture
def system(tmp_path):
    return System(tmp_path)


def test_debian_gets_every_first_choice_even_if_another_is_installed(system):
    system.offer(DEBIAN)
    (system.folder / "installed").write_text("clang-tidy\n")
    assert system.run("lint") == system.run("test") == "past packages"
    groups = {group for group, _ in ENTRIES} - {"arm", "wheel", "java", "proxy"}
    assert system.installed == {"clang-tidy"} | first_choices(*groups)


def test_playing_installs_only_what_builds_and_then_never_asks_apt(system):
    system.offer(UBUNTU)
    assert system.run("list") == "past packages"
    assert system.installed == first_choices("build", "node")
    asked = system.lines_of("asked")
    assert system.run("list") == "past packages"
    assert system.lines_of("asked") == asked


@pytest.mark.parametrize(
    "words", ["match --sandbox", "tournament", "evaluate", "league serve", "replay fork"]
)
def test_the_sandbox_is_installed_when_it_is_needed(system, words):
    system.offer(DEBIAN)
    assert system.run(words) == "past packages"
    assert system.installed == first_choices("build", "node") | {"bubblewrap"}


def test_the_wheel_installs_only_what_builds_it(system):
    system.offer(DEBIAN)
    (system.folder / "tools/wheel").mkdir(parents=True)
    (system.folder / "tools/wheel/requirements.txt").touch()
    assert system.run("wheel") == "past packages"
    assert system.installed == first_choices("build", "node", "python", "wheel")


def test_the_next_choice_stands_in_for_one_that_apt_lacks_and_is_installed_once(system):
    system.offer(UBUNTU)
    assert system.run("lint") == "past packages"
    assert {name for name in system.installed if "clang" in name} == {
        "clang-19",
        "clang-format-19",
        "clang-tidy",
    }
    updates = system.lines_of("updated")
    assert system.run("lint") == "past packages"
    assert system.lines_of("updated") == updates


def test_without_chromium_the_tests_ask_for_a_browser(system):
    system.offer(UBUNTU)
    assert "Install Google Chrome" in system.run("test")
    system.add_program("google-chrome")
    assert system.run("test") == "past packages"


def test_what_apt_lacks_is_named_before_anything_is_installed(system):
    system.offer(UBUNTU - {"libhwy-dev", "librecast-dev"})
    assert "apt does not have libhwy-dev librecast-dev." in system.run("list")
    assert system.installed == set()


@pytest.mark.parametrize("installed", [set(), DEBIAN], ids=["bare", "complete"])
def test_an_old_system_is_told_so(system, installed):
    system.cmake = "3.22.1"
    system.offer(UBUNTU - {"libtomlplusplus-dev"})
    (system.folder / "installed").write_text("\n".join(installed))
    assert "too old: its CMake is 3.22.1, and Holmgang needs 3.25" in system.run("list")
    assert system.installed == installed


def test_another_npm_is_kept_unless_it_is_that_of_windows(system):
    system.offer(UBUNTU)
    system.add_program("npm")
    system.run("list")
    assert "npm" not in system.installed
    system.add_program("npm.cmd")
    system.run("list")
    assert "npm" in system.installed
