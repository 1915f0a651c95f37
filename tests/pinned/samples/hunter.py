"""An entrant of the sample databases, which know it by these very bytes."""

from holmgang.paintbol import Agent, Player


class Hunter(Agent):
    last_turn = 1000

    def act(self, me: Player) -> None:
        if me.turn > self.last_turn:
            raise ValueError("a sample fault")
        if not me.playing:
            return
        if enemy := me.nearest_enemy:
            me.aim(enemy)
            if me.cooldown == 0:
                me.shoot()
        elif not me.moving:
            me.move_to((me.random.uniform(0, me.map_size.x), me.random.uniform(0, me.map_size.z)), "run")
