#pragma once

#include <optional>

#include "holmgang/core/math.hpp"

namespace holmgang {

/// A shape that is round about an axis, with flat ends. At a distance s along the axis its squared radius is
/// (a s + b) s + c, which covers cylinders, cones, spheres and slices of ellipsoids.
struct Solid {
  Vec3 base{};
  Vec3 axis{0, 1, 0};  ///< Of length 1.
  float length = 0;
  float a = 0, b = 0, c = 0;

  /// The solid with these radii at its base, its middle and its far end.
  static Solid through(Vec3 base, Vec3 axis, float length, float first, float middle, float last);
  static Solid upright_cylinder(Vec3 base, float height, float radius);
  static Solid sphere(Vec3 centre, float radius);

  float squared_radius_at(float s) const { return (a * s + b) * s + c; }
  float widest_radius() const;

  /// Whether any point of the segment is inside.
  bool blocks(Vec3 from, Vec3 to) const;
  /// The share of the way from `from` to `to` at which the segment first is inside.
  std::optional<float> entry(Vec3 from, Vec3 to) const;
};

/// An upright box.
struct Block {
  Vec3 centre{};
  Vec2 along{1, 0};  ///< Of length 1.
  Vec3 reach{};      ///< Half its size: along, up and across.

  /// The point at shares from -1 to 1 of `reach`.
  Vec3 point_at(Vec3 shares) const;
  /// The share of the way from `from` to `to` at which the segment first is inside.
  std::optional<float> entry(Vec3 from, Vec3 to) const;
};

}  // namespace holmgang
