#pragma once

#include "rules/game.hpp"

namespace holmgang::steal_tower {

/// Above the middle of the straight line from a trampoline to its landing.
inline constexpr float jump_height = 4.5F;

void take_order(Builder& builder, const World& world, const Action& order);

/// A jump is as fast as the run, so the shortest way is also the quickest.
void move_builder(const Tick& tick, Seat seat);

/// On the ground, or on the arc of a jump.
Vec3 position_of(const Builder& builder, const Terrain& terrain);

/// The way from a point, or for a builder in a jump from where it will land.
Route route_of(const Builder& builder, const World& world, const PathQuery& query);

}  // namespace holmgang::steal_tower
