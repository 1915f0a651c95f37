#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "holmgang/core/value.hpp"

namespace holmgang {

/// The samples of a file, in its own units.
struct Heightmap {
  static constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

  int width = 0, height = 0;
  std::vector<float> samples;  ///< Row by row from the north-west. Where there is `no_data`, there is water.
  float aspect = 1;            ///< A sample's extent from west to east, over that from north to south.
  bool is_survey = false;      ///< Whether 0 is the real sea level, and not merely black.
  float min = 0, max = 0;      ///< Without `no_data`.

  /// `{width, height, min, max}`.
  Value source() const;
};

/// Reads a PNG, an ESRI ASCII grid, an SRTM tile or raw samples. The last two have no header, so `name` must
/// have their extension. Throws InputError, before it allocates anything that the bytes do not fill.
Heightmap decode_heightmap(std::string_view bytes, const std::filesystem::path& name);
Heightmap load_heightmap(const std::filesystem::path& path);

bool has_heightmap_extension(const std::filesystem::path& path);

}  // namespace holmgang
