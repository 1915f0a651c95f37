#include "holmgang/tanks/player.hpp"

#include <algorithm>
#include <cmath>

#include "api/lead.hpp"
#include "holmgang/engine/places.hpp"

namespace holmgang::tanks {

bool Player::can_launch() const {
  return self().alive && self().missiles > 0 && nearest_foe() != nullptr &&
         std::ranges::count(observation().missiles, id(), &SeenMissile::seat) == 0;
}

const SeenTank* Player::nearest_foe() const {
  const Vec3 here = position();
  const SeenTank* nearest = nullptr;
  float least = 0;
  for (const SeenTank& tank : tanks()) {
    if (!is_foe(tank)) continue;
    const float distance = ground_distance(here, tank.position);
    if (nearest != nullptr && distance >= least) continue;
    nearest = &tank;
    least = distance;
  }
  return nearest;
}

float Player::lead(Vec3 target, Vec2 velocity) const {
  return lead_bearing(rules(), on_ground(target - position()), velocity);
}

float lead_bearing(const Rules& rules, Vec2 offset, Vec2 velocity) {
  const float surplus = rules.shell_speed * rules.shell_speed - length_squared(velocity);
  if (surplus <= 0) return bearing_of(offset);
  const float away = glm::dot(offset, velocity);
  const float flight = (away + std::sqrt(away * away + surplus * length_squared(offset))) / surplus;
  return bearing_of(offset + velocity * flight);
}

Route Player::path_to(Vec3 point) const {
  return ask_checked<Route>(*this, "path_to", PathQuery{on_ground(point)});
}

Line Player::line_to(Vec3 point) const {
  return ask_checked<Line>(*this, "line_to", LineQuery{on_ground(point)});
}

Ground Player::ground_at(Vec3 point) const {
  return ask_checked<Ground>(*this, "ground_at", GroundQuery{point.x, point.z});
}

}  // namespace holmgang::tanks
