#include "holmgang/ai/terrain_analysis.hpp"

#include <algorithm>

namespace holmgang::ai {
namespace {

/// Nearer to the watcher than this, an obstacle is passed in a step or two.
constexpr float least_share_of_the_way = 0.15F;
constexpr float room_behind = 0.8F;

}  // namespace

std::optional<SpotAnalysis> analyse_spot(const Surroundings& surroundings, Vec2 spot,
                                         std::span<const Vec2> threats, const Stature& stature) {
  const std::optional<float> own_ground = surroundings.ground(spot);
  if (!own_ground) return std::nullopt;
  const Vec3 feet = at_height(spot, *own_ground);
  SpotAnalysis sum;
  float counted = 0;
  for (const Vec2 threat : threats) {
    const std::optional<float> ground = surroundings.ground(threat);
    if (!ground) continue;
    const auto sees = [&](float part) {
      return surroundings.clear(at_height(threat, *ground + stature.eyes), raised(feet, part));
    };
    ++counted;
    sum.height += *own_ground - *ground;
    for (const float part : {stature.eyes, stature.chest, stature.legs})
      sum.exposure += sees(part) ? 1.F : 0.F;
    if (!surroundings.clear(raised(feet, stature.eyes), at_height(threat, *ground + stature.chest))) continue;
    ++sum.view;
    if (!sees(stature.crouched_eyes)) ++sum.cover;
  }
  if (counted == 0) return sum;
  return SpotAnalysis{sum.height / counted, sum.view / counted, sum.exposure / (3 * counted),
                      sum.cover / counted};
}

std::vector<Vec2> threats_all_round(Vec2 spot, float range) {
  constexpr int count = 16;
  std::vector<Vec2> points(count);
  for (int index = 0; index < count; ++index)
    points[index] =
        spot + heading(360.F / count * static_cast<float>(index)) * (range * (index % 2 == 0 ? 0.4F : 0.8F));
  return points;
}

std::optional<Vec3> find_hiding_place(const Surroundings& surroundings, std::span<const Obstacle> obstacles,
                                      Vec3 eye, Vec2 from, float reach, float height) {
  const Vec2 watcher = on_ground(eye);
  const float away = bearing_of(from - watcher);
  const auto step = [&](float turn) { return from + heading(away + turn) * reach; };
  for (const Vec2 spot : {from, step(0), step(50), step(-50), step(90), step(-90)}) {
    const std::optional<float> ground = surroundings.ground(spot);
    if (ground && !surroundings.clear(eye, at_height(spot, *ground + height)))
      return at_height(spot, *ground);
  }

  std::optional<Vec3> best;
  float most = 0;
  const float distance = glm::distance(watcher, from);
  for (const Obstacle& obstacle : obstacles) {
    const float to_obstacle = glm::distance(watcher, on_ground(obstacle.base));
    if (to_obstacle <= least_share_of_the_way * distance) continue;
    const Vec2 axis = (on_ground(obstacle.base) - watcher) / to_obstacle;
    const float to_spot =
        std::max(glm::dot(from - watcher, axis), to_obstacle + obstacle.radius + room_behind);
    const Vec2 spot = watcher + axis * to_spot;
    const float way = glm::distance(from, spot);
    const std::optional<float> ground = way <= reach ? surroundings.ground(spot) : std::nullopt;
    if (!ground) continue;
    const float share = to_obstacle / to_spot;
    if (eye.y + (*ground + height - eye.y) * share > obstacle.base.y + obstacle.height) continue;
    // A metre each side is broad enough. From behind a far obstacle, there is room to see and to move.
    const float worth = std::min(obstacle.radius / share, 1.F) - 0.5F * share - 0.1F * way;
    if (best && worth <= most) continue;
    most = worth;
    best = at_height(spot, *ground);
  }
  return best;
}

}  // namespace holmgang::ai
