from holmgang.agent import DrawLine
from holmgang.geometry import ahead
from holmgang.paintbol import Agent, MoveTo, Noise, Player, SeenPlayer


class Bot(Agent):
    reach = 45.0
    min_chance = 0.3

    def start(self, me: Player) -> None:
        self.last_seen: SeenPlayer | None = None

    def act(self, me: Player) -> None:
        if not me.playing:
            self.last_seen = None
            return
        if enemy := me.nearest_enemy:
            self.fight(me, enemy)
            me.communicate(60, [enemy])
            self.last_seen = enemy
        elif told := self.told_of(me):
            me.report("help")
            me.move_to(min(told, key=me.distance_to), "walk")
        elif noise := next((n for n in me.noises if n.action in ("shoot", "run")), None):
            self.investigate(me, noise)
        elif self.last_seen:
            me.report("hunt")
            me.move_to(self.last_seen, "walk")
            self.last_seen = None
        elif not me.moving:
            self.explore(me)

    def fight(self, me: Player, enemy: SeenPlayer) -> None:
        me.report("fight")
        me.aim(enemy)
        shot = me.hit_chance(enemy)
        if shot and shot.clear and me.cooldown == 0 and shot.chance >= self.min_chance:
            me.shoot()
        if shot and shot.clear and me.distance_to(enemy) < self.reach:
            me.move_to(me.position, "crouch")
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

    def told_of(self, me: Player) -> list[SeenPlayer]:
        items = [item for message in me.messages for item in message.items]
        return [item for item in items if isinstance(item, SeenPlayer) and item.team != me.team]
