#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

// Lengths are metres and y is up. Angles are degrees: bearing 0 points along +x, and 90 along +z.
// The functions here give the same bits with every compiler and C library, which <cmath> does not promise.
namespace holmgang {

using Vec3 = glm::vec3;
/// A point or direction on the ground plane. Its second component is the world's z.
using Vec2 = glm::vec2;

using std::numbers::pi;
inline constexpr float radians_per_degree = static_cast<float>(pi / 180);

float sin_degrees(float angle);
float cos_degrees(float angle);
/// In (-180, 180], and 0 for the origin.
float atan2_degrees(float y, float x);
/// The same direction in (-180, 180].
float wrap_degrees(float angle);

double exponential(double x);
/// Natural logarithm of a positive number.
double logarithm(double x);
/// For a positive base. Exact when the result and a small exponent are whole numbers.
double power(double base, double exponent);
/// The share of a standard normal distribution below `x`, to within 1e-7.
double normal_below(double x);

inline Vec2 on_ground(Vec3 point) { return {point.x, point.z}; }
inline Vec3 at_height(Vec2 point, float y) { return {point.x, y, point.y}; }
inline Vec3 raised(Vec3 point, float by) { return {point.x, point.y + by, point.z}; }

inline float length_squared(Vec2 v) { return glm::dot(v, v); }
inline float length_squared(Vec3 v) { return glm::dot(v, v); }
/// Positive when `b` lies at a greater bearing than `a`.
inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float ground_distance(Vec3 a, Vec3 b) { return glm::length(on_ground(b - a)); }

/// The unit vector at a bearing.
inline Vec2 heading(float bearing) { return {cos_degrees(bearing), sin_degrees(bearing)}; }
/// The same length, at a bearing that is greater by `angle`.
inline Vec2 rotated(Vec2 v, float angle) {
  const Vec2 by = heading(angle);
  return {v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}
inline float bearing_of(Vec2 direction) { return atan2_degrees(direction.y, direction.x); }
inline float bearing(Vec3 from, Vec3 to) { return bearing_of(on_ground(to - from)); }
/// The point `distance` away at a bearing, at the same height.
inline Vec3 ahead(Vec3 from, float bearing, float distance) {
  return from + at_height(heading(bearing) * distance, 0);
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
Vec2 nearest_on_segment(Vec2 point, Vec2 a, Vec2 b);

}  // namespace holmgang
