"""An agent for @GAME@. `holmgang describe @GAME@` lists the game's actions and queries."""

from holmgang.agent import Agent, Player


class Bot(Agent):
    def act(self, me: Player) -> None:
        """Called every turn. With no order, the player carries on as before."""
        if me.turn == 0:
            print(me.observation)  # See it with --show-logs. There are also me.rules and me.briefing.
        for mistake in me.refused:
            print(mistake.action, "was refused:", mistake.reason)

        # Each action and query is a class of the module above: give it to me.order(...) or me.ask(...).
        me.report("idle")  # Names the state in replays.
