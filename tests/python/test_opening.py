"""How the server opens a browser, without showing its token to the machine's other users."""

import contextlib
import html
import http.client
import os
import re
import socket
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from arena import wait_until


@contextlib.contextmanager
def opened(arena, **variables):
    """The printed address, and the command that was to open it."""
    openers, noted = arena.folder / "openers", arena.folder / "noted"
    openers.mkdir()
    for name in "xdg-open", "rundll32.exe":
        (openers / name).write_text(f'#!/bin/sh\nprintf "%s\\n" {name} "$@" >"{noted}"\n')
        (openers / name).chmod(0o755)
    arena.environment |= {"PATH": str(openers), "WSL_DISTRO_NAME": "", "DISPLAY": ":0", **variables}
    arena.environment["XDG_DATA_HOME"] = str(arena.folder / "data")
    with arena.start("play", "tanks", "--port=0", stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = urlsplit(server.stdout.readline().strip())
            wait_until(lambda: noted.exists() and noted.read_text())
            assert parse_qs(printed.query)["token"][0] not in noted.read_text()
            yield printed, noted.read_text().splitlines()
        finally:
            server.terminate()


def visit(address, target=None, through=None):
    connection = http.client.HTTPConnection(address.hostname, address.port)
    with contextlib.closing(connection):
        if through:
            through.connect((address.hostname, address.port))
            connection.sock = through
        connection.request("GET", target or f"/?{address.query}")
        reply = connection.getresponse()
        return reply.status, reply.getheader("Location")


def test_the_opener_gets_a_ticket_that_leads_to_the_printed_address_once(arena):
    with opened(arena) as (printed, (opener, given)):
        address = urlsplit(given)
        assert (opener, address.netloc, address.fragment) == ("xdg-open", printed.netloc, "/games/tanks")
        ticket = parse_qs(address.query)["ticket"][0]
        for target in f"/?token={ticket}", f"/api/catalogue?ticket={ticket}", "/?ticket=0", "/?ticket=":
            assert visit(address, target) == (403, None)
        assert visit(address) == (303, f"/?{printed.query}")
        assert visit(address) == (403, None)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make another user's socket")
def test_another_user_can_neither_use_nor_spend_the_ticket(arena):
    with opened(arena) as (_, (_, given)), socket.socket() as strangers:
        os.fchown(strangers.fileno(), 65534, 65534)
        assert visit(urlsplit(given), through=strangers) == (403, None)
        assert visit(urlsplit(given))[0] == 303


def test_under_wsl_windows_gets_a_private_page_that_leads_on(arena):
    with opened(arena, WSL_DISTRO_NAME="Ubuntu") as (printed, (*opener, given)):
        assert opener == ["rundll32.exe", "url.dll,FileProtocolHandler"]
        assert given.startswith("\\\\wsl$\\Ubuntu\\")
        page = Path(given.removeprefix("\\\\wsl$\\Ubuntu").replace("\\", "/"))
        assert page.parent.stat().st_mode & 0o077 == 0
        assert html.unescape(re.search(r'url=([^"]*)', page.read_text())[1]) == printed.geturl()
    assert not page.parent.exists()
