#include "world/island/noise.hpp"

#include <algorithm>
#include <cmath>

namespace holmgang {

RadialShape::RadialShape(Vec2 centre, float least_radius, float greatest_radius, Random& random)
    : centre_(centre), greatest_radius_(greatest_radius) {
  // Pink noise: power falls as 1/f. The first harmonic would only shift the shape.
  for (int harmonic = 2; harmonic <= 13; ++harmonic) {
    const float amplitude = random.normal() / std::sqrt(static_cast<float>(harmonic - 1));
    const float phase = random.direction();
    for (int sector = 0; sector < sectors; ++sector) {
      radii_[sector] +=
          amplitude * sin_degrees(phase + static_cast<float>(harmonic * sector) * (360.F / sectors));
    }
  }
  const auto [low, high] = std::ranges::minmax(radii_);
  for (float& radius : radii_) {
    // Squaring the depth keeps most of the shore far out, between a few deep bays.
    const float depth = (high - radius) / (high - low);
    radius = greatest_radius - (greatest_radius - least_radius) * depth * (0.5F + 0.5F * depth);
  }
}

bool RadialShape::contains(Vec2 point) const {
  const Vec2 offset = point - centre_;
  const float distance = glm::length(offset);
  if (distance > greatest_radius_) return false;
  const float position = (bearing_of(offset) + 180) * (sectors / 360.F);
  const int sector = static_cast<int>(position);
  const float before = radii_[sector % sectors];
  return distance <
         before + (radii_[(sector + 1) % sectors] - before) * (position - static_cast<float>(sector));
}

float SmoothNoise::at(Vec2 point) const {
  // Turned, so that the lattice does not line up with the map's edges.
  const Vec2 scaled = Vec2(0.8F * point.x - 0.6F * point.y, 0.6F * point.x + 0.8F * point.y) / wavelength_;
  const Vec2 corner(std::floor(scaled.x), std::floor(scaled.y));
  const Vec2 rest = scaled - corner;
  const Vec2 weight = rest * rest * (3.F - 2.F * rest);
  const auto lattice = [&](int dx, int dz) {
    const auto x = static_cast<std::uint32_t>(static_cast<int>(corner.x) + dx);
    const auto z = static_cast<std::uint32_t>(static_cast<int>(corner.y) + dz);
    return Random(key_ ^ (std::uint64_t{x} << 32U | z)).uniform(-1, 1);
  };
  const auto blend = [](float a, float b, float t) { return a + (b - a) * t; };
  return blend(blend(lattice(0, 0), lattice(1, 0), weight.x), blend(lattice(0, 1), lattice(1, 1), weight.x),
               weight.y);
}

}  // namespace holmgang
