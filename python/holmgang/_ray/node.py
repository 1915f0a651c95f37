"""What runs on the nodes. It is sent there by value, so it imports only the standard library."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any


class Problem(Exception):
    """As RemoteProblem in src/lab/ray/messages.hpp."""

    def __init__(self, message: str, details: str = "", bad_input: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.details = details
        self.bad_input = bad_input


@dataclass
class File:
    """With neither content nor a link, it is a folder."""

    content: bytes | None = None
    mode: int = 0
    modified_ns: int = 0
    link: str | None = None

    def write(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if self.link is not None:
            path.symlink_to(self.link)
        elif self.content is None:
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes(self.content)
            path.chmod(self.mode | 0o400)
            os.utime(path, ns=(self.modified_ns, self.modified_ns))


@dataclass
class Cargo:
    program_path: str
    program: File
    libraries: dict[str, File]
    files: dict[str, File]  # By absolute path, folders before their content.
    folder: str  # The working folder.
    setup: str


@dataclass
class Reply:
    outcomes: list[bytes] = field(default_factory=list)
    seconds: float = 0
    problem: Problem | None = None


class Host:
    """The actor. It keeps one `ray-worker` process, and is called from many threads."""

    def __init__(self) -> None:
        self._writing = threading.Lock()
        self._awaited: dict[int, Future[Reply]] = {}
        self._last_words: deque[bytes] = deque(maxlen=10)
        self._ended: Future[Reply] = Future()

    def arrive(self) -> Reply:
        """It answers as soon as Ray has found the cores for it."""
        return Reply()

    def start(self, cargo: Cargo, cores: int) -> Reply:
        try:
            root, lease = leased_folder()
            self._mirror = root / "files"
            for path, file in cargo.files.items():
                file.write(self._mirror / path.lstrip("/"))
            folder = self._mirror / cargo.folder.lstrip("/")
            folder.mkdir(parents=True, exist_ok=True)
            environment = {"HOLMGANG_PYTHON": sys.executable, **os.environ}
            # Ray sets this to the actor's cores, but each agent has one.
            environment.pop("OMP_NUM_THREADS", None)
            self._worker = subprocess.Popen(
                [install(cargo, root, environment), "ray-worker", str(cores)],
                cwd=folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[lease],
            )
        except OSError as error:
            return Reply(problem=Problem(f"cannot start the worker: {error}"))
        threading.Thread(target=self._listen, daemon=True).start()
        return self._ask(0, cargo.setup)

    def play(self, number: int, piece: str) -> Reply:
        return self._ask(number, piece)

    def abandon(self, through: int) -> None:
        self._tell(json.dumps({"abandon_through": through}))

    def _ask(self, number: int, line: str) -> Reply:
        answer = self._awaited[number] = Future()
        self._tell(line)
        return self._ended.result() if self._ended.done() else answer.result()

    def _tell(self, line: str) -> None:
        assert self._worker.stdin
        with self._writing, suppress(BrokenPipeError):
            self._worker.stdin.write(line.encode() + b"\n")
            self._worker.stdin.flush()

    def _listen(self) -> None:
        assert self._worker.stdout and self._worker.stderr
        drain = threading.Thread(target=self._keep_last_words, args=[self._worker.stderr], daemon=True)
        drain.start()
        with suppress(EOFError):
            while True:
                head = json.loads(self._read_line(self._worker.stdout))
                outcomes = [self._read_line(self._worker.stdout) for _ in range(head["outcomes"])]
                problem = Problem(**head["problem"]) if head.get("problem") else None
                reply = Reply(outcomes, head["seconds"], problem)
                self._awaited.pop(head["number"]).set_result(reply)
        status = self._worker.wait()
        drain.join(timeout=1)
        ending = (
            f"exited with status {status}" if status >= 0 else f"was killed ({signal.strsignal(-status)})"
        )
        last_words = b" ".join(list(self._last_words)).decode(errors="replace")
        self._ended.set_result(Reply(problem=Problem(f"the worker {ending}", last_words)))
        for answer in list(self._awaited.values()):
            answer.set_result(self._ended.result())

    def _keep_last_words(self, stream: IO[bytes]) -> None:
        while line := stream.readline(500):
            self._last_words.append(line.strip())

    def _read_line(self, stream: IO[bytes]) -> bytes:
        """Messages and logs name the user's files, not their copies."""
        line = stream.readline()
        if not line.endswith(b"\n"):
            raise EOFError
        return line[:-1].replace(bytes(self._mirror), b"")


def leased_folder() -> tuple[Path, int]:
    """A folder that is removed once no process holds the descriptor, however they end."""
    root = Path(tempfile.mkdtemp(prefix="holmgang-ray-")).resolve()
    expiry, lease = os.pipe()
    # Orphaned and in a session of its own, the janitor is spared when Ray kills the actor's children.
    janitor = 'exec 3<&0; (read _ <&3; rm -rf "$0" || { sleep 1; chmod -R u+rwX "$0"; rm -rf "$0"; }) &'
    subprocess.run(
        ["/bin/sh", "-c", janitor, root],
        stdin=expiry,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        check=True,
    )
    os.close(expiry)
    return root, lease


def install(cargo: Cargo, root: Path, environment: dict[str, str]) -> Path:
    """The program to run. A node's own copy, if it is the same to the byte, has the C++ SDK beside it."""
    libraries = root / "lib/holmgang"
    for name, file in cargo.libraries.items():
        file.write(libraries / name)
    environment["LD_LIBRARY_PATH"] = ":".join(filter(None, [str(libraries), os.getenv("LD_LIBRARY_PATH")]))
    own = Path(cargo.program_path)
    with suppress(OSError):
        if os.access(own, os.X_OK) and own.read_bytes() == cargo.program.content:
            return own
    copy = root / "bin" / own.name
    cargo.program.write(copy)
    return copy


def survey() -> list[dict[str, Any]]:
    """The living nodes."""
    import ray
    from ray._private.state import available_resources_per_node

    free = available_resources_per_node()
    return [
        {
            "id": node["NodeID"],
            "name": node["NodeManagerAddress"],
            "cores": int(node["Resources"].get("CPU", 0)),
            "free_cores": int(free.get(node["NodeID"], {}).get("CPU", 0)),
        }
        for node in ray.nodes()
        if node["Alive"]
    ]
