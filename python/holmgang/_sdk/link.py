"""The process's one line to the engine."""

import _thread
import faulthandler
import functools
import io
import json
import os
import sys

from holmgang._sdk.hints import Any, NoReturn

PROTOCOL = 1
_SIGTERM = 15  # Importing `signal` would slow every agent's start.


def fail(reason: str) -> NoReturn:
    """For mistakes that a traceback would not explain."""
    raise SystemExit(f"error: {reason}")


def _unbuffered(descriptor: int) -> io.TextIOWrapper:
    raw = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, encoding="utf-8", errors="backslashreplace", write_through=True)


def _divert_standard_streams() -> None:
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    # This flushes, and only now, so that what a script printed before `serve` reaches the log too.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    # An agent that overruns is killed, and would take its buffers with it.
    sys.stdout, sys.stderr = _unbuffered(1), _unbuffered(2)
    os.environ.setdefault("PYTHONUNBUFFERED", "1")
    faulthandler.enable(2)
    # The engine sends this to an agent that is stuck, so the log shows where.
    faulthandler.register(_SIGTERM, 2, chain=True)
    os.register_at_fork(after_in_child=lambda: faulthandler.unregister(_SIGTERM))


class Link:
    """Moves the protocol to private descriptors, which no print, input or child process can touch."""

    def __init__(self) -> None:
        if os.isatty(0):
            fail(f"an agent is started by the engine: holmgang match GAME {sys.argv[0]} OPPONENT")
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        _divert_standard_streams()
        self._lock = _thread.allocate_lock()
        self._owner = os.getpid()
        self.ended = False
        self.start = self._receive()
        if self.start["protocol"] != PROTOCOL:
            fail(f"the engine speaks protocol {self.start['protocol']}, and this SDK {PROTOCOL}")

    def send(self, line: bytes) -> None:
        self._output.write(line + b"\n")
        self._output.flush()

    def exchange(self, line: bytes) -> Any:
        """Sends a message and returns the engine's next one. Any thread may call it."""
        if os.getpid() != self._owner:
            raise RuntimeError("only the agent's own process can ask the engine, not a fork of it")
        with self._lock:
            self.send(line)
            return self._receive()

    def _receive(self) -> Any:
        line = self._input.readline()
        if not line.endswith(b"\n"):
            fail("the engine has gone")
        message = json.loads(line.decode())
        self.ended = message["type"] == "end"
        return message


@functools.cache
def connect() -> Link:
    return Link()
