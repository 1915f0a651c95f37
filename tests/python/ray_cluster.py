"""A real Ray cluster in namespaces of its own: it has only loopback, and no process of it outlives it."""

import os
import secrets
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from arena import wait_until

ADDRESS = "127.0.0.1:6379"
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
TOOLS = f"{os.environ['PATH']}:/usr/sbin:/sbin"
# So that a lost node is noticed within seconds.
QUICK_CHECKS = {
    "RAY_health_check_initial_delay_ms": "0",
    "RAY_health_check_period_ms": "500",
    "RAY_health_check_failure_threshold": "4",
}


def children_of(process):
    return [int(word) for word in Path(f"/proc/{process}/task/{process}/children").read_text().split()]


class Cluster:
    """Nodes have one core each, and see an empty folder in place of `private`."""

    def __init__(self, private):
        self.private = private
        self.nodes = []
        self.keeper = subprocess.Popen(
            [*ISOLATED, "sh", "-c", "ip link set lo up && echo up && cat; exit"],
            env={"PATH": TOOLS},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if (answer := self.keeper.stdout.readline()) != "up\n":
            self.keeper.communicate()
            pytest.skip(f"Ray is run only in a network namespace, and none can be made: {answer}")
        [self.first_process] = children_of(self.keeper.pid)
        # Short, because it holds sockets.
        self.temporary = Path(tempfile.mkdtemp(prefix="ray", dir="/tmp"))
        self.environment = {
            "PATH": TOOLS,
            "HOME": str(self.temporary),
            "TMPDIR": str(self.temporary),
            "HOLMGANG_PYTHON": sys.executable,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            **QUICK_CHECKS,
        }

    def start(self, *command, env=None, **options):
        """The command is the only child of the process that is returned."""
        enter = ["nsenter", f"--target={self.first_process}", "--user", "--net", "--pid", "--mount"]
        return subprocess.Popen(
            [*enter, "--preserve-credentials", "env", f"--chdir={self.private}", *map(str, command)],
            env={**self.environment, **(env or {})},
            stdin=subprocess.DEVNULL,
            text=True,
            **options,
        )

    def add_node(self):
        """The first is the head. Any other has its own process namespace, so that it can die all at once."""
        name = f"node-{len(self.nodes)}"
        role = ["--head", "--include-dashboard=false"] if not self.nodes else [f"--address={ADDRESS}"]
        ray = [
            sys.executable,
            "-m",
            "ray.scripts.scripts",
            "start",
            *role,
            "--block",
            "--disable-usage-stats",
        ]
        ray += ["--node-ip-address=127.0.0.1", "--num-cpus=1", "--object-store-memory=100000000"]
        ports = 20_000 + 1000 * len(self.nodes)
        ray += [f"--min-worker-port={ports}", f"--max-worker-port={ports + 999}"]
        script = f"cd / && mount -t tmpfs hidden {shlex.quote(str(self.private))} && {shlex.join(ray)}; exit"
        apart = ["--pid", "--fork", "--mount-proc"] if self.nodes else ["--mount"]
        log = self.temporary / f"{name}.log"
        with log.open("w") as stream:
            variables = {"NODE_NAME": name, "PYTHONUNBUFFERED": "1"}
            node = self.start(
                "unshare", *apart, "sh", "-c", script, env=variables, stdout=stream, stderr=stream
            )
        self.nodes.append(node)
        wait_until(lambda: "Ray runtime started" in log.read_text() or node.poll() is not None)
        assert node.poll() is None, log.read_text()
        return name

    def send_signal(self, started, number):
        [command] = children_of(started.pid)
        os.kill(command, number)

    def kill_last_node(self):
        [unshare] = children_of(self.nodes[-1].pid)
        [first_process] = children_of(unshare)
        os.kill(first_process, signal.SIGKILL)
        self.nodes[-1].wait()

    def processes(self, word):
        """The cluster's processes that have the word in their command line."""
        listing = self.start("sh", "-c", r"grep -a '' /proc/[0-9]*/cmdline", stdout=subprocess.PIPE)
        return [line for line in listing.communicate()[0].splitlines() if word in line]

    def close(self):
        self.keeper.communicate()
        for node in self.nodes:
            node.wait()
        shutil.rmtree(self.temporary)
