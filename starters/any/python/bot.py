"""An agent for @GAME@. `holmgang describe @GAME@` lists the game's actions and queries."""

from holmgang.agent import Agent, Player


class Bot(Agent):
    def act(self, me: Player) -> None:
        """Called every turn. With no order, the player carries on as before."""
        if me.turn == 0:
            print(me.observation)  # A dict, like me.rules and me.briefing. See it with --show-logs.
        for mistake in me.refused:
            print(mistake.action, "was refused:", mistake.reason)

        # Give orders with me.order({"do": "ACTION", ...}), and ask with me.ask({"ask": "QUERY", ...}).
        me.report("idle")  # Names the state in replays.
