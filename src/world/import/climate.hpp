#pragma once

#include "holmgang/world/generator.hpp"

namespace holmgang {

/// Gives bare terrain the island's biomes. The surface has a `moisture` layer.
Surface with_biomes(Terrain terrain, Seed seed);

}  // namespace holmgang
