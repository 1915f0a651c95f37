#pragma once

#include <array>

#include "holmgang/world/terrain.hpp"

namespace holmgang {

/// A colour band of fractal terrain, which reaches up to a `Contours::rise`.
struct HeightBand {
  float top;
  Biome biome;
};

/// Deep water, shallows, sand, two kinds of grass, rock and snow.
inline constexpr std::array<HeightBand, 7> height_bands{{{-0.07F, Biome::ocean},
                                                         {0, Biome::lake},
                                                         {0.04F, Biome::beach},
                                                         {0.36F, Biome::grassland},
                                                         {0.66F, Biome::deciduous_forest},
                                                         {0.8F, Biome::bare},
                                                         {1, Biome::snow}}};

}  // namespace holmgang
