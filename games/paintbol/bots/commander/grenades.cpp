#include <algorithm>
#include <cmath>

#include "bots/commander/commander.hpp"

namespace holmgang::paintbol::commander {
namespace {

/// Clear of a burst by this much.
constexpr float safety_margin = 2;

/// A throw's parabola, by the share of the way along the ground.
struct Arc {
  Arc(Vec3 start, Vec3 end, float angle)
      : from(start),
        span(end - start),
        length(ground_distance(start, end)),
        bulge(length * sin_degrees(angle) / cos_degrees(angle) - span.y) {}

  Vec3 at(float share) const { return raised(from + span * share, bulge * share * (1 - share)); }

  Vec3 from, span;
  float length, bulge;
};

bool clears_ground(const Player& me, const Arc& arc) {
  Vec3 last = arc.from;
  for (const float share : {0.1F, 0.3F, 0.6F, 0.9F}) {
    const Vec3 next = arc.at(share);
    if (const std::optional<Line> line = me.line(std::exchange(last, next), next); line && !line->clear)
      return false;
  }
  return true;
}

/// An object that is met drops the grenade. A near tree counts as all crown, since that would be at its feet.
bool clears_objects(const Player& me, const Arc& arc) {
  return std::ranges::none_of(me.seen_objects(), [&](const SeenObject& object) {
    const Vec2 offset = on_ground(object.position - arc.from);
    const float share = glm::dot(offset, on_ground(arc.span)) / (arc.length * arc.length);
    if (share < 0 || (1 - share) * arc.length < me.rules().grenade_radius / 2) return false;
    const float height = arc.at(share).y - object.position.y;
    const bool is_below_crown =
        object.kind == ObjectKind::tree && height < 0.25F * object.size.y && share * arc.length > 10;
    const float radius = is_below_crown ? 0.6F : 0.5F * std::max(object.size.x, object.size.z);
    return height < object.size.y && std::abs(cross(on_ground(arc.span), offset)) < radius * arc.length;
  });
}

float turn_towards(const Turn& turn, Vec3 point) {
  return std::abs(wrap_degrees(bearing(turn.here, point) - turn.me.facing()));
}

}  // namespace

float throwing_range(const Rules& rules) {
  return 0.87F * rules.grenade_speed * rules.grenade_speed / gravity;
}

bool lob(Turn& turn, Vec3 target) {
  Player& me = turn.me;
  const Rules& rules = me.rules();
  const float unsafe = rules.grenade_radius + safety_margin;
  const int kept_for_bonus = rules.has_objectives() ? 0 : 1;
  // It cannot judge a throw past objects that it does not face.
  if (me.grenades() <= kept_for_bonus || turn.distance(target) < unsafe ||
      turn.ally_near(target, unsafe + safety_margin) ||
      turn_towards(turn, target) > rules.field_of_view / 3 || !me.can(ThrowGrenade{}))
    return false;
  // Low throws land sooner and pass under crowns. A steep one meets a crown overhead, and falls on the
  // thrower.
  for (const float angle : {10.F, 18.F, 28.F, 42.F}) {
    const std::optional<ThrowGrenade> order = throw_at_angle(rules, me.eyes(), target, angle);
    const Arc arc(me.eyes(), target, angle);
    if (!order || (turn.parameters.terrain && !clears_ground(me, arc)) || !clears_objects(me, arc)) continue;
    const float flight = std::sqrt(2 * arc.bulge / gravity);
    me.order(*order);
    turn.life.thrown = turn.now;
    turn.life.grenades.push_back({target, turn.now + flight + rules.grenade_fuse});
    return true;
  }
  return false;
}

void flush(Turn& turn, Contact& enemy) {
  constexpr float pause = 3;
  if (turn.distance(enemy.player.position) <= turn.me.rules().sight_range &&
      enemy.still_for >= seconds_per_turn && turn.now - enemy.shelled >= pause &&
      lob(turn, enemy.player.position))
    enemy.shelled = turn.now;
}

bool shell(Turn& turn, int site) {
  Player& me = turn.me;
  const Site& place = me.sites()[site];
  float& shelled = turn.memory.sites[site].shelled;
  if (me.grenades() == 0 || turn.distance(place.position) > throwing_range(me.rules()) ||
      turn.now - shelled < 1)
    return true;
  if (turn_towards(turn, place.position) > me.rules().field_of_view / 4) return false;
  Vec3 target = ahead(place.position, me.random().direction(), 0.8F * place.radius);
  target.y = me.ground_at(target).value_or(Ground{target.y}).height;
  lob(turn, target);
  shelled = turn.now;
  return true;
}

bool dodge_grenade(Turn& turn) {
  const float unsafe = turn.me.rules().grenade_radius + safety_margin / 2;
  const auto near = std::ranges::find_if(
      turn.life.grenades, [&](const Mark& grenade) { return turn.distance(grenade.position) < unsafe; });
  if (near == turn.life.grenades.end() || turn.me.shielded()) return false;
  turn.head_for(ahead(near->position, bearing(near->position, turn.here), unsafe + safety_margin), Pace::run,
                1);
  turn.me.report("dodge");
  return true;
}

}  // namespace holmgang::paintbol::commander
