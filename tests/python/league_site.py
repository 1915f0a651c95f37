"""Serves a small league on a free port, and talks to it as its page does."""

import gzip
import http.client
import io
import json
import re
import signal
import subprocess
import zipfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from urllib.parse import quote

from arena import wait_until
from conftest import PROGRAM
from leagues import League

# Each of its private words starts with the word that is put in.
AGENT = """from holmgang.steal_tower import Agent


class Bot(Agent):
    def act(self, me):
        print("{0}-print")
        me.report("{0}-state")
        me.draw({{"draw": "text", "at": {{"x": 1, "y": 1, "z": 1}}, "text": "{0}-drawing"}})
        me.order({{"do": "{0}-order"}})
"""
BROKEN = """from holmgang.steal_tower import Agent


class Bot(Agent):
    def act(self, me):
        me.move_to(nowhere)
"""


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for path, content in files.items():
            writer.writestr(path, content)
    return archive.getvalue()


def token_of(link):
    return link.partition("#")[2]


@contextmanager
def serving(holmgang, folder, *wrapper):
    """Gives the address and the process. Unless a test has killed that, it must end well."""
    command = [*wrapper, PROGRAM, "league", "serve", folder, "--port=0", "--jobs=1"]
    options = {"cwd": holmgang.folder, "env": holmgang.environment, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.send_signal(signal.SIGINT)
            assert process.wait(60) in (0, -signal.SIGKILL)


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        assert self.status == 200, self.body
        return json.loads(self.body)


class Site:
    """`tokens` are by first name, and the teacher's is under "teacher"."""

    def __init__(self, holmgang, names=("Ada Lovelace", "Grace Hopper", "Alan Turing"), *flags):
        self.holmgang = holmgang
        self.league = League(holmgang, names, *flags)
        links = {**self.league.links(), "teacher": self.league.teacher_link}
        self.tokens = {name.split()[0]: token_of(link) for name, link in links.items()}
        self.prefix = "/"
        self.servers = ExitStack()
        self.serve()

    def serve(self, *wrapper):
        self.url, self.process = self.servers.enter_context(serving(self.holmgang, "league", *wrapper))
        self.port = int(re.fullmatch(r"http://127.0.0.1:(\d+)/", self.url)[1])

    def close(self):
        self.servers.close()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def credentials(self, who):
        return {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}

    def ask(self, who, path, body=None, **headers):
        """With a body, which is bytes or else becomes JSON, it is a POST."""
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        with closing(self.connect()) as connection:
            headers = {"Accept-Encoding": "gzip", **self.credentials(who), **headers}
            connection.request("GET" if body is None else "POST", self.prefix + path, sent, headers)
            reply = connection.getresponse()
            unpack = gzip.decompress if reply.headers["Content-Encoding"] == "gzip" else bytes
            return Reply(reply.status, reply.headers, unpack(reply.read()))

    def announce(self, who, size):
        """The connection of an upload whose body has not begun."""
        connection = self.connect()
        connection.putrequest("POST", f"{self.prefix}api/uploads?name=bot.py")
        for header in {**self.credentials(who), "Content-Length": size}.items():
            connection.putheader(*header)
        connection.endheaders()
        return connection

    def entrant(self, who):
        return self.ask(who, f"api/entrants/{self.ask(who, 'api/holder').json()['entrant']}").json()

    def matches(self, who, reader=None):
        return self.ask(reader or who, f"api/entrants/{self.entrant(who)['id']}/matches?most=100").json()

    def hand_in(self, who, name, content):
        """The upload, after its trial."""
        self.ask(who, f"api/uploads?name={quote(name)}", content).json()
        return self.verdict(who)

    def verdict(self, who):
        wait_until(lambda: self.entrant(who)["history"][0]["trial"] != "waiting")
        return self.entrant(who)["history"][0]

    def settle(self):
        wait_until(lambda: self.ask(None, "api/board").json()["matches_missing"] == 0)
