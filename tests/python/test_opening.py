"""How the server opens a browser."""

import subprocess

import pytest
from arena import wait_until


@pytest.mark.parametrize(
    ("variables", "command"),
    [
        ({"DISPLAY": ":0"}, ["xdg-open"]),
        ({"DISPLAY": ":0", "WSL_DISTRO_NAME": "Ubuntu"}, ["rundll32.exe", "url.dll,FileProtocolHandler"]),
    ],
    ids=["desktop", "wsl"],
)
def test_the_printed_address_is_handed_to_the_systems_opener(arena, variables, command):
    openers, noted = arena.folder / "openers", arena.folder / "noted"
    openers.mkdir()
    for name in "xdg-open", "rundll32.exe":
        (openers / name).write_text(f'#!/bin/sh\necho {name} "$@" >"{noted}"\n')
        (openers / name).chmod(0o755)
    arena.environment |= {"PATH": str(openers), "WSL_DISTRO_NAME": "", **variables}
    with arena.start("serve", "--port=0", stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            wait_until(lambda: noted.exists() and noted.read_text())
        finally:
            server.terminate()
    assert noted.read_text().split() == [*command, address]
