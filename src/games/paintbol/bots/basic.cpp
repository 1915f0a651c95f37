#include "games/paintbol/bots/basic.hpp"

#include <algorithm>

namespace holmgang::paintbol {
namespace {

/// Nearer than this it stands still to aim; further off it closes in.
constexpr float firing_distance = 35;
constexpr float good_enough = 0.55F;
/// After aiming this long the chance will not get any better.
constexpr float patience = 1.5F;

struct Turn {
  Player& me;
  BasicBot& bot;
  bool sees_enemy = false;
  SeenPlayer enemy;
  HitChance shot;
};

bool can_strike(const Turn& turn) { return turn.sees_enemy && within_melee_reach(turn.me, turn.enemy); }
bool can_fire(const Turn& turn) {
  return turn.sees_enemy && turn.shot.clear && turn.me.distance_to(turn.enemy.position) < firing_distance;
}

void fire_if_good(Turn& turn) {
  Player& me = turn.me;
  me.aim(turn.enemy);
  const bool waited = me.aiming() && me.aiming()->time >= patience && !me.moving();
  if (me.cooldown() == 0 && turn.shot.clear && (turn.shot.chance >= good_enough || waited))
    me.shoot(turn.bot.parameters.aim_error);
}

void roam(Turn& turn) {
  Player& me = turn.me;
  if (me.moving()) return;
  const auto shot = std::ranges::find(me.noises(), Activity::shoot, &Noise::action);
  me.move_to(shot == me.noises().end() ? random_point(me)
                                       : kept_on_map(me, ahead(me.position(), shot->direction, 30)),
             Pace::run);
}

ai::StateMachine<BasicState, Turn> make_machine() {
  using enum BasicState;
  ai::StateMachine<BasicState, Turn> machine;
  machine.transition_from_any(melee, can_strike)
      .transition_from_any(shoot, [](Turn& turn) { return can_fire(turn) && !can_strike(turn); })
      .transition_from_any(chase,
                           [](Turn& turn) { return turn.sees_enemy && !can_fire(turn) && !can_strike(turn); })
      .transition({chase, shoot, melee}, search, [](Turn& turn) { return !turn.sees_enemy; })
      .transition({search}, explore, [](Turn& turn) { return !turn.me.moving(); });

  machine.during(explore, roam)
      .during(chase,
              [](Turn& turn) {
                turn.me.move_to(turn.enemy.position, Pace::run);
                fire_if_good(turn);
              })
      .during(shoot,
              [](Turn& turn) {
                if (turn.me.moving()) turn.me.stop();
                fire_if_good(turn);
              })
      .during(melee,
              [](Turn& turn) {
                turn.me.aim(turn.enemy);
                if (turn.me.cooldown() == 0) turn.me.melee();
              })
      .on_entering(search, [](Turn& turn) { turn.me.move_to(turn.bot.memory.last_seen, Pace::run); });
  return machine;
}

}  // namespace

void BasicBot::act(Player& me) {
  if (!me.playing()) {
    memory = {};
    me.report("disabled");
    return;
  }
  Turn turn{me, *this};
  if (const std::vector<SeenPlayer> enemies = memory.reflexes.noticed_enemies(me, parameters);
      !enemies.empty()) {
    turn.sees_enemy = true;
    turn.enemy = enemies.front();
    turn.shot = me.hit_chance(turn.enemy).value_or(HitChance{});
    memory.last_seen = turn.enemy.position;
  }
  static const auto machine = make_machine();
  machine.update(memory.machine, turn);
  me.report(name_of(memory.machine.state));
}

}  // namespace holmgang::paintbol
