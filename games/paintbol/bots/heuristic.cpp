#include "bots/heuristic.hpp"

#include <algorithm>
#include <cmath>

#include "holmgang/ai/behaviour_tree.hpp"

namespace holmgang::paintbol {
namespace {

using Turn = HeuristicBot::Turn;
using Tree = ai::BehaviourTree<Turn>;

/// Clear of a burst by this much.
constexpr float safety_margin = 2;
/// Allies this near a fight come to help, and would walk into a grenade.
constexpr float allies_may_arrive = 30;
constexpr float talk_range = 45;

/// Prefers a clear line, then a watcher over an enemy who has seen nothing, then the surer hit. The head is
/// chosen when it costs next to nothing.
void choose_shot(Turn& turn) {
  float best = -1;
  for (const SeenPlayer& enemy : turn.enemies) {
    for (const BodyPart part : {BodyPart::chest, BodyPart::head, BodyPart::legs}) {
      if (part == BodyPart::legs && best >= 1) continue;
      const HitChance shot = turn.me.hit_chance(enemy, part).value_or(HitChance{});
      const float worth =
          shot.clear ? 1 + (shot.chance + 0.1F * shot.headshot) * (turn.watched_by(enemy) ? 1.5F : 1) : 0;
      if (worth <= best) continue;
      best = worth;
      turn.target = enemy;
      turn.part = part;
      turn.shot = shot;
    }
  }
}

void perceive(Turn& turn) {
  HeuristicBot::Memory& memory = turn.memory;
  // An enemy that vanishes right after an attack was most likely hit, and will reappear elsewhere.
  if (const std::optional<Seat> attacked = std::exchange(memory.attacked, std::nullopt))
    memory.knowledge.forget_enemy(*attacked);
  turn.enemies = memory.reflexes.noticed_enemies(turn.me, turn.handicap);
  memory.knowledge.update(turn.me, turn.enemies);
  choose_shot(turn);
}

bool dodge(Turn& turn) {
  Player& me = turn.me;
  const float unsafe = me.rules().grenade_radius + safety_margin;
  const Danger* danger = turn.memory.knowledge.danger_near(me.position(), unsafe);
  if (danger == nullptr) return false;
  me.move_to(kept_on_map(me, ahead(danger->position, bearing(danger->position, me.position()), unsafe + 2)),
             Pace::run);
  me.report("dodge");
  turn.memory.goal.reset();
  return true;
}

bool strike(Turn& turn) {
  if (turn.enemies.empty() || turn.me.cooldown() > 0 || !within_melee_reach(turn.me, turn.enemies.front()))
    return false;
  turn.me.aim(turn.enemies.front());
  turn.memory.attacked = turn.enemies.front().id;
  return static_cast<bool>(turn.me.melee());
}

bool shoot(Turn& turn) {
  Player& me = turn.me;
  if (turn.enemies.empty() || !me.can(Aim{turn.target.id})) return false;
  me.aim(turn.target, turn.part);
  if (me.cooldown() > 0 || !turn.shot.clear || turn.memory.machine.state == Tactic::ambush) return false;
  // A miss costs the aim, a cooldown and the surprise. Under an enemy's aim, waiting costs more.
  const bool watched = turn.watched_by(turn.target);
  const bool under_aim = watched && turn.target.action == Activity::aim;
  const std::optional<Aiming>& aim = me.aiming();
  const float aimed = aim && aim->target == turn.target.id ? aim->time : 0;
  const float calm_threshold = watched ? 0.5F : 0.7F;
  if (turn.shot.chance < (under_aim ? 0.35F : calm_threshold) - 0.2F * aimed) return false;
  if (turn.shot.chance > 0.5F) turn.memory.attacked = turn.target.id;
  return static_cast<bool>(me.shoot(turn.handicap.aim_error));
}

/// At an enemy that shots cannot reach: one behind cover or just lost from sight, or any while reloading.
bool throw_grenade(Turn& turn) {
  Player& me = turn.me;
  Knowledge& knowledge = turn.memory.knowledge;
  const Sighting* enemy = knowledge.nearest_enemy(me);
  if (enemy == nullptr || me.grenades() == 0 || me.time() < turn.memory.next_throw ||
      me.time() - enemy->time > 1.5F)
    return false;
  if (turn.shot.clear && me.cooldown() == 0) return false;
  const float radius = me.rules().grenade_radius;
  const float reach = 0.8F * me.rules().grenade_speed * me.rules().grenade_speed / gravity;
  const bool on_the_move = enemy->player.action == Activity::run || enemy->player.action == Activity::walk;
  const float speed = enemy->player.action == Activity::run ? me.rules().run_speed : me.rules().walk_speed;
  const Vec3 spot = ahead(enemy->player.position, enemy->player.facing,
                          on_the_move ? speed * (me.rules().grenade_fuse + 0.5F) : 0);
  const float distance = me.distance_to(spot);
  if (distance < radius + 2 * safety_margin || distance > reach ||
      knowledge.ally_near(spot, allies_may_arrive))
    return false;
  // A tree on the way would drop the grenade near the thrower.
  const Footprint first_metres{on_ground(me.position()),
                               on_ground(ahead(me.position(), me.bearing_to(spot), 0.6F * distance)), 0.8F};
  if (std::ranges::any_of(me.seen_objects(), [&](const SeenObject& object) {
        return first_metres.covers(on_ground(object.position));
      })) {
    return false;
  }
  turn.memory.next_throw = me.time() + 6;
  knowledge.dangers.push_back({spot, me.time() + me.rules().grenade_fuse + 3});
  return static_cast<bool>(me.throw_grenade_at(spot));
}

/// Tells where the enemies are, and where it is itself. That is overheard too, so it speaks only with news.
bool share(Turn& turn) {
  Player& me = turn.me;
  if (!me.rules().talk || turn.enemies.empty() || me.time() < turn.memory.next_talk) return false;
  std::vector<Item> items{
      SeenPlayer{me.id(), me.team(), me.position(), me.facing(), me.stance(), Activity::communicate}};
  items.insert(items.end(), turn.enemies.begin(), turn.enemies.end());
  items.resize(std::min<std::size_t>(items.size(), most_message_items));
  turn.memory.next_talk = me.time() + 3;
  return static_cast<bool>(me.communicate(std::min(talk_range, me.rules().talk_range), std::move(items)));
}

bool wait_while_disabled(Turn& turn) {
  if (turn.me.playing()) return false;
  turn.memory = {};
  turn.me.report("disabled");
  return true;
}

Tree make_tree() {
  const Tree legs = Tree::selector({Tree::check(dodge), Tree::action(follow_tactic)});
  const Tree arms = Tree::selector({Tree::check(strike), Tree::check(shoot), Tree::check(throw_grenade)});
  const Tree voice = Tree::check(share);
  return Tree::selector({Tree::check(wait_while_disabled),
                         Tree::sequence({Tree::action(perceive), Tree::parallel({legs, arms, voice})})});
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what std::function owns.

}  // namespace

bool HeuristicBot::Turn::watched_by(const SeenPlayer& enemy) const {
  return std::abs(wrap_degrees(bearing(enemy.position, me.position()) - enemy.facing)) <
         me.rules().field_of_view / 2 + 5;
}

void HeuristicBot::act(Player& me) {
  static const Tree tree = make_tree();
  Turn turn{me, parameters, memory};
  tree.tick(turn);
}

void HeuristicBot::Memory::fields(Fields& f) {
  f("machine", machine).range(-largest_memory, largest_memory);
  f("reflexes", reflexes);
  f("knowledge", knowledge).range(-largest_memory, largest_memory);
  f("goal", goal).range(-largest_memory, largest_memory);
  f("attacked", attacked);
  f("next_talk", next_talk);
  f("next_throw", next_throw);
}

}  // namespace holmgang::paintbol
