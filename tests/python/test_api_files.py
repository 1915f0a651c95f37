"""holmgang.Map and holmgang.Replay."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from building import ROOT

import holmgang as hg


def test_the_version_is_that_of_the_command(holmgang):
    assert holmgang("--version").stdout.split() == ["holmgang", hg.__version__]


def test_a_map_agrees_with_the_command(holmgang):
    holmgang("map", "generate", "island", "--seed", 3, "--set", "size=100", "-o", "island.hmap")
    info = holmgang.json("map", "info", "island.hmap")
    island = hg.Map.generate("island", seed=np.int64(3), size=np.int32(100))
    assert island.hash == hg.Map(holmgang.folder / "island.hmap").hash == info["hash"]
    assert pickle.loads(pickle.dumps(island)).hash == info["hash"]
    assert list(island.size) == info["size"]
    assert [island.heights.min(), island.heights.max()] == pytest.approx(info["height"])
    assert island.objects()["position"].shape == (info["objects"], 3)


def test_an_imported_map_agrees_with_the_command(holmgang):
    grid = holmgang.write("slope.asc", "ncols 2\nnrows 2\n10 20\n30 40\n")
    info = holmgang.json("map", "import", grid, "--set=size=60", "--set=height=2", "-o", "slope.hmap")
    assert hg.Map.from_heightmap(grid, size=60, height=2).hash == info["hash"]
    with pytest.raises(hg.InputError, match="all water"):
        hg.Map.from_heightmap(grid, sea_level=40)


def test_a_raw_heightmap_takes_its_format_as_keywords(tmp_path):
    heights = np.add.outer(np.arange(10), np.arange(20)) + 100
    heights.astype(">f4").tofile(tmp_path / "ramp.raw")
    with pytest.raises(hg.InputError, match="set its type"):
        hg.Map.from_heightmap(tmp_path / "ramp.raw")
    ramp = hg.Map.from_heightmap(tmp_path / "ramp.raw", type="float32", width=20, byte_order="big", size=60)
    assert list(ramp.size) == [60, 30]
    assert ramp.heights[-1, -1] == ramp.heights.max() > 0


def test_grids_are_read_only_and_indexed_by_z_then_x():
    island = hg.Map.generate("island", seed=3, size=100)
    assert (island.heights.shape, island.water.shape, island.biomes.shape) == ((101, 101), *[(100, 100)] * 2)
    assert (hg.Map.WATERS[island.water[0, 0]], hg.Map.BIOMES[island.biomes[0, 0]]) == ("sea", "ocean")
    objects = island.objects()
    x, y, z = objects["position"][objects["kind"] == "tree"].T
    assert np.abs(island.heights[z.round().astype(int), x.round().astype(int)] - y).max() < 1
    with pytest.raises(ValueError, match="read-only"):
        island.heights[0, 0] = 1


def test_a_map_without_objects_has_empty_arrays():
    objects = hg.Map.generate("island", seed=3, size=100, density=0).objects()
    assert (objects["position"].shape, objects["kind"].shape) == ((0, 3), (0,))


@pytest.mark.parametrize("kind", [hg.Map, hg.Replay])
def test_bad_files_are_refused_by_name(kind, tmp_path):
    (tmp_path / "junk").write_bytes(b"junk")
    for name in ("junk", "gone", "not-utf8-\udcff"):
        with pytest.raises(hg.InputError, match=name[:4]):
            kind(tmp_path / name)


def test_saving_a_map_spares_other_kinds_of_file(tmp_path):
    (tmp_path / "bot.py").write_text("mine")
    with pytest.raises(hg.InputError, match=r"bot\.py"):
        hg.Map.generate("field").save(tmp_path / "bot.py")
    assert (tmp_path / "bot.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("game", "agents", "settings"),
    [
        ("paintbol", ["heuristic", "basic"], {"map.size": 100, "time_limit": 60, "team_size": 3}),
        ("steal-tower", ["greedy", "casual"], {}),
        ("tanks", ["ace", "advanced"], {"time_limit": 30}),
    ],
)
def test_a_replay_agrees_with_its_export(holmgang, game, agents, settings):
    file = holmgang.folder / "m.hreplay"
    result = hg.play(game, agents, seed=7, settings=settings, replay=file)
    holmgang("replay", "export", file, "-o", "m.jsonl")
    header, *records, _ = map(json.loads, (holmgang.folder / "m.jsonl").read_text().splitlines())
    replay = hg.Replay(file)
    assert (replay.result(), replay.config["rules"]) == (result, header["rules"])
    assert replay.map.hash == header["map"]["hash"]

    def table(wanted):
        rows = pd.json_normalize([record for record in records if wanted(record["type"])])
        assert len(rows) > 0
        return rows.dropna(axis="columns", how="all")

    events = table(lambda kind: kind not in ("action", "drawing", "journal", "frame"))
    pd.testing.assert_frame_equal(pd.DataFrame(replay.events()), events, check_like=True)
    pd.testing.assert_frame_equal(pd.DataFrame(replay.actions()), table("action".__eq__), check_like=True)

    frames, exported = replay.frames(), [record for record in records if record["type"] == "frame"]

    def of_players(read):
        return [[read(player) for player in frame["players"]] for frame in exported]

    assert frames["time"].tolist() == [frame["time"] for frame in exported]
    assert frames["agent_state"].tolist() == [frame["agent_states"] for frame in exported]
    assert frames["position"].tolist() == of_players(lambda player: [*player["position"].values()])
    field = "level" if game == "tanks" else "action"
    assert frames[field].tolist() == of_players(lambda player: player[field])
    nowhere = {"x": np.nan, "z": np.nan}
    destinations = of_players(lambda player: [*(player.get("destination") or nowhere).values()])
    np.testing.assert_array_equal(frames.get("destination", np.nan), destinations)


def test_a_replay_of_the_first_format_opens():
    replay = hg.Replay(ROOT / "tests/pinned/samples/v1.hreplay")
    assert replay.frames()["time"][-1] == replay.result()["game_seconds"]
