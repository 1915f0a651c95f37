#include <algorithm>
#include <cmath>

#include "bots/heuristic.hpp"

namespace holmgang::paintbol {
namespace {

using Turn = HeuristicBot::Turn;

/// Beyond this, an enemy who has seen nothing is worth creeping closer to.
constexpr float sure_distance = 32;
/// Beyond this, two who crouch could trade misses for a long time.
constexpr float hopeless_distance = 42;
constexpr float ambush_distance = 14;
constexpr float cover_distance = 6;
/// Clear of a grenade meant for the leader.
constexpr float following_distance = 8;

/// Keeps the present way if it leads to about the same place, which saves a path search.
void head_for(Turn& turn, Vec3 point, Pace pace, float tolerance) {
  std::optional<Vec3>& goal = turn.memory.goal;
  if (!goal || !turn.me.moving() || ground_distance(*goal, point) > tolerance)
    goal = kept_on_map(turn.me, point);
  turn.me.move_to(*goal, pace);
}

/// The fastest pace short of running that cannot be heard at `point`.
Pace quiet_pace(const Player& me, Vec3 point) {
  return me.distance_to(point) < noise_reach(Activity::walk) ? Pace::crouch : Pace::walk;
}

void hold_low(Player& me) {
  // Moving to the same spot stops and crouches in one order.
  if (me.moving() || me.stance() == Stance::standing) me.move_to(me.position(), Pace::crouch);
}

/// Followers go with the lowest-numbered ally that they have seen lately.
const Sighting* leader_of(const Turn& turn) {
  const Sighting* leader = nullptr;
  for (const Sighting& ally : turn.memory.knowledge.allies) {
    const Seat to_beat = leader == nullptr ? turn.me.id() : leader->player.id;
    if (ally.player.id < to_beat && turn.me.time() - ally.time < 5) leader = &ally;
  }
  return leader;
}

/// A spot behind a bush or log, or failing that a trunk, on the side away from the target.
std::optional<Vec3> find_cover(const Turn& turn) {
  std::optional<Vec3> best;
  float least = cover_distance;
  for (const SeenObject& object : turn.me.seen_objects()) {
    const bool is_tree = object.kind == ObjectKind::tree;
    const float depth = is_tree ? 1 : std::min(object.size.x, object.size.z) / 2 + 0.7F;
    const Vec3 spot = ahead(object.position, bearing(turn.target.position, object.position), depth);
    const float cost = turn.me.distance_to(spot) + (is_tree ? 2.F : 0.F);
    if (cost >= least) continue;
    least = cost;
    best = spot;
  }
  return best;
}

bool sees_enemy(const Turn& turn) { return !turn.enemies.empty(); }
bool remembers_enemy(const Turn& turn) { return !turn.memory.knowledge.enemies.empty(); }
bool suspects(const Turn& turn) { return turn.memory.knowledge.suspicion.has_value(); }
int turns_in_tactic(const Turn& turn) { return turn.memory.machine.updates; }

/// One enemy, close by, who stands with its back turned.
bool can_ambush(const Turn& turn) {
  return turn.enemies.size() == 1 && !turn.watched_by(turn.target) && turn.target.action != Activity::run &&
         turn.me.distance_to(turn.target.position) < ambush_distance;
}

/// Under the aim of three, or of two while reloading, with cover at hand. One on one, shooting back is safer.
bool needs_cover(const Turn& turn) {
  const auto aims_at_me = [&](const SeenPlayer& enemy) {
    return enemy.action == Activity::aim && turn.watched_by(enemy);
  };
  return std::ranges::count_if(turn.enemies, aims_at_me) > (turn.me.cooldown() > 0 ? 1 : 2) &&
         find_cover(turn);
}

void roam(Turn& turn) {
  if (turn.me.moving() && turns_in_tactic(turn) > 0) return;
  turn.memory.goal = random_point(turn.me);
  turn.me.move_to(*turn.memory.goal, Pace::walk);
}

void keep_formation(Turn& turn) {
  const Sighting* leader = leader_of(turn);
  if (leader == nullptr) return;
  const SeenPlayer& ally = leader->player;
  const float flank = turn.me.id() % 2 == 0 ? 130 : -130;
  const Vec3 expected =
      ahead(ally.position, ally.facing, turn.me.rules().walk_speed * (turn.me.time() - leader->time + 2));
  const Vec3 place = ahead(expected, ally.facing + flank, following_distance);
  head_for(turn, place, turn.me.distance_to(place) > 25 ? Pace::run : Pace::walk, 4);
}

/// Faces near noises and lets their maker come; walks towards far ones, and to any that have gone quiet.
void check_noise(Turn& turn) {
  Player& me = turn.me;
  std::optional<Suspicion>& suspicion = turn.memory.knowledge.suspicion;
  if (!suspicion) return;
  const bool footsteps = suspicion->noise.action <= Activity::run;
  if (footsteps && me.time() - suspicion->time < 1 && turns_in_tactic(turn) % 12 < 5) {
    me.stop();
    me.look(suspicion->noise.direction);
    return;
  }
  head_for(turn, suspicion->guess, quiet_pace(me, suspicion->guess), 6);
  if (me.distance_to(suspicion->guess) < 3) suspicion.reset();
}

void close_in_on_sighting(Turn& turn) {
  Player& me = turn.me;
  const Sighting* enemy = turn.memory.knowledge.nearest_enemy(me);
  if (enemy == nullptr) return;
  const Vec3 place = enemy->player.position;
  if (turn.memory.knowledge.danger_near(place, me.rules().grenade_radius) != nullptr) {
    me.stop();
    me.look(me.bearing_to(place));
    return;
  }
  head_for(turn, place, quiet_pace(me, place), 3);
  if (me.distance_to(place) < 3) turn.memory.knowledge.forget_enemy(enemy->player.id);
}

void rush_from_behind(Turn& turn) { head_for(turn, turn.target.position, Pace::run, 0.5F); }

void engage(Turn& turn) {
  Player& me = turn.me;
  if (!sees_enemy(turn)) return;
  const float distance = me.distance_to(turn.target.position);
  const bool unseen_and_far = distance > sure_distance && !turn.watched_by(turn.target);
  if (!turn.shot.clear && me.stance() == Stance::crouched) {
    me.stand();
  } else if (!turn.shot.clear || unseen_and_far) {
    head_for(turn, turn.target.position, Pace::walk, 5);
  } else if (distance > hopeless_distance) {
    head_for(turn, turn.target.position, Pace::crouch, 5);
  } else if (distance < 2 * me.rules().melee_range) {
    head_for(turn, turn.target.position, Pace::run, 0.5F);
  } else {
    // Crouch only where the target would stay in sight.
    const Vec3 low_eyes = raised(me.position(), height_of(BodyPart::head, Stance::crouched));
    const std::optional<Line> line =
        me.line(low_eyes, raised(turn.target.position, height_of(turn.part, turn.target.stance)));
    if (!line || line->clear) {
      hold_low(me);
    } else if (me.moving()) {
      me.stop();
    }
  }
}

void run_for_cover(Turn& turn) {
  if (const std::optional<Vec3> cover = find_cover(turn)) head_for(turn, *cover, Pace::run, 0);
}

ai::StateMachine<Tactic, Turn> make_machine() {
  using enum Tactic;
  ai::StateMachine<Tactic, Turn> machine;
  const auto lost_sight = [](const auto& condition) {
    return [=](Turn& turn) { return !sees_enemy(turn) && condition(turn); };
  };
  machine.transition({explore, follow, investigate, hunt, fight}, ambush, can_ambush)
      .transition({explore, follow, investigate, hunt}, fight, sees_enemy)
      .transition(
          {ambush}, fight,
          [](Turn& turn) { return sees_enemy(turn) && (!can_ambush(turn) || turns_in_tactic(turn) > 8); })
      .transition({fight}, take_cover, needs_cover)
      .transition({take_cover}, fight, [](Turn& turn) { return sees_enemy(turn) && turn.me.cooldown() == 0; })
      .transition({take_cover}, hunt, [](Turn& turn) { return turns_in_tactic(turn) > 4; })
      .transition({explore, follow, investigate, ambush, fight}, hunt, lost_sight(remembers_enemy))
      .transition({explore, follow, hunt, ambush, fight}, investigate,
                  lost_sight([](Turn& turn) { return suspects(turn) && !remembers_enemy(turn); }))
      .transition({investigate, hunt, ambush, fight}, explore,
                  lost_sight([](Turn& turn) { return !suspects(turn) && !remembers_enemy(turn); }))
      .transition({explore}, follow, [](Turn& turn) { return leader_of(turn) != nullptr; })
      .transition({follow}, explore, [](Turn& turn) { return leader_of(turn) == nullptr; });

  machine.during(explore, roam)
      .during(follow, keep_formation)
      .during(investigate, check_noise)
      .during(hunt, close_in_on_sighting)
      .during(ambush, rush_from_behind)
      .during(fight, engage)
      .on_entering(take_cover, run_for_cover)
      .during(take_cover, [](Turn& turn) {
        if (turns_in_tactic(turn) > 0 && !turn.me.moving()) hold_low(turn.me);
      });
  return machine;
}

}  // namespace

void follow_tactic(Turn& turn) {
  static const auto machine = make_machine();
  machine.update(turn.memory.machine, turn);
  turn.me.report(name_of(turn.memory.machine.state));
}

}  // namespace holmgang::paintbol
