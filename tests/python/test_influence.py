"""The SDK's influence map against the values of tests/ai/influence_map_test.cpp, and the terrain queries."""

import math

import pytest
from conftest import Holmgang
from sdk_support import play, write_bot


def printed_by(holmgang: Holmgang, code: str) -> list[str]:
    head = "from holmgang.influence import InfluenceMap\ndef act(self, me): pass\ndef start(self, me):"
    write_bot(holmgang, head + code.replace("InfluenceMap", "self.InfluenceMap"))
    return play(holmgang).lines


def test_an_influence_map_has_the_known_values(holmgang: Holmgang) -> None:
    stamped, *lines = printed_by(
        holmgang,
        """
        wide = InfluenceMap((50, 20), 10)
        wide.stamp((5, 5), 20, 4), wide.stamp((45, 15), 5, -1), wide.stamp((5, 5), 0, 100)
        print(*wide.values)
        print(wide.at((19, 0)), wide.at((1e30, 1e30)), *wide.peak(), *wide.grid(3).shades[:3])
        middle, corner = InfluenceMap((30, 30), 10), InfluenceMap((30, 30), 10)
        middle.stamp((15, 15), 1, 8), corner.stamp((25, 5), 1, 8)
        middle.spread(0.5), corner.spread(0.5)
        print(*map(round, middle.values + corner.values))
        middle.scale(2), middle.add(corner, -1)
        print(*map(round, middle.values))
        print(len(InfluenceMap((101, 100), 1).grid(1).shades))
        for mistake in lambda: InfluenceMap((30, 30), 0), lambda: middle.add(wide):
            try: mistake()
            except ValueError: print("refused")
        """,
    )
    expected = [4, 2, 0, 0, 0, 2, 4 - 2 * math.sqrt(2), 0, 0, -1]
    assert [float(value) for value in stamped.split()] == pytest.approx(expected)
    assert lines == [
        "2.0 -1.0 5.0 5.0 9 6 0",
        "0 1 0 1 4 1 0 1 0 0 1 6 0 0 1 0 0 0",
        "0 1 -6 2 8 1 0 2 0",
        "2550",
        "refused",
        "refused",
    ]


def test_an_agent_surveys_and_its_grid_reaches_the_replay(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            from holmgang.influence import InfluenceMap
            if me.turn == 0:
                print(me.survey((20, 20), [(25, 20), me.position]), me.survey((-5, 0)))
                print(me.ask(HidingPlaceQuery((20, 0, 20))).reason, me.hiding_place((20, 0, 20)))
                threat = InfluenceMap(me.map_size, 20)
                threat.stamp((30, 10), 5, 1)
                me.draw(threat.grid(1, "red"))
        """,
    )
    played = play(holmgang)
    assert played.lines == [
        "Survey(height=0.0, view=1.0, exposure=1.0, cover=0.0) None",
        "there is no hiding place within reach None",
    ]
    (grid,) = played.records("drawing")
    assert (grid["draw"], grid["cell_size"], grid["columns"], grid["shades"]) == ("grid", 20, 2, [0, 9, 0, 0])
