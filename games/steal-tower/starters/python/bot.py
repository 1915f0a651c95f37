"""A Steal Tower agent. docs/agents.md lists all that `me` can do."""

from holmgang.steal_tower import Agent, Player


class Bot(Agent):
    # A parameter, which the command line can set: @NAME@:steals=false
    steals = True

    def act(self, me: Player) -> None:
        """Called five times a game second. Being at a site is enough to pick up, unload or steal."""
        sites = me.logs + me.open_warehouses if self.steals else me.logs
        trip = None if me.full or me.load >= me.needed else me.nearest(sites)
        if trip:
            me.report("fetch")  # Names the state in replays.
            me.move_to(trip.site)
        else:
            me.report("deliver")
            me.move_to(me.home)

    def finish(self, me: Player) -> None:
        me.report("Win" if me.won else "Lose")  # With these, `holmgang chain fit` can predict a win rate.
