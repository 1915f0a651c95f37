"""A PaintBol agent. docs/tutorial.md makes a better one, and docs/agents.md lists all that `me` can do."""

from holmgang.paintbol import Agent, Player


class Bot(Agent):
    # A parameter, which the command line can set: @NAME@:min_chance=0.8
    min_chance = 0.4

    def act(self, me: Player) -> None:
        """Called twice a game second. Each player has its own Bot, so `self` can hold its memory."""
        if not me.playing:  # It was hit, and will be back in a few seconds.
            return

        if enemy := me.nearest_enemy:
            me.report("fight")  # Names the state in replays.
            me.aim(enemy)
            shot = me.hit_chance(enemy)
            if shot and shot.clear and me.distance_to(enemy) < 30:
                me.stop()  # Standing still steadies the aim.
                if me.cooldown == 0 and shot.chance >= self.min_chance:
                    me.shoot()
            else:
                me.move_to(enemy, "run")
        elif not me.moving:  # A destination lasts until it is reached.
            me.report("explore")
            me.move_to((me.random.uniform(0, me.map_size.x), me.random.uniform(0, me.map_size.z)), "run")
