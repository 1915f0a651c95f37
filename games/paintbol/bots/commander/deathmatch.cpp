#include <algorithm>

#include "bots/commander/commander.hpp"

// Whoever waits has the first shot. So it waits while the enemy keeps coming, and otherwise hunts. Enemies
// who wait turn towards noises, so some of the team stay behind and shout, and the hunters come from behind.
namespace holmgang::paintbol::commander {
namespace {

constexpr float memory_of_a_camper = 150, quiet_before_a_hunt = 18;

/// The nearest enemy that it last knew to stay put.
Contact* nearest_camper(const Turn& turn) {
  Contact* nearest = nullptr;
  for (Contact& enemy : turn.team(turn.foe())) {
    if (enemy.still_for < 1 || turn.now - enemy.time > memory_of_a_camper) continue;
    if (nearest == nullptr || turn.distance(enemy.player.position) < turn.distance(nearest->player.position))
      nearest = &enemy;
  }
  return nearest;
}

Duty hunt(Turn& turn, Contact& camper) {
  const Vec3 place = camper.player.position;
  std::optional<Vec3>& way = turn.life.roaming_to;
  if (!way || ground_distance(*way, place) > 40) {
    way = turn.parameters.terrain && turn.me.grenades() > 0 ? flank_of(turn, camper).value_or(place) : place;
  }
  if (camper.shelled < camper.time && turn.distance(place) < throwing_range(turn.me.rules()) &&
      lob(turn, place))
    camper.shelled = turn.now;
  const bool awaits_burst = turn.now - camper.shelled < turn.me.rules().grenade_fuse + 3;
  if (awaits_burst) return {"flush", turn.here};
  // After a burst that it was not seen to flee, or if the spot is empty, the enemy is gone.
  if (camper.shelled >= camper.time || turn.distance(place) < 8) {
    camper = {};
    way.reset();
    return {"flush", turn.here};
  }
  if (turn.distance(*way) < 2 || (!turn.me.moving() && turn.life.goal == way)) way = place;
  return {"hunt", *way, turn.distance(place) > turn.me.rules().sight_range + 8 ? Pace::run : Pace::walk};
}

}  // namespace

Duty plan_deathmatch(Turn& turn) {
  if (turn.now - turn.memory.last_contact <= quiet_before_a_hunt) return {"wait", turn.here};
  const bool lures = turn.parameters.lie && turn.talks();
  // A last life is worth a bonus, and keeps the team from being wiped out.
  const bool is_spared = turn.me.lives() == 1 && turn.me.rules().lives > 1;
  if (is_spared || (lures && turn.rank() == 0 && turn.team_size() > 2)) {
    if (lures) turn.say(turn.me.rules().talk_range, {});
    return {lures ? "lure" : "wait", turn.here};
  }
  if (Contact* camper = nearest_camper(turn)) return hunt(turn, *camper);
  std::optional<Vec3>& way = turn.life.roaming_to;
  if (!way || (!turn.me.moving() && turn.life.goal == way) || turn.distance(*way) < 3)
    way = random_point(turn.me);
  return {"search", *way};
}

}  // namespace holmgang::paintbol::commander
