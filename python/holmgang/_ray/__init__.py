"""The bridge between the program and a Ray cluster, which `--ray` starts.

Each line on stdin and stdout is a JSON object; src/lab/ray/ray_runner.cpp is the other end.
"""

import importlib.util
import json
import logging
import os
import socket
import sys
import threading
from typing import NoReturn
from urllib.parse import urlsplit

from holmgang._extras import install_command
from holmgang._ray.link import Link
from holmgang._ray.node import Problem
from holmgang._ray.packing import pack

SECONDS_TO_ANSWER = 10
SECONDS_TO_JOIN = 60


def main() -> NoReturn:
    link = Link()
    request = json.loads(sys.stdin.buffer.readline())
    try:
        if importlib.util.find_spec("ray") is None:
            raise Problem(
                f"--ray needs Ray, which {sys.executable} lacks. Name another Python in HOLMGANG_PYTHON,"
                f" or run: {install_command('ray')}",
                bad_input=True,
            )
        check_address(request["address"])
        cargo = pack(request["shipment"])
        join(request["address"], link)

        from holmgang._ray.dispatcher import Dispatcher

        Dispatcher(link, cargo, request["jobs"]).run()
    except Problem as problem:
        link.fail(problem)


def check_address(address: str) -> None:
    """Ray itself would retry for minutes, and takes some words as an order to start a cluster."""
    if address == "auto":
        return
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if parts.scheme not in ("", "ray") or not parts.hostname or not parts.port or parts.path:
            raise ValueError(address)
        socket.create_connection((parts.hostname, parts.port), SECONDS_TO_ANSWER).close()
    except ValueError:
        raise Problem(
            f"--ray: {address!r} is not HOST:PORT, ray://HOST:PORT or auto", bad_input=True
        ) from None
    except OSError as error:
        raise Problem(
            f"--ray: nothing answers at {address} ({error.strerror or error})."
            " To start a cluster: ray start --head --disable-usage-stats",
            bad_input=True,
        ) from None


def join(address: str, link: Link) -> None:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Or the cluster would go on working for a ray:// client that has been killed.
    os.environ["RAY_CLIENT_RECONNECT_GRACE_PERIOD"] = "0"
    # Or under `uv run`, Ray would start its workers with uv in a copy of the bridge's folder.
    os.environ["RAY_ENABLE_UV_RUN_RUNTIME_ENV"] = "0"
    import ray

    refusal = f"--ray: cannot join the cluster at {address}"
    too_slow = Problem(
        f"{refusal} within {SECONDS_TO_JOIN} s. Is that Ray's port, and is this machine one of its nodes?",
        bad_input=True,
    )
    deadline = threading.Timer(SECONDS_TO_JOIN, link.fail, [too_slow])
    deadline.start()
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except Exception as error:
        raise Problem(refusal, str(error), bad_input=True) from None
    finally:
        deadline.cancel()
