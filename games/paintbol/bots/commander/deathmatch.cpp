#include <algorithm>

#include "bots/commander/commander.hpp"

// Whoever waits has the first shot. So it waits while it leads or the enemy keeps coming, and otherwise
// hunts.
namespace holmgang::paintbol::commander {
namespace {

/// The nearest enemy that it last knew to stay put.
Contact* nearest_camper(const Turn& turn) {
  Contact* nearest = nullptr;
  for (Contact& enemy : turn.team(turn.foe())) {
    if (enemy.still_for < 1 || turn.now - enemy.time > turn.k().hunt_memory) continue;
    if (nearest == nullptr || turn.distance(enemy.player.position) < turn.distance(nearest->player.position))
      nearest = &enemy;
  }
  return nearest;
}

Duty hunt(Turn& turn, Contact& camper) {
  const Vec3 place = camper.player.position;
  std::optional<Vec3>& way = turn.life.roaming_to;
  if (!way || ground_distance(*way, place) > 40) {
    way = turn.parameters.terrain && turn.me.grenades() > 0 && turn.k().flank > 0
              ? flank_of(turn, camper).value_or(place)
              : place;
  }
  if (camper.shelled < camper.time && turn.distance(place) < 34 && lob(turn, place))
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
  Player& me = turn.me;
  if (!turn.enemies.empty() && turn.talks() && turn.parameters.teamwork && turn.k().danger > 0 &&
      turn.now - turn.memory.last_report > turn.k().report) {
    turn.memory.last_report = turn.now;
    std::vector<Item> items{self_of(me)};
    items.insert(items.end(), turn.enemies.begin(), turn.enemies.end());
    turn.say(turn.k().danger, items);
  }
  const bool is_quiet = turn.now - turn.memory.last_contact > turn.k().camp;
  if (Contact* camper = nearest_camper(turn); camper != nullptr && (is_quiet || turn.k().raiders > 0))
    return hunt(turn, *camper);
  if (!is_quiet || turn.memory.lead >= static_cast<int>(turn.k().lead)) return {"wait", turn.here};
  std::optional<Vec3>& way = turn.life.roaming_to;
  if (!way || (!me.moving() && turn.life.goal == way) || turn.distance(*way) < 3) way = random_point(me);
  if (turn.k().pauses > 0 &&
      static_cast<int>(turn.now / seconds_per_turn) % static_cast<int>(turn.k().pauses) < 3)
    return {"search", turn.here};
  return {"search", *way, static_cast<Pace>(turn.k().roam_pace)};
}

}  // namespace holmgang::paintbol::commander
