#pragma once

#include <optional>

#include "holmgang/world/woods.hpp"
#include "world/import/heightmap.hpp"

namespace holmgang {

/// How a heightmap becomes ground. What is left empty is chosen to suit the file.
struct ImportScale {
  int size = 300;
  std::optional<float> height;
  std::optional<float> sea_level;
  std::optional<float> aspect;

  void fields(Fields& f);
};

struct ImportParameters {
  ImportScale scale;
  Woods woods;
  HeightmapFormat format;

  void fields(Fields& f) {
    scale.fields(f);
    woods.fields(f);
    format.fields(f);
  }
};

/// Throws InputError for a bad setting.
ImportParameters import_parameters(const Settings& settings);

/// The origin of an import has the parameters as they were chosen, and under this key `Heightmap::source`.
inline constexpr const char* import_source_key = "source";

/// The seed decides only moisture and objects. Throws InputError for a bad setting, and for too little
/// walkable ground, with the parameter to change. Settings of the format play no part, since `heightmap` has
/// been read.
Draft import_heightmap(const Heightmap& heightmap, const Settings& settings, Seed seed,
                       Stage last = Stage::objects);

}  // namespace holmgang
