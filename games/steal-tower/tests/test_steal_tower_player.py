"""The Python Player, against the real engine."""

import pytest
from conftest import Holmgang
from sdk_support import play, write_bot


@pytest.mark.parametrize("kind", ["builder", "thief", "strongman"])
def test_steal_towers_forecasts_come_true(holmgang: Holmgang, kind: str) -> None:
    write_bot(
        holmgang,
        """
        most_picked, top_speed, loot, stolen, place = 0, 0, 0, 0, None
        def act(self, me):
            tally = me.observation.tally
            if tally.logs_stolen > self.stolen:
                print("theft", tally.logs_stolen - self.stolen == self.loot)
            self.loot, self.stolen = me.loot_at(me.builders[1]), tally.logs_stolen
            if not self.stolen: self.most_picked = max(self.most_picked, me.load)
            if self.place: self.top_speed = max(self.top_speed, 5 * ground_distance(me.position, self.place))
            self.place = me.position
            trip = me.nearest(me.open_warehouses if tally.deliveries else me.logs)
            if trip and me.turn == 0:
                assert trip.length == min(me.path_to(log).length for log in me.logs)
            me.move_to(trip.site if trip and not me.full else me.home)
        def finish(self, me):
            talents = me.talents
            print("limits", self.most_picked == talents.field_load, abs(self.top_speed - talents.speed) < 0.1)
        """,
        "steal_tower",
    )
    flags = ["--set", "boosters=0", "--set", "trampolines=0", "--set", "level=3", "--set", "time_limit=90"]
    played = play(holmgang, *flags, agent=f"bot.py:class={kind}", game="steal-tower")
    assert set(played.lines) == {"limits True True"} | (set() if kind == "strongman" else {"theft True"})
