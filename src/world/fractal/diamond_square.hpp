#pragma once

#include "holmgang/world/fractal.hpp"

namespace holmgang {

/// The diamond-square algorithm on a grid without edges. Each displacement is a hash of its vertex, so a
/// vertex depends only on a few others of each earlier iteration, and any part can be worked out alone.
class DiamondSquareField {
 public:
  DiamondSquareField(int iterations, float roughness, Seed seed);

  /// Row by row. The first corners are in [-1, 1], and iteration i displaces by up to roughness^i.
  std::vector<float> values(const Lattice& lattice) const;
  /// The standard deviation of the values, roughly.
  float deviation() const;

 private:
  struct Window;

  /// The vertices from `first` to `last`, which count in steps of the spacing after that iteration.
  Window after(int iteration, std::array<std::int64_t, 2> first, std::array<std::int64_t, 2> last) const;
  Window subdivided(const Window& coarse, int iteration) const;
  float displacement(int iteration, std::int64_t column, std::int64_t row) const;

  int iterations_;
  std::vector<float> amplitudes_;  ///< By iteration, from 0 for the first corners.
  Seed seed_;
};

}  // namespace holmgang
