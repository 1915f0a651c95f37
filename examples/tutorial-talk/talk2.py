from holmgang.paintbol import Agent, Order, Player, Shoot, Site


class Bot(Agent):
    def start(self, me: Player) -> None:
        self.goal = me.id % 2  # The id of a site.

    def act(self, me: Player) -> None:
        if not me.playing:
            return
        if me.captain:
            self.goal = me.targets[me.id % 2]
            self.command(me)
        for message in me.messages:
            for item in message.items:
                if isinstance(item, Order) and message.from_captain and item.seat == me.id:
                    self.goal = item.site
        self.hold(me, me.sites[self.goal])

    def hold(self, me: Player, site: Site) -> None:
        if has_arrived := me.distance_to(site) < site.radius / 2:
            me.stop()
        else:
            me.move_to(site, "run")
        if enemy := me.nearest_enemy:
            me.aim(enemy)
            if me.can(Shoot()):
                me.shoot()
        elif has_arrived:
            me.look(me.facing + 120)

    def command(self, me: Player) -> None:
        first = me.team_index * me.rules.team_size
        seats = range(first, first + me.rules.team_size)
        orders = [Order(me.team, me.targets[seat % 2], seat) for seat in seats]
        me.communicate(me.rules.talk_range, orders)
