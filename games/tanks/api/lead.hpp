#pragma once

#include "holmgang/tanks/rules.hpp"

namespace holmgang::tanks {

/// The bearing at which a shell meets what is at `offset` from the gun, and keeps its velocity.
float lead_bearing(const Rules& rules, Vec2 offset, Vec2 velocity);

}  // namespace holmgang::tanks
