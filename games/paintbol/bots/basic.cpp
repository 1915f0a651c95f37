#include "bots/basic.hpp"

#include <algorithm>

namespace holmgang::paintbol {
namespace {

/// Nearer than this it stands still to aim; further off it closes in.
constexpr float firing_distance = 35;
constexpr float good_enough = 0.55F;
/// After aiming this long the chance will not get any better.
constexpr float patience = 1.5F;

struct BasicTurn {
  Player& me;
  BasicBot& bot;
  bool sees_enemy = false;
  SeenPlayer enemy;
  HitChance shot;
};

bool can_strike(const BasicTurn& turn) { return turn.sees_enemy && within_melee_reach(turn.me, turn.enemy); }
bool can_fire(const BasicTurn& turn) {
  return turn.sees_enemy && turn.shot.clear && turn.me.distance_to(turn.enemy.position) < firing_distance;
}

void fire_if_good(BasicTurn& turn) {
  Player& me = turn.me;
  me.aim(turn.enemy);
  const bool waited = me.aiming().value_or(Aiming{}).time >= patience && !me.moving();
  if (me.cooldown() == 0 && turn.shot.clear && (turn.shot.chance >= good_enough || waited))
    me.shoot(turn.bot.parameters.aim_error);
}

void run_about(BasicTurn& turn) {
  Player& me = turn.me;
  if (me.moving()) return;
  const auto shot = std::ranges::find(me.noises(), Activity::shoot, &Noise::action);
  me.move_to(shot == me.noises().end() ? random_point(me)
                                       : kept_on_map(me, ahead(me.position(), shot->direction, 30)),
             Pace::run);
}

ai::StateMachine<BasicState, BasicTurn> basic_machine() {
  using enum BasicState;
  ai::StateMachine<BasicState, BasicTurn> machine;
  machine.transition_from_any(melee, can_strike)
      .transition_from_any(shoot, [](BasicTurn& turn) { return can_fire(turn) && !can_strike(turn); })
      .transition_from_any(
          chase, [](BasicTurn& turn) { return turn.sees_enemy && !can_fire(turn) && !can_strike(turn); })
      .transition({chase, shoot, melee}, search, [](BasicTurn& turn) { return !turn.sees_enemy; })
      .transition({search}, explore, [](BasicTurn& turn) { return !turn.me.moving(); });

  machine.during(explore, run_about)
      .during(chase,
              [](BasicTurn& turn) {
                turn.me.move_to(turn.enemy.position, Pace::run);
                fire_if_good(turn);
              })
      .during(shoot,
              [](BasicTurn& turn) {
                if (turn.me.moving()) turn.me.stop();
                fire_if_good(turn);
              })
      .during(melee,
              [](BasicTurn& turn) {
                turn.me.aim(turn.enemy);
                if (turn.me.cooldown() == 0) turn.me.melee();
              })
      .on_entering(search, [](BasicTurn& turn) { turn.me.move_to(turn.bot.memory.last_seen, Pace::run); });
  return machine;
}

}  // namespace

void BasicBot::act(Player& me) {
  if (!me.playing()) {
    memory = {};
    me.report("disabled");
    return;
  }
  BasicTurn turn{me, *this};
  if (const std::vector<SeenPlayer> enemies = memory.reflexes.noticed_enemies(me, parameters);
      !enemies.empty()) {
    turn.sees_enemy = true;
    turn.enemy = enemies.front();
    turn.shot = me.hit_chance(turn.enemy).value_or(HitChance{});
    memory.last_seen = turn.enemy.position;
  }
  static const auto machine = basic_machine();
  machine.update(memory.machine, turn);
  me.report(name_of(memory.machine.state));
}

}  // namespace holmgang::paintbol
