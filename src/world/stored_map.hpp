#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "holmgang/world/map.hpp"

namespace holmgang {

inline std::int64_t to_centimetres(float height) { return std::llround(static_cast<double>(height) * 100); }
inline float from_centimetres(std::int64_t height) {
  return static_cast<float>(static_cast<double>(height) / 100);
}

/// Throws InputError if a terrain of these dimensions would pass a limit.
void check_dimensions(int columns, int rows, float cell_size);

/// A map as its file holds it.
struct StoredMap {
  int columns = 0, rows = 0;
  float cell_size = 1;
  std::string heights;        ///< Centimetres, each as its difference from left + above - above left.
  std::string water, biomes;  ///< A byte for each cell.
  std::vector<Object> objects;
  MapOrigin origin;

  static StoredMap of(const Terrain& terrain, const std::vector<Object>& objects);
  void fields(Fields& f);
};

}  // namespace holmgang
