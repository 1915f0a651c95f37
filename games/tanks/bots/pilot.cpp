#include "bots/pilot.hpp"

namespace holmgang::tanks {
namespace {

float turning_time(const Player& me, float direction) {
  return std::abs(wrap_degrees(direction - me.facing())) / me.rules().turn_rate;
}

/// Roughly the seconds that it would take to destroy that tank, less for one that is close enough to hurt.
float effort_to_destroy(const Player& me, const SeenTank& foe) {
  constexpr float seconds_per_metre = 0.2F;
  constexpr float seconds_per_shell = 0.2F;
  constexpr float seconds_to_round_cover = 4;
  const float distance = me.distance_to(foe);
  const bool exposed = distance < me.rules().shell_range() && me.line_to(foe.position).clear;
  const int shells = foe.health / std::max(me.rules().shell_damage, 1);
  return turning_time(me, bearing(me.position(), foe.position)) + seconds_per_metre * distance +
         seconds_per_shell * static_cast<float>(shells) + (exposed ? 0 : seconds_to_round_cover);
}

/// Whether an assault can still be won at an easy pace.
bool has_time_to_rest(const Player& me) {
  constexpr float seconds_per_kill = 15;
  const Rules& rules = me.rules();
  if (rules.mode != Mode::assault || rules.player_repair == 0) return false;
  const auto kills_left = static_cast<float>(rules.kills_to_win - me.observation().tally.kills);
  return rules.endless || me.time() + seconds_per_kill * kills_left < rules.time_limit;
}

}  // namespace

const SeenTank* PilotBot::choose_target(Player& me) {
  // Another must be this many seconds easier, or it would waver between two.
  constexpr float loyalty = 1.5F;
  const auto is_target = [&](const SeenTank& tank) {
    return tank.seat == memory.target && tank.life == memory.target_life && me.is_foe(tank);
  };
  if (memory.target >= 0 && std::ranges::none_of(me.tanks(), is_target)) {
    memory.target = -1;
    memory.decides_at = me.time() + parameters.handicap.reaction_time;
  }
  if (memory.decides_at && me.time() < *memory.decides_at) return nullptr;
  memory.decides_at.reset();
  const SeenTank* best = nullptr;
  float least = HUGE_VALF;
  for (const SeenTank& tank : me.tanks()) {
    if (!me.is_foe(tank)) continue;
    const float effort = effort_to_destroy(me, tank) - (is_target(tank) ? loyalty : 0);
    if (effort < least) std::tie(best, least) = std::pair(&tank, effort);
  }
  if (best != nullptr) std::tie(memory.target, memory.target_life) = std::pair(best->seat, best->life);
  return best;
}

void PilotBot::act(Player& me) {
  if (!me.self().alive) return;
  const SeenTank* foe = choose_target(me);
  if (foe == nullptr) {
    memory.driver.halt(me);
    if (!memory.decides_at) me.report("Rest");
    return;
  }
  const float distance = me.distance_to(*foe);
  const float reach = std::min(parameters.range, 0.9F * me.rules().shell_range());
  memory.firing = distance < reach + (memory.firing ? range_margin : 0) && me.line_to(foe->position).clear;
  memory.gunner.watch(me, parameters.handicap, *foe, memory.firing);
  if (memory.firing) {
    const bool backs = distance < std::min(parameters.standoff, reach) &&
                       me.line_to(ahead(me.position(), me.facing(), -2 * tank_radius)).drivable;
    memory.driver.face(me, memory.gunner.aim(me, *foe), backs ? -1 : 0);
    memory.gunner.fire_if_aimed(me, parameters.handicap, *foe);
    if (me.can_launch()) me.launch(foe->seat);
    me.report("Fire");
  } else if (100 * me.health() < parameters.rest_below * me.self().full_health && has_time_to_rest(me)) {
    memory.driver.face(me, bearing(me.position(), foe->position));
    me.report("Rest");
  } else {
    memory.driver.travel(me, foe->position);
    me.report("Hunt");
  }
}

}  // namespace holmgang::tanks
