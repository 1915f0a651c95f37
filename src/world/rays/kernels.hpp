#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "holmgang/world/solid.hpp"

// The inner loops of ray casting. Each has a scalar form and a vector form, which must do the same
// operations in the same order: matches give the same bits on any processor because of it.
namespace holmgang {

/// A solid, with the part of the ray test done that depends only on where rays start.
struct SolidFromEye {
  /// Stands in for zero where a ray runs square to the axis or parallel to the surface.
  static constexpr float tiny = 1e-9F;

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

  bool blocks(Vec3 span) const {
    const Passage ray = passage(span);
    return ray.first <= ray.last && (inside(ray, ray.deepest) || inside(ray, ray.last));
  }
};

/// Rays from one eye, as parallel arrays that have room for `padding` more.
struct RayBundle {
  static constexpr int padding = 16;

  const float *x, *y, *z;      ///< The spans.
  const float* slope;          ///< Rise for each metre on the ground plane.
  const std::int32_t* target;  ///< The object that a ray looks for, which does not block it.
  float* reach;                ///< The span's length on the ground plane, or -1 once it is blocked.
};

/// The rays of a bundle are sorted by a stand-in for their bearing that runs from -2 to 2 around the circle.
struct Sectors {
  static constexpr int count = 512;
  /// The stand-in never changes by more than this for one radian.
  static constexpr float per_radian = 0.67F;

  const std::int32_t* starts;  ///< The first ray of each, and then the number of rays.

  static int of(float angle) {
    return static_cast<int>(std::min(std::max((angle + 2) * (count / 4.F), 0.F), count - 1.F));
  }
};

/// Solids around an eye, nearest first, as parallel arrays that have room for `RayBundle::padding` more.
/// Each lies within an upright cylinder, whose heights are measured from the eye.
struct Occluders {
  const Solid* const* solid;
  const std::int32_t* object;
  const float *angle, *distance, *radius, *low, *high;
  int count;
};

/// Stands in for a distance of zero in a division.
inline constexpr float no_distance = 1e-12F;

/// Where a segment crosses one family of parallel grid lines: those along x, along z, or the diagonals.
/// Between crossings the ground is flat, so a segment that is above it at all of them is above it throughout.
struct Crossings {
  int first_line, last_line;
  float start_line;  ///< The segment's start, counted in lines.
  float start_along, along_per_line;
  float start_y, y_per_line;
  int line_stride, along_stride;  ///< In the array of heights.
};

struct Heights {
  const float* values;
  int last_index;
};

/// A first look that spares most segments the exact test. Each cell has a ceiling: a little above the highest
/// ground within `reach` cells of it. Samples are at most twice that apart, so a segment that is above the
/// ceiling at each of them is clear.
struct Survey {
  static constexpr int reach = 2;

  const float* ceilings;
  int columns;
  int samples;
  Vec3 first, step;  ///< x and z count cells. y is the segment's lowest height around the sample.
};

struct RayKernels {
  /// Marks the rays that the occluders block. A solid is tested only against the rays that pass its cylinder:
  /// in bearing, in slope and in reach.
  void (*occlude)(const RayBundle& rays, Sectors sectors, Vec3 eye, const Occluders& occluders);
  bool (*above_ground)(const Heights& heights, const Crossings& crossings);
  bool (*above_ceilings)(const Survey& survey);
  const char* name;
};

RayKernels scalar_kernels();
/// For the widest instruction set that this processor has.
RayKernels vector_kernels();

}  // namespace holmgang
