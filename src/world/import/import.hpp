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

  void fields(Fields& f) {
    scale.fields(f);
    woods.fields(f);
  }
};

/// The origin of an import has the parameters as they were chosen, and under this key `Heightmap::source`.
inline constexpr const char* import_source_key = "source";

/// The seed decides only moisture and objects. Throws InputError for a bad setting, and for too little
/// walkable ground, with the parameter to change.
Draft import_heightmap(const Heightmap& heightmap, const Settings& settings, Seed seed,
                       Stage last = Stage::objects);

}  // namespace holmgang
