#include "holmgang/world/solid.hpp"

#include <algorithm>
#include <cmath>

#include "world/rays/solid_from_eye.hpp"

namespace holmgang {

Solid Solid::through(Vec3 base, Vec3 axis, float length, float first, float middle, float last) {
  const float start = first * first;
  const float to_middle = middle * middle - start;
  const float to_end = last * last - start;
  return {.base = base,
          .axis = axis,
          .length = length,
          .a = (2 * to_end - 4 * to_middle) / (length * length),
          .b = (4 * to_middle - to_end) / length,
          .c = start};
}

Solid Solid::upright_cylinder(Vec3 base, float height, float radius) {
  return {.base = base, .length = height, .c = radius * radius};
}

Solid Solid::sphere(Vec3 centre, float radius) {
  return {.base = raised(centre, -radius), .length = 2 * radius, .a = -1, .b = 2 * radius};
}

float Solid::widest_radius() const {
  const float bulge = a < 0 ? std::clamp(-b / (2 * a), 0.F, length) : 0;
  return std::sqrt(std::max({0.F, c, squared_radius_at(bulge), squared_radius_at(length)}));
}

bool Solid::blocks(Vec3 from, Vec3 to) const { return SolidFromEye(*this, from).blocks(to - from); }

std::optional<float> Solid::entry(Vec3 from, Vec3 to) const {
  const SolidFromEye seen(*this, from);
  const SolidFromEye::Passage passage = seen.passage(to - from);
  const std::optional<SolidFromEye::Bracket> bracket = seen.bracket(passage);
  if (!bracket) return std::nullopt;
  auto [outside, inside] = *bracket;
  for (int i = 0; i < SolidFromEye::bisections; ++i) {
    const float middle = (outside + inside) / 2;
    const bool within = seen.inside(passage, middle);
    inside = within ? middle : inside;
    outside = within ? outside : middle;
  }
  return inside;
}

Vec3 Block::point_at(Vec3 shares) const {
  const Vec3 offset = shares * reach;
  return centre + at_height(along * offset.x + Vec2(-along.y, along.x) * offset.z, offset.y);
}

std::optional<float> Block::entry(Vec3 from, Vec3 to) const {
  const auto local = [&](Vec3 v) {
    return Vec3(glm::dot(along, on_ground(v)), v.y, cross(along, on_ground(v)));
  };
  const Vec3 start = local(from - centre);
  const Vec3 span = local(to - from);
  float first = 0;
  float last = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float rate = std::abs(span[axis]) < SolidFromEye::tiny ? SolidFromEye::tiny : span[axis];
    const float at_low = (-reach[axis] - start[axis]) / rate;
    const float at_high = (reach[axis] - start[axis]) / rate;
    first = std::max(first, std::min(at_low, at_high));
    last = std::min(last, std::max(at_low, at_high));
  }
  return first <= last ? std::optional(first) : std::nullopt;
}

}  // namespace holmgang
