#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "holmgang/core/math.hpp"

// What a spot is worth in a firefight. The analysis sees the world only through Surroundings, so it knows no
// more than whoever supplies them.
namespace holmgang::ai {

struct Surroundings {
  /// The height of the ground, or none where nobody can stand.
  std::function<std::optional<float>(Vec2 point)> ground;
  /// Whether nothing blocks the straight line.
  std::function<bool(Vec3 from, Vec3 to)> clear;
};

/// Heights above the feet, in metres.
struct Stature {
  float eyes = 1.65F, chest = 1.2F, legs = 0.45F;
  float crouched_eyes = 1;
};

/// Of someone who stands at a spot, against threats who stand too. With no threats all are 0.
struct SpotAnalysis {
  float height = 0;    ///< Metres above the threats' mean ground.
  float view = 0;      ///< The share of the threats whose chest it sees.
  float exposure = 0;  ///< The share of its head, chest and legs that a threat sees, on average.
  float cover = 0;     ///< The share of the threats that it both has in view and can hide from by crouching.
};

/// None if nobody can stand at the spot. Threats where nobody can stand are left out. It tests up to five
/// lines for each threat.
std::optional<SpotAnalysis> analyse_spot(const Surroundings& surroundings, Vec2 spot,
                                         std::span<const Vec2> threats, const Stature& stature = {});

/// Threats for when none is known: 16 points at even bearings from 0, in turn at 0.4 and 0.8 of `range`.
std::vector<Vec2> threats_all_round(Vec2 spot, float range);

/// An upright cylinder, such as a trunk or a bush.
struct Obstacle {
  Vec3 base{};
  float radius = 0, height = 0;
};

/// A spot within `reach` of `from` where a body is hidden up to `height` from an eye. It prefers the
/// ground's own cover, where it stands or a full `reach` back or aside. Failing that it takes the middle
/// of the broadest shadow that an obstacle casts, however far off the obstacle is.
std::optional<Vec3> find_hiding_place(const Surroundings& surroundings, std::span<const Obstacle> obstacles,
                                      Vec3 eye, Vec2 from, float reach, float height);

}  // namespace holmgang::ai
