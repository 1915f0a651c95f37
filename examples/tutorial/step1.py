from holmgang.paintbol import Agent, Player


class Bot(Agent):
    def act(self, me: Player) -> None:
        if not me.playing:
            return
        if enemy := me.nearest_enemy:
            me.aim(enemy)
            if me.cooldown == 0:
                me.shoot()
        if not me.moving:
            me.move_to((me.random.uniform(0, me.map_size.x), me.random.uniform(0, me.map_size.z)), "run")
