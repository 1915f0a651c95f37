#pragma once

#include <array>

#include "holmgang/core/math.hpp"
#include "holmgang/core/random.hpp"

namespace holmgang {

/// A closed shape whose radius, sector by sector, follows pink noise.
class RadialShape {
 public:
  RadialShape(Vec2 centre, float least_radius, float greatest_radius, Random& random);

  bool contains(Vec2 point) const;

 private:
  static constexpr int sectors = 128;

  Vec2 centre_;
  float greatest_radius_;
  std::array<float, sectors> radii_{};
};

/// Smooth noise from -1 to 1 whose features are about `wavelength` apart.
class SmoothNoise {
 public:
  SmoothNoise(float wavelength, Random& random) : wavelength_(wavelength), key_(random.bits()) {}

  float at(Vec2 point) const;

 private:
  float wavelength_;
  std::uint64_t key_;
};

}  // namespace holmgang
