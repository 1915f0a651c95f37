"""The bridge's messages to the program."""

import json
import os
from typing import NoReturn

from holmgang._ray.node import Problem


class Link:
    """Takes stdout for itself, so what Ray prints goes to stderr."""

    def __init__(self) -> None:
        self._stream = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)

    def send(self, kind: str, content: object) -> None:
        self._write(json.dumps({kind: content}).encode() + b"\n")

    def send_outcomes(self, outcomes: list[bytes]) -> None:
        """They are JSON already, and pass through unread."""
        self._write(b"".join(b'{"outcome":%s}\n' % outcome for outcome in outcomes))

    def fail(self, problem: Problem) -> NoReturn:
        self.send("failure", vars(problem))
        os._exit(1)

    def _write(self, lines: bytes) -> None:
        self._stream.write(lines)
        self._stream.flush()
