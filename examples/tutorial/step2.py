from holmgang.paintbol import Agent, Player, SeenPlayer


class Bot(Agent):
    reach = 45.0
    min_chance = 0.3

    def act(self, me: Player) -> None:
        if not me.playing:
            return
        if enemy := me.nearest_enemy:
            self.fight(me, enemy)
        elif not me.moving:
            self.explore(me)

    def fight(self, me: Player, enemy: SeenPlayer) -> None:
        me.report("fight")
        me.aim(enemy)
        shot = me.hit_chance(enemy)
        if shot and shot.clear and me.cooldown == 0 and shot.chance >= self.min_chance:
            me.shoot()
        if shot and shot.clear and me.distance_to(enemy) < self.reach:
            me.stop()
        else:
            me.move_to(enemy, "walk")

    def explore(self, me: Player) -> None:
        me.report("explore")
        me.move_to((me.random.uniform(0, me.map_size.x), me.random.uniform(0, me.map_size.z)), "run")
