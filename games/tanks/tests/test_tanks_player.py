"""The Python Player, against the real engine."""

from conftest import Holmgang
from sdk_support import play, write_bot


def test_tanks_forecasts_come_true(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            assert me.can_launch == bool(me.can(Launch())) and me.loaded == bool(me.can(Fire()))
            foe = me.nearest_foe
            assert foe == me.tanks[1] and me.is_foe(foe) and not me.is_foe(me.self)
            if me.turn == 0:
                assert abs(me.lead(foe.position) - bearing(me.position, foe.position)) < 1e-4
                assert me.ground_at(me.position).height == me.position.y
                assert me.path_to(foe).length >= me.distance_to(foe) - 2
                assert me.launch(foe) and me.move_to(foe) and not me.stop()
            elif me.turn == 1:
                print(me.moving, me.can_launch, [missile.target for missile in me.missiles])
                me.stop()
        """,
        "tanks",
    )
    played = play(holmgang, "--set=mode=duel", "--set=time_limit=1", game="tanks")
    assert (played.log, played.faults["invalid_actions"]) == ("True False [1]\n", 1)


def test_a_shell_and_a_moving_target_meet_at_the_lead(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            from dataclasses import replace
            place, speed = me.position + (16, 0, 0), 0.6 * me.rules.shell_speed
            tank = replace(me.self, position=place, facing=-90, speed=-speed)
            missile = SeenMissile(0, 1, 0, place, Vec3(0, 5, -speed))
            leads = me.lead(tank), me.lead(missile), me.lead(place, (0, speed)), me.lead(place, (0, 99))
            print(*(round(lead, 2) for lead in leads))
        """,
        "tanks",
    )
    # The shell, the target and the line between them make a triangle with sides of 5, 3 and 4.
    assert play(holmgang, "--set=time_limit=0.1", game="tanks").lines == ["36.87 -36.87 36.87 0.0"]
