from holmgang.agent import DrawLine
from holmgang.geometry import ahead
from holmgang.paintbol import Agent, MoveTo, Noise, Player, SeenPlayer


class Bot(Agent):
    reach = 45.0
    min_chance = 0.3

    def act(self, me: Player) -> None:
        if not me.playing:
            return
        if enemy := me.nearest_enemy:
            self.fight(me, enemy)
        elif noise := next((n for n in me.noises if n.action in ("shoot", "run")), None):
            self.investigate(me, noise)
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
        me.move_to((me.random.uniform(0, me.map_size.x), me.random.uniform(0, me.map_size.z)), "walk")

    def investigate(self, me: Player, noise: Noise) -> None:
        me.report("investigate")
        guess = ahead(me.position, noise.direction, 20)
        me.draw(DrawLine(me.position, guess, "yellow"))
        if me.can(MoveTo(guess.x, guess.z)):
            me.move_to(guess, "walk")
