#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "holmgang/world/solid.hpp"

// The exact test of a ray against a solid. The kernels do the same operations in the same order for many rays
// at once: matches give the same bits on any processor because of it.
namespace holmgang {

/// A solid, with the part of the ray test done that depends only on where rays start.
struct SolidFromEye {
  /// Stands in for zero where a ray runs square to the axis or parallel to the surface.
  static constexpr float tiny = 1e-9F;
  /// Bisection agrees with `blocks` even for grazing rays, where the roots of the quadratic are unreliable.
  static constexpr int bisections = 24;

  const Solid& solid;
  float along;  ///< The eye's distance along the axis.
  Vec3 across;  ///< The eye's offset from the axis.

  SolidFromEye(const Solid& target, Vec3 eye)
      : solid(target),
        along(glm::dot(eye - target.base, target.axis)),
        across(eye - target.base - target.axis * along) {}

  /// A ray between the solid's two end planes. Positions on it are shares of its span.
  struct Passage {
    float along;
    Vec3 across;
    float first, last;  ///< first > last if the ray is never between the planes.
    float deepest;      ///< If any of the passage is inside, then this point or the last is.
  };

  Passage passage(Vec3 span) const {
    Passage ray{};
    ray.along = glm::dot(span, solid.axis);
    ray.across = span - solid.axis * ray.along;
    const float inverse = 1 / (std::abs(ray.along) < tiny ? tiny : ray.along);
    const float at_base = -along * inverse;
    const float at_end = (solid.length - along) * inverse;
    ray.first = std::max(std::min(at_base, at_end), 0.F);
    ray.last = std::min(std::max(at_base, at_end), 1.F);
    const float curvature = glm::dot(ray.across, ray.across) - solid.a * ray.along * ray.along;
    const float approach = half_slope() * ray.along - glm::dot(across, ray.across);
    ray.deepest =
        curvature > tiny ? std::min(std::max(approach / curvature, ray.first), ray.last) : ray.first;
    return ray;
  }

  float half_slope() const { return solid.a * along + solid.b / 2; }

  bool inside(const Passage& ray, float share) const {
    return length_squared(across + ray.across * share) <= solid.squared_radius_at(along + ray.along * share);
  }

  /// Shares of a ray between which it enters. They are equal if that is through an end, or at its start.
  struct Bracket {
    float outside, inside;
  };

  std::optional<Bracket> bracket(const Passage& ray) const {
    const float within = inside(ray, ray.deepest) ? ray.deepest : ray.last;
    if (ray.first > ray.last || !inside(ray, within)) return std::nullopt;
    return Bracket{ray.first, inside(ray, ray.first) ? ray.first : within};
  }

  bool blocks(Vec3 span) const {
    const Passage ray = passage(span);
    return ray.first <= ray.last && (inside(ray, ray.deepest) || inside(ray, ray.last));
  }
};

}  // namespace holmgang
