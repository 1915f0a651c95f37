"""The requests for endless terrain, as the app makes them."""

import base64
import json
from contextlib import ExitStack
from urllib.parse import quote

import pytest
from served import Served, Viewer
from websockets.sync.client import connect

TRAINING = {"generator": "perlin", "seed": 1, "reach": 100}


@pytest.fixture
def server(arena):
    served = Served(arena, "serve")
    yield served
    served.stop()


def train(server, **changes):
    request = quote(json.dumps({**TRAINING, **changes}))
    target = f"/api/games/tanks/training?token={server.token}&request={request}"
    address = f"ws://127.0.0.1:{server.address.port}{target}"
    return connect(address, max_size=None, max_queue=None, proxy=None)


def test_the_tank_rides_on_the_chunk_that_is_drawn(server):
    with train(server, x=-100_000, z=100_000) as socket:
        viewer = Viewer(socket)
        ride = viewer.until("ride")
        (x, column), (z, row) = (divmod(round(ride[axis]), 240) for axis in "xz")
        chunk = viewer.until("chunk", x=x, z=z, step=1)
    grid = next(message for message in viewer.seen if message["type"] == "grid" and message["step"] == 1)
    vertices = base64.b64decode(grid["vertices"])
    vertex = list(zip(vertices[::2], vertices[1::2], strict=True)).index((column, row))
    assert memoryview(base64.b64decode(chunk["heights"])).cast("f")[vertex] == pytest.approx(ride["y"])


def test_bad_requests_are_refused_with_the_cause(server):
    for changes, cause in [
        ({"generator": "perlim"}, "perlin"),
        ({"settings": {"octaves": 99}}, "octaves"),
        ({"options": {"tank": "huge"}}, "heavy"),
        ({"reach": 1e9}, "reach"),
        ({"x": 1e12}, "x must"),
        ({"x": 1e30}, "x: the number is out of range"),
    ]:
        with train(server, **changes) as socket:
            assert cause in Viewer(socket).until("error")["message"]
    for body, cause in [({"generator": "field"}, "no endless terrain"), ({"step": 3}, "1, 2, 4, 6")]:
        assert cause in server.ask("chunks", {"generator": "perlin", **body}, status=400)["error"]


def test_eight_windows_train_at_once(server):
    with ExitStack() as windows:
        for _ in range(8):
            Viewer(windows.enter_context(train(server, settings={"octaves": 1}))).until("ride")
        with train(server) as ninth:
            assert "close one first" in Viewer(ninth).until("error")["message"]
