"""Starts the program's own server on a free port, and talks to it as the app does."""

import http.client
import json
import signal
import subprocess
from urllib.parse import parse_qs, urlsplit

from websockets.sync.client import connect

SMALL = {"game": "paintbol", "seed": 1, "teams": 2, "map_settings": {"size": 100}}


class Served:
    def __init__(self, arena, *words):
        arena.environment["XDG_DATA_HOME"] = str(arena.folder / "data")
        self.process = arena.start(
            *words, "--port=0", "--no-open", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.address = urlsplit(self.process.stdout.readline().strip())
        assert self.address.port, self.process.stderr.read()
        self.token = parse_qs(self.address.query)["token"][0]

    def stop(self):
        """As Ctrl-C does. Returns what it said on stderr."""
        self.process.send_signal(signal.SIGINT)
        said = self.process.communicate()[1]
        assert self.process.returncode == 0, said
        return said

    def raw(self, target, body=None, **headers):
        """The status and the body."""
        connection = http.client.HTTPConnection("127.0.0.1", self.address.port)
        try:
            connection.request("GET" if body is None else "POST", target, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()
        finally:
            connection.close()

    def ask(self, path, body=None, status=200):
        got, text = self.raw(f"/api/{path}?token={self.token}", None if body is None else json.dumps(body))
        assert got == status, text
        return json.loads(text)

    def new_match(self, *agents, rules=None, **more):
        seats = [{"agent": agent} for agent in agents]
        rules = {"team_size": len(agents) // 2, **(rules or {})}
        return self.ask("matches", {**SMALL, "rules": rules, "seats": seats, **more})["id"]

    def connect(self, match, query="", **options):
        address = f"ws://127.0.0.1:{self.address.port}/api/matches/{match}?token={self.token}{query}"
        return connect(address, max_size=None, proxy=None, **options)


class Viewer:
    def __init__(self, socket):
        self.socket = socket
        self.seen = []
        self.waiting = []

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def start(self):
        """As a person's Start button does."""
        self.send(type="pause", paused=False)
        return self

    def until(self, kind, **wanted):
        while True:
            if not self.waiting:
                self.waiting = [json.loads(line) for line in self.socket.recv(60).splitlines()]
            self.seen.append(self.waiting.pop(0))
            if {"type": kind, **wanted}.items() <= self.seen[-1].items():
                return self.seen[-1]

    def ticks(self):
        return [message for message in self.seen if message["type"] == "tick"]


def patched(value, patch):
    if not isinstance(patch, dict):
        return patch
    if "=" in patch:
        return patch["="]
    value = value.copy()
    for key, inner in patch.items():
        index = int(key) if isinstance(value, list) else key
        value[index] = patched(value[index], inner)
    return value


def series(ticks, key):
    value = None
    for tick in ticks:
        value = patched(value, tick.get(key, {}))
        yield value
