"""A PaintBol agent. docs/tutorial.md makes a better one, and docs/agents.md lists all that `me` can do."""

from holmgang.paintbol import Agent, Communicate, Order, Player


class Bot(Agent):
    # A parameter, which the command line can set: @NAME@:min_chance=0.8
    min_chance = 0.4

    def start(self, me: Player) -> None:
        self.goal = me.id // 2 % (len(me.sites) or 1)  # The id of the site that it makes for.

    def act(self, me: Player) -> None:
        """Called twice a game second. Each player has its own Bot, so `self` can hold its memory."""
        if not me.playing:  # It was hit, and will be back in a few seconds.
            return

        if me.sites:
            self.choose_site(me)
        if (enemy := me.nearest_enemy) and not me.carries_flag:
            me.report("fight")  # Names the state in replays.
            me.aim(enemy)
            shot = me.hit_chance(enemy)
            if shot and shot.clear and me.distance_to(enemy) < 30:
                me.stop()  # Standing still steadies the aim.
                if me.cooldown == 0 and shot.chance >= self.min_chance:
                    me.shoot()
            else:
                me.move_to(enemy, "run")
        elif me.sites:  # A team mode: see docs/team-modes.md.
            me.report("objective")
            me.move_to(me.sites[self.goal], "run")
        elif not me.moving:  # A destination lasts until it is reached.
            me.report("explore")
            me.move_to((me.random.uniform(0, me.map_size.x), me.random.uniform(0, me.map_size.z)), "run")

    def choose_site(self, me: Player) -> None:
        if me.rules.mode == "flag":  # Each stand has its team's number.
            self.goal = me.team_index if me.carries_flag else 1 - me.team_index
        elif me.rules.mode == "zones":
            if any(seen.site == self.goal and seen.owner == me.team for seen in me.seen_sites):
                self.goal = (self.goal + 1) % len(me.sites)
        elif me.targets:  # Only the captain knows what scores. Enemies hear this too.
            self.goal = me.targets[0]
            if me.can(order := Communicate(me.rules.talk_range, [Order(me.team, self.goal)])):
                me.order(order)
        else:
            for item in (item for message in me.messages if message.from_captain for item in message.items):
                if isinstance(item, Order):
                    self.goal = item.site
