#pragma once

#include "rules/game.hpp"

namespace holmgang::tanks {

/// Drives all tanks at once. They slide along obstacles and each other, and none can push another.
void move_tanks(const Tick& tick);

/// The `height_at` that drive.hpp asks for, of a tank at `place`.
inline auto heights_around(const Terrain& terrain, Vec2 place) {
  return [&terrain, place](Vec2 offset) { return terrain.height_at(place + offset); };
}

}  // namespace holmgang::tanks
