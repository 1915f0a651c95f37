"""A Tanks' Assault agent for any seat, in both modes. docs/agents.md lists all that `me` can do."""

from holmgang.geometry import wrap_degrees
from holmgang.tanks import Agent, Player


class Bot(Agent):
    # A parameter, which the command line can set: @NAME@:reach=15
    reach = 25.0

    def act(self, me: Player) -> None:
        """Called ten times a game second. An order to drive lasts until the next one."""
        foe = me.nearest_foe
        if foe is None:
            me.report("wait")  # Names the state in replays.
            me.stop()
        elif me.distance_to(foe) > self.reach or not me.line_to(foe).clear:
            me.report("hunt")
            me.move_to(foe)
        else:
            me.report("attack")
            aim = me.lead(foe)  # The gun points where the hull does.
            me.head(aim)
            if me.loaded and abs(wrap_degrees(aim - me.facing)) < 3:
                me.fire()
            if me.can_launch:
                me.launch(foe)
