#pragma once

#include <vector>

#include "holmgang/world/terrain.hpp"

// Red, green and blue, each from 0 to 255.
namespace holmgang {

/// Of water at the shore.
inline constexpr Colour shallows_colour = 0x7cc6cf;

inline Vec3 rgb(Colour colour) { return {colour >> 16U & 0xffU, colour >> 8U & 0xffU, colour & 0xffU}; }

/// Unlit, with rivers and shallows.
std::vector<Vec3> cell_colours(const Terrain& terrain);

}  // namespace holmgang
