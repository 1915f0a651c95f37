#pragma once

#include "holmgang/paintbol/actions.hpp"

namespace holmgang::paintbol {

/// The low throw from `eyes` that lands on `point`, or else the longest towards it.
ThrowGrenade throw_towards(const Rules& rules, Vec3 eyes, Vec3 point);

}  // namespace holmgang::paintbol
