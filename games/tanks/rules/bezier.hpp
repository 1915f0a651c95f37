#pragma once

#include <array>
#include <vector>

#include "holmgang/core/math.hpp"

namespace holmgang::tanks {

/// The control points of a cubic Bezier segment.
using Cubic = std::array<Vec3, 4>;

inline constexpr int most_halvings = 6;

/// Appends the corners of a polyline that stays within `tolerance` of the curve, without its first point.
/// It stops at `most_halvings`, so a curve a thousand times larger than the tolerance may stray further.
void flatten(const Cubic& cubic, float tolerance, std::vector<Vec3>& points);

/// The share of the way from `a` to `b` at which that segment is nearest to `point`.
float nearest_share(Vec3 point, Vec3 a, Vec3 b);
float distance_to_segment(Vec3 point, Vec3 a, Vec3 b);

}  // namespace holmgang::tanks
