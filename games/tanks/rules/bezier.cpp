#include "rules/bezier.hpp"

#include <algorithm>

namespace holmgang::tanks {
namespace {

/// A curve lies in the hull of its control points, so it is flat if both handles are near the chord. Testing
/// the curve's midpoint instead would take an S-curve or a loop for a line.
bool is_flat(const Cubic& cubic, float tolerance) {
  return distance_to_segment(cubic[1], cubic[0], cubic[3]) <= tolerance &&
         distance_to_segment(cubic[2], cubic[0], cubic[3]) <= tolerance;
}

void subdivide(const Cubic& cubic, float tolerance, int halvings_left, std::vector<Vec3>& points) {
  if (halvings_left == 0 || is_flat(cubic, tolerance)) {
    points.push_back(cubic[3]);
    return;
  }
  const Vec3 first = (cubic[0] + cubic[1]) / 2.F;
  const Vec3 between = (cubic[1] + cubic[2]) / 2.F;
  const Vec3 last = (cubic[2] + cubic[3]) / 2.F;
  const Vec3 before = (first + between) / 2.F;
  const Vec3 after = (between + last) / 2.F;
  const Vec3 middle = (before + after) / 2.F;
  subdivide({cubic[0], first, before, middle}, tolerance, halvings_left - 1, points);
  subdivide({middle, after, last, cubic[3]}, tolerance, halvings_left - 1, points);
}

}  // namespace

void flatten(const Cubic& cubic, float tolerance, std::vector<Vec3>& points) {
  subdivide(cubic, tolerance, most_halvings, points);
}

float nearest_share(Vec3 point, Vec3 a, Vec3 b) {
  const float squared = length_squared(b - a);
  return squared > 0 ? std::clamp(glm::dot(point - a, b - a) / squared, 0.F, 1.F) : 0;
}

float distance_to_segment(Vec3 point, Vec3 a, Vec3 b) {
  return glm::distance(point, a + (b - a) * nearest_share(point, a, b));
}

}  // namespace holmgang::tanks
