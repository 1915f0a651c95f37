#pragma once

#include "holmgang/engine/match.hpp"
#include "world/map_picture.hpp"

namespace holmgang {

inline constexpr int match_picture_side = 512;

/// The match from above, in a square of `match_picture_side` pixels. It shows the active players, and a dot
/// for all else in the frame and the scenery that has a `position`.
MapPixels match_picture(Match& match);

}  // namespace holmgang
