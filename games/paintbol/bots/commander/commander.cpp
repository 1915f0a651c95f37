#include "bots/commander/commander.hpp"

#include <algorithm>

namespace holmgang::paintbol::commander {
namespace {

Duty plan(Turn& turn) {
  Player& me = turn.me;
  if (me.rules().mode == Mode::orders) return plan_orders(turn);
  if (turn.now < turn.memory.ordered_until && turn.memory.site && !me.carries_flag()) {
    report_to_team(turn, false);
    return hold(turn, "obey", *turn.memory.site, turn.memory.sites[*turn.memory.site].owner == turn.foe());
  }
  if (me.rules().mode == Mode::zones) return plan_zones(turn);
  return me.rules().mode == Mode::flag ? plan_flag(turn) : plan_deathmatch(turn);
}

void carry_out(Turn& turn, const Duty& duty) {
  Player& me = turn.me;
  me.report(duty.name);
  const bool must_turn = duty.shells && !shell(turn, *duty.shells);
  // A way that has ended short of the place is as near as the ground allows.
  const bool has_tried =
      !me.moving() && turn.life.goal && ground_distance(*turn.life.goal, duty.place) < 0.5F;
  const auto is_on_the_way = [&](const Mark& grenade) {
    return turn.distance(grenade.position) < me.rules().grenade_radius + 5 &&
           ground_distance(grenade.position, duty.place) <
               turn.distance(duty.place) + me.rules().grenade_radius;
  };
  if (turn.distance(duty.place) > 0.3F && !has_tried &&
      std::ranges::none_of(turn.life.grenades, is_on_the_way)) {
    turn.head_for(duty.place, duty.pace, 0.2F * turn.distance(duty.place));
    return;
  }
  // Three glances cover all round, and neighbours take them in another order.
  const int glance = static_cast<int>(turn.now / seconds_per_turn) + me.id();
  turn.watch(must_turn ? bearing(turn.here, me.sites()[*duty.shells].position)
                       : static_cast<float>(glance % 3) * 120);
}

}  // namespace

bool Turn::ally_near(Vec3 point, float radius) const {
  return std::ranges::any_of(team(me.team()), [&](const Contact& ally) {
    return now - ally.time < 4 && ground_distance(ally.player.position, point) < radius;
  });
}

void Turn::head_for(Vec3 point, Pace pace, float tolerance) {
  if (!life.goal || !me.moving() || ground_distance(*life.goal, point) > tolerance)
    life.goal = kept_on_map(me, point);
  me.move_to(*life.goal, pace);
}

void Turn::watch(float direction) {
  if (me.moving()) {
    me.stop();
    life.goal.reset();
  } else if (me.stance() == Stance::standing) {
    me.crouch();
  }
  me.look(wrap_degrees(direction));
}

void Turn::say(float range, std::span<const Item> items) {
  speaks = talks();
  voice = std::max(voice, range);
  words.insert(words.end(), items.begin(), items.end());
}

}  // namespace holmgang::paintbol::commander

namespace holmgang::paintbol {

void CommanderBot::act(Player& me) {
  using namespace commander;
  if (!me.playing()) {
    memory.life.reset();
    me.report("disabled");
    return;
  }
  memory.players.resize(me.rules().seats());
  memory.sites.resize(me.sites().size());
  memory.flags.resize(2);
  if (memory.site >= std::ssize(me.sites())) memory.site.reset();
  if (memory.captain >= std::ssize(memory.players)) memory.captain.reset();
  if (!memory.life) memory.life = Life{.start = me.time(), .waiting_since = me.time()};

  Turn turn{me, parameters, memory, *memory.life, me.time(), me.position()};
  take_stock(turn);
  const Duty duty = plan(turn);
  const bool dodges = !me.can(Stop{}) || dodge_grenade(turn);
  if (!turn.enemies.empty() && !me.carries_flag()) {
    fight(turn);
  } else if (!dodges && (duty.presses || (!deal_with_hidden_enemy(turn) && !heed_noise(turn)))) {
    carry_out(turn, duty);
  }
  if (turn.speaks) {
    turn.words.resize(std::min<std::size_t>(turn.words.size(), most_message_items));
    me.communicate(std::min(turn.voice, me.rules().talk_range), std::move(turn.words));
  }
}

}  // namespace holmgang::paintbol
