#include <algorithm>
#include <cmath>

#include "bots/tactician/tactician.hpp"

// A shot needs time to steady, and losing sight of the target loses that time. So whoever fires at once and
// then hides meets only snap shots, from an enemy who must stand up and walk to find it again.
namespace holmgang::paintbol::tactician {
namespace {

/// Nearer than this, the enemy's snap shot is too good to step out into.
constexpr float least_peeking_distance = 18;
constexpr float patience_for_a_line = 5;

Attention attention_of(const Player& me, const SeenPlayer& enemy) {
  const float off = std::abs(wrap_degrees(bearing(enemy.position, me.position()) - enemy.facing));
  // One who aims faces its target exactly. Shooting and talking hide the aim.
  if (enemy.action == Activity::aim || enemy.action == Activity::shoot ||
      enemy.action == Activity::communicate)
    return off < 1 ? Attention::aiming_at_me : Attention::elsewhere;
  return off < me.rules().field_of_view / 2 ? Attention::facing_me : Attention::elsewhere;
}

/// Prefers a clear line, then the surer hit on the more dangerous enemy.
Opening best_opening(const Turn& turn) {
  Opening best{turn.enemies.front()};
  float most = -1;
  for (const SeenPlayer& enemy : turn.enemies) {
    const Attention attention = attention_of(turn.me, enemy);
    for (const BodyPart part : {BodyPart::chest, BodyPart::legs, BodyPart::head}) {
      const HitChance odds = turn.me.hit_chance(enemy, part).value_or(HitChance{});
      // The chance ignores the ground, which takes many shots at the legs.
      const float gain = odds.chance + 0.1F * odds.headshot - (part == BodyPart::legs ? 0.05F : 0);
      const float worth = odds.clear ? 1 + gain * (1 + 0.3F * static_cast<float>(attention)) : 0;
      if (worth <= most) continue;
      most = worth;
      best = {enemy, part, odds, attention};
    }
  }
  return best;
}

float time_aimed(const Player& me, const Opening& opening) {
  const std::optional<Aiming>& aim = me.aiming();
  return aim && aim->target == opening.target.id ? aim->time : 0;
}

/// It takes time to aim only at an enemy who is not looking.
bool worth_firing(const Player& me, const Opening& opening) {
  if (me.cooldown() > 0 || !opening.odds.clear) return false;
  return opening.attention != Attention::elsewhere ||
         opening.odds.chance >= 0.4F - 0.2F * time_aimed(me, opening);
}

/// Gets out of the enemy's sight by the next turn, if it can.
bool hide_from(Turn& turn, const SeenPlayer& enemy) {
  Player& me = turn.me;
  for (const Pace pace : {Pace::crouch, Pace::run}) {
    const bool low = pace == Pace::crouch;
    const float reach = turn_seconds * (low ? me.rules().crouch_speed : me.rules().run_speed);
    const std::optional<HidingPlace> place =
        me.hiding_place(enemy.position, reach, low ? Stance::crouched : Stance::standing);
    if (!place) continue;
    turn.memory.firing_spot = me.position();
    turn.head_for(place->position, pace);
    me.report("hide");
    return true;
  }
  return false;
}

/// Crouches, unless the ground would then take its shot. It waits for a blocked line to clear, then creeps
/// aside.
void hold_ground(Turn& turn, const Opening& opening) {
  Player& me = turn.me;
  me.report("fight");
  if (!opening.odds.clear && time_aimed(me, opening) > patience_for_a_line) {
    turn.head_for(ahead(me.position(), me.bearing_to(opening.target.position) + 60, 4), Pace::crouch, 3);
    return;
  }
  const Vec3 low_eyes = raised(me.position(), height_of(BodyPart::head, Stance::crouched));
  const std::optional<Line> line =
      me.line(low_eyes, raised(opening.target.position, height_of(opening.part, opening.target.stance)));
  if (!opening.odds.clear || !line || line->clear) {
    // Moving to the same spot stops and crouches in one order.
    if (me.moving() || me.stance() == Stance::standing) me.move_to(me.position(), Pace::crouch);
  } else if (me.moving()) {
    me.stop();
  } else {
    me.stand();
  }
  turn.memory.goal.reset();
}

/// Steps out on the side where it last fired. The step is half forwards, because a player faces its way, and
/// short, so that it ends in time for a steady shot.
bool peek(Turn& turn, Vec3 enemy) {
  Player& me = turn.me;
  const std::optional<Vec3> spot = turn.memory.firing_spot;
  if (!spot || me.cooldown() > turn_seconds || me.distance_to(enemy) < least_peeking_distance) return false;
  turn.memory.firing_spot.reset();
  if (me.distance_to(*spot) > me.rules().run_speed * turn_seconds + 1) return false;
  const float slant = std::copysign(0.42F * me.rules().field_of_view,
                                    wrap_degrees(me.bearing_to(*spot) - me.bearing_to(enemy)));
  turn.head_for(
      ahead(me.position(), me.bearing_to(enemy) + slant, 0.77F * me.rules().walk_speed * turn_seconds),
      Pace::walk);
  me.report("peek");
  return true;
}

}  // namespace

void fight(Turn& turn) {
  Player& me = turn.me;
  Opening opening = best_opening(turn);
  const bool strikes = me.cooldown() == 0 && within_melee_reach(me, turn.enemies.front());
  const bool fires = !strikes && worth_firing(me, opening);
  if (strikes) opening.target = turn.enemies.front();
  me.aim(opening.target, opening.part);
  if (strikes) me.melee();
  if (fires) me.shoot(turn.parameters.aim_error);

  turn.memory.firing_spot.reset();
  const bool in_danger = fires || (opening.odds.clear && opening.attention != Attention::elsewhere);
  const bool free_to_move = static_cast<bool>(me.can(Stop{}));
  const bool hides = free_to_move && in_danger && turn.parameters.hide && hide_from(turn, opening.target);
  if (free_to_move && !hides) hold_ground(turn, opening);
  if ((strikes || fires) && (!hides || opening.odds.chance >= sure_chance))
    turn.memory.attacked = opening.target.id;
}

bool lie_in_wait(Turn& turn) {
  Player& me = turn.me;
  const Knowledge& knowledge = turn.memory.knowledge;
  // A second of age counts for as much as 4 m of distance.
  const auto enemy = std::ranges::min_element(knowledge.enemies, {}, [&](const Sighting& sighting) {
    return me.distance_to(sighting.player.position) + 4 * (me.time() - sighting.time);
  });
  if (enemy == knowledge.enemies.end()) return false;
  const float age = me.time() - enemy->time;
  const std::optional<Suspicion>& heard = knowledge.suspicion;
  if (age > 1 && heard && me.time() - heard->time <= turn_seconds &&
      heard->noise.action != Activity::communicate)
    return false;
  if (peek(turn, enemy->player.position)) return true;

  // As the sighting ages, the enemy may have gone round.
  constexpr std::array glances{0.F, 115.F, 0.F, 0.F, -115.F, 0.F};
  const float glance =
      age > 2 ? glances.at(static_cast<std::size_t>(age / turn_seconds) % glances.size()) : 0;
  turn.watch(me.bearing_to(enemy->player.position) + glance);
  me.report("ambush");
  return true;
}

}  // namespace holmgang::paintbol::tactician
