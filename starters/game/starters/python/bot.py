"""An agent for my-game. The classes in holmgang.my_game say all that it can see and do."""

from holmgang.my_game import Agent, Dig, MoveTo, Player


class Bot(Agent):
    def act(self, me: Player) -> None:
        """Called five times a game second."""
        seen, size = me.observation, me.briefing.map_size
        if seen.can_dig:
            me.order(Dig())
        elif seen.gems:
            me.order(MoveTo(seen.gems[0].position.x, seen.gems[0].position.z))
        elif not seen.moving:
            me.order(MoveTo(me.random.uniform(0, size.x), me.random.uniform(0, size.z)))
