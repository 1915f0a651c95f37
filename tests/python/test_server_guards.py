"""Whom the server answers, and what it keeps to itself."""

import signal
import socket
from contextlib import suppress
from urllib.parse import quote

import pytest
from served import SMALL, Served, Viewer
from websockets.exceptions import ConnectionClosed, InvalidStatus


@pytest.fixture
def server(arena):
    (arena.folder / "served").mkdir()
    served = Served(arena, "serve", "served")
    yield served
    assert served.ask("catalogue")["games"]
    served.stop()


def test_it_listens_on_loopback(server):
    assert server.address.hostname == "127.0.0.1"
    assert server.raw(f"/?token={server.token}")[1].lower().startswith("<!doctype html>")


@pytest.mark.parametrize("path", ["/", "/api/catalogue", "/api/replays/x.hreplay"])
def test_every_address_needs_the_token(server, path):
    for query in ("", "?token=", f"?token={server.token[:-1]}", f"?token={server.token}0"):
        status, text = server.raw(path + query)
        assert status == 403
        assert "open the whole address" in text


@pytest.mark.parametrize(
    "host", ["example.test", "127.0.0.1.example.test", "localhost.example.test:80", "192.0.2.1", ""]
)
def test_a_foreign_host_is_refused(server, host):
    assert server.raw(f"/?token={server.token}", Host=host)[0] == 403


def test_a_tunnel_may_change_the_port(server):
    assert server.raw(f"/?token={server.token}", Host="localhost:9", Origin="http://localhost:9")[0] == 200


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1", ""])
def test_a_foreign_origin_is_refused(server, origin):
    assert server.raw(f"/api/layout?token={server.token}", "{}", Origin=origin)[0] == 403
    with pytest.raises(InvalidStatus, match="403"), server.connect(1, origin=origin):
        pass


def test_a_socket_needs_the_token(server):
    with pytest.raises(InvalidStatus, match="403"), server.connect(1, "&token=wrong"):
        pass


def test_nothing_outside_the_folder_is_served_or_written(arena, server):
    assert arena.start("map", "generate", "field", "-o", "outside.hmap").wait() == 0
    original = (arena.folder / "outside.hmap").read_bytes()
    (arena.folder / "served/link.hmap").symlink_to("../outside.hmap")
    (arena.folder / "served/notes.txt").write_text("private")
    names = ["../outside.hmap", str(arena.folder / "outside.hmap"), "link.hmap", "x\0/../outside.hmap"]
    for name in [*names, "notes.txt"]:
        server.ask("maps/" + quote(name, safe=""), status=404)
    for path in ["maps/../outside.hmap", "../outside.hmap", "../../notes.txt"]:
        server.ask(path, status=404)
    for name in names:
        server.ask("maps", {"generator": "field", "name": name, "overwrite": True}, status=400)
        server.ask("matches", {**SMALL, "map": name, "map_settings": {}, "seats": []}, status=404)
    assert server.ask("catalogue")["maps"] == []
    assert (arena.folder / "outside.hmap").read_bytes() == original


@pytest.mark.parametrize("agent", ["cmd:touch ran", "mock.py", "./served"])
def test_it_starts_no_agent_that_it_was_not_given(arena, server, agent):
    arena.mock("open('ran', 'w')")
    seats = [{"agent": agent}, {"agent": "basic"}]
    refusal = server.ask("matches", {**SMALL, "rules": {"team_size": 1}, "seats": seats}, status=400)
    assert "seat 0: unknown paintbol agent" in refusal["error"]
    assert not (arena.folder / "ran").exists()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "broken JSON"),
        ("[" * 1000, 400, "nested"),
        (b'"\xff"', 400, "UTF-8"),
        ("7", 400, "'game' is missing"),
        ('{"game": "paintbol", "teams": 1e9}', 400, "teams must be from 1 to 100"),
        (
            '{"game": "paintbol", "teams": 2, "rules": {"lives": -1}, "seats": []}',
            400,
            "lives must be from 1",
        ),
        (" " * 3_000_000, 413, "1 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_is_refused_with_its_cause(server, body, status, cause):
    got, text = server.raw(f"/api/matches?token={server.token}", body)
    assert got == status
    assert cause in text


@pytest.mark.parametrize(
    "request_text",
    [b"\x16\x03\x01 nonsense\r\n\r\n", b"GET /%zz HTTP/1.1\r\n\r\n", b"GET /" + b"a" * 99_999],
    ids=["binary", "escape", "long"],
)
def test_a_malformed_request_is_refused(server, request_text):
    with socket.create_connection(("127.0.0.1", server.address.port)) as connection:
        connection.sendall(request_text)
        assert connection.recv(99).startswith(b"HTTP/1.1 400")


def test_an_endless_chunk_header_is_refused(server):
    head = f"POST /api/matches?token={server.token} HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked"
    with socket.create_connection(("127.0.0.1", server.address.port), timeout=20) as connection:
        connection.sendall(f"{head}\r\n\r\n1;{'x' * 200_000}".encode())
        assert connection.recv(99).startswith(b"HTTP/1.1 400")


def test_a_request_that_comes_as_the_server_stops_does_no_harm(arena):
    server = Served(arena, "serve")
    server.ask("catalogue")
    server.process.send_signal(signal.SIGSTOP)
    server.process.send_signal(signal.SIGINT)
    with socket.create_connection(("127.0.0.1", server.address.port)) as connection:
        connection.sendall(
            f"GET /api/catalogue?token={server.token} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        )
        server.process.send_signal(signal.SIGCONT)
        with suppress(ConnectionResetError):  # If it was not even accepted.
            assert connection.recv(12) in (b"HTTP/1.1 503", b"HTTP/1.1 200", b"")
    said = server.process.communicate()[1]
    assert server.process.returncode == 0, said


def test_under_nohup_it_outlives_its_terminal(arena):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        server = Served(arena, "serve")
    finally:
        signal.signal(signal.SIGHUP, before)
    server.process.send_signal(signal.SIGHUP)
    for _ in range(2):
        assert server.ask("catalogue")["games"]
    server.stop()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("{", "broken JSON"),
        ('{"type": "act", "actions": []}', "only a person"),
        ('{"type": "pause", "paused": 7}', "true or false"),
    ],
)
def test_a_malformed_message_closes_only_its_own_connection(server, message, cause):
    match = server.new_match("basic", "basic")
    with server.connect(match) as good, server.connect(match) as bad:
        bad.send(message)
        assert cause in Viewer(bad).until("error")["message"]
        Viewer(good).until("tick", tick=3)


def test_an_oversized_message_closes_its_connection(server):
    with server.connect(server.new_match("basic", "basic")) as connection, pytest.raises(ConnectionClosed):
        connection.send(" " * 2_000_000)
        Viewer(connection).until("end")


def test_a_busy_port_is_explained(arena):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        engine = arena.run("serve", f"--port={port}")
    assert (engine.returncode, engine.err) == (
        2,
        f"holmgang: --port: {port} is in use; choose another, or leave it out\n",
    )
