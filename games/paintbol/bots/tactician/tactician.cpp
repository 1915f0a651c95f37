#include "bots/tactician/tactician.hpp"

#include <algorithm>

namespace holmgang::paintbol::tactician {
namespace {

constexpr int turns_to_hold = 20;
constexpr int most_turns_of_din = 10;
/// Clear of a burst by this much.
constexpr float burst_margin = 2;
/// A grenade in the air this near is taken to be meant for it.
constexpr float incoming_distance = 20;

void take_stock(Turn& turn) {
  Player& me = turn.me;
  Knowledge& knowledge = turn.memory.knowledge;
  turn.enemies = turn.memory.reflexes.noticed_enemies(me, turn.parameters);
  knowledge.update(me, turn.enemies, listen(turn));

  const std::optional<Seat> attacked = std::exchange(turn.memory.attacked, std::nullopt);
  if (attacked && std::ranges::count(turn.enemies, *attacked, &SeenPlayer::id) == 0) {
    knowledge.forget_enemy(*attacked);
    knowledge.suspicion.reset();
  }
  for (const SeenGrenade& grenade : me.seen_grenades()) {
    if (grenade.landed || me.distance_to(grenade.position) > incoming_distance ||
        knowledge.danger_near(me.position(), me.rules().grenade_radius + burst_margin) != nullptr)
      continue;
    // Set off to one side, so that it runs out of the line of the throw.
    knowledge.dangers.push_back({ahead(me.position(), me.bearing_to(grenade.position) + 60, 1),
                                 me.time() + me.rules().grenade_fuse + 1.5F});
  }
  choose_leader(turn);
  update_maps(turn);
}

bool dodge_grenade(Turn& turn) {
  Player& me = turn.me;
  const float unsafe = me.rules().grenade_radius + burst_margin;
  const Danger* danger = turn.memory.knowledge.danger_near(me.position(), unsafe);
  if (danger == nullptr) return false;
  const float outwards = bearing(danger->position, me.position());
  turn.head_for(ahead(danger->position, outwards, unsafe + burst_margin), Pace::run, 1);
  me.report("dodge");
  return true;
}

/// A shot carries far and gets a glance. Whatever makes a quieter noise is near, and worth waiting for.
bool heed_noise(Turn& turn) {
  const std::optional<Suspicion>& suspicion = turn.memory.knowledge.suspicion;
  if (!suspicion ||
      turn.me.time() - suspicion->time >= (suspicion->noise.action == Activity::shoot ? 1 : 3)) {
    turn.memory.turns_of_din = 0;
    return false;
  }
  // Otherwise anyone far off could pin it down by talking or shooting without a pause.
  const bool far =
      suspicion->noise.action == Activity::shoot || suspicion->noise.action == Activity::communicate;
  if (far && ++turn.memory.turns_of_din > most_turns_of_din) return false;
  turn.watch(turn.me.bearing_to(suspicion->guess));
  turn.me.report("listen");
  return true;
}

void keep_to_plan(Turn& turn) {
  Player& me = turn.me;
  Memory& memory = turn.memory;
  // A follower's leader may be an agent that gives no orders.
  if (!memory.squad.objective || memory.turns_at_post > (turn.leads() ? 1 : 2) * turns_to_hold) {
    memory.squad.objective = choose_objective(turn);
    memory.squad.next_talk = 0;
    memory.post.reset();
  }
  if (!memory.post) {
    memory.post = choose_post(turn, *memory.squad.objective);
    memory.turns_at_post = 0;
  }
  // A way that has ended short of the post is as near as the ground allows.
  if (me.distance_to(*memory.post) < 1 || (!me.moving() && memory.goal == memory.post)) {
    ++memory.turns_at_post;
    turn.watch(choose_outlook(turn));
    me.report("watch");
  } else {
    turn.head_for(*memory.post, Pace::walk);
    me.report(turn.leads() ? "lead" : "follow");
  }
}

}  // namespace

void Turn::head_for(Vec3 point, Pace pace, float tolerance) {
  if (!memory.goal || !me.moving() || ground_distance(*memory.goal, point) > tolerance)
    memory.goal = kept_on_map(me, point);
  me.move_to(*memory.goal, pace);
}

void Turn::watch(float direction) {
  if (me.moving()) {
    me.stop();
    memory.goal.reset();
  } else if (me.stance() == Stance::standing) {
    me.crouch();
  }
  me.look(wrap_degrees(direction));
}

void Parameters::fields(Fields& f) {
  Handicap::fields(f);
  f("hide", hide).help("Whether it takes cover after a shot");
  f("survey", survey).help("Whether it chooses posts by their height, view, exposure and cover");
  f("influence", influence).help("Whether it keeps influence maps, to choose where to go and look");
  f("teamwork", teamwork).help("Whether it talks, and follows a leader");
  f("eavesdrop", eavesdrop).help("Whether it uses what enemies say");
  f("show", show).help("The map that it draws for replays");
}

void Squad::fields(Fields& f) {
  f("leader", leader);
  f("objective", objective);
  f("next_talk", next_talk);
}

void Memory::fields(Fields& f) {
  f("threat", threat).range(-largest_memory, largest_memory);
  f("searched", searched).range(-largest_memory, largest_memory);
  f("squad", squad).range(-largest_memory, largest_memory);
  f("reflexes", reflexes);
  f("knowledge", knowledge).range(-largest_memory, largest_memory);
  f("post", post).range(-largest_memory, largest_memory);
  f("turns_at_post", turns_at_post).range(-largest_memory, largest_memory);
  f("turns_of_din", turns_of_din).range(-largest_memory, largest_memory);
  f("goal", goal).range(-largest_memory, largest_memory);
  f("firing_spot", firing_spot).range(-largest_memory, largest_memory);
  f("attacked", attacked);
}

}  // namespace holmgang::paintbol::tactician

namespace holmgang::paintbol {

void TacticianBot::act(Player& me) {
  if (!me.playing()) {
    // It will reappear far away. Only the maps and the way back to the squad stay of use.
    memory = {std::move(memory.threat), std::move(memory.searched), memory.squad};
    me.report("disabled");
    return;
  }
  tactician::Turn turn{me, parameters, memory};
  tactician::take_stock(turn);
  const bool dodging = tactician::dodge_grenade(turn);
  if (!turn.enemies.empty()) {
    tactician::fight(turn);
  } else if (!dodging && !tactician::lie_in_wait(turn) && !tactician::heed_noise(turn)) {
    tactician::keep_to_plan(turn);
  }
  tactician::speak(turn);
  tactician::show_plans(turn);
}

}  // namespace holmgang::paintbol
