#include "holmgang/paintbol/player.hpp"

#include <algorithm>
#include <cmath>

#include "api/throwing.hpp"

namespace holmgang::paintbol {
namespace {

template <class Wanted>
std::optional<Wanted> only(Answer answer) {
  if (auto* wanted = std::get_if<Wanted>(&answer)) return std::move(*wanted);
  return std::nullopt;
}

std::vector<SeenPlayer> nearest_first(const Player& me, bool allies) {
  std::vector<SeenPlayer> players;
  const Observation& sensed = me.observation();
  const Team team = me.team();
  for (const SeenPlayer& player : sensed.players) {
    if ((player.team == team) != allies) continue;
    players.reserve(sensed.players.size());
    players.push_back(player);
  }
  std::ranges::sort(players, {}, [&](const SeenPlayer& player) {
    return std::pair(ground_distance(sensed.me.position, player.position), player.id);
  });
  return players;
}

}  // namespace

std::vector<SeenPlayer> Player::seen_enemies() const { return nearest_first(*this, false); }
std::vector<SeenPlayer> Player::seen_allies() const { return nearest_first(*this, true); }

std::optional<SeenPlayer> Player::nearest_enemy() const {
  const std::vector<SeenPlayer> enemies = seen_enemies();
  if (enemies.empty()) return std::nullopt;
  return enemies.front();
}

std::optional<Ground> Player::ground_at(Vec3 point) const {
  return only<Ground>(ask(GroundQuery{point.x, point.z}));
}

std::optional<Route> Player::path_to(Vec3 point) const {
  return only<Route>(ask(PathQuery{on_ground(point), std::nullopt}));
}

std::optional<Line> Player::line(Vec3 from, Vec3 to) const { return only<Line>(ask(LineQuery{from, to})); }

std::optional<HitChance> Player::hit_chance(const SeenPlayer& enemy, BodyPart part) const {
  return only<HitChance>(ask(HitChanceQuery{enemy.id, part}));
}

std::optional<Survey> Player::survey(Vec3 point, std::vector<Vec2> threats) const {
  return only<Survey>(ask(SurveyQuery{on_ground(point), std::move(threats)}));
}

std::optional<HidingPlace> Player::hiding_place(Vec3 threat, float reach, Stance stance) const {
  return only<HidingPlace>(ask(HidingPlaceQuery{threat, reach, stance}));
}

Verdict Player::throw_grenade_at(Vec3 point) { return order(throw_towards(rules(), eyes(), point)); }

std::optional<ThrowGrenade> throw_at_angle(const Rules& rules, Vec3 eyes, Vec3 point, float angle) {
  const float distance = ground_distance(eyes, point), cosine = cos_degrees(angle);
  const float drop = distance * sin_degrees(angle) / cosine - (point.y - eyes.y);
  if (drop <= 0) return std::nullopt;
  const float force = distance / cosine * std::sqrt(gravity / (2 * drop)) / rules.grenade_speed;
  return force <= 1 ? std::optional(ThrowGrenade{bearing(eyes, point), angle, force}) : std::nullopt;
}

ThrowGrenade throw_towards(const Rules& rules, Vec3 eyes, Vec3 point) {
  // Low throws land sooner and pass under crowns.
  for (const float angle : {12.F, 20.F, 30.F, 45.F, 60.F}) {
    if (const std::optional<ThrowGrenade> found = throw_at_angle(rules, eyes, point, angle)) return *found;
  }
  return {bearing(eyes, point), 45, 1};
}

}  // namespace holmgang::paintbol
