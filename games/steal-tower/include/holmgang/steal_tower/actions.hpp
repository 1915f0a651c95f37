#pragma once

#include <variant>

#include "holmgang/steal_tower/senses.hpp"

namespace holmgang::steal_tower {

// One tick takes one order. Picking up, unloading and stealing need none: being there is enough.

struct MoveTo {
  float x = 0, z = 0;
  void fields(Fields& f);
};
struct Stop {
  static void fields(Fields& f);
};
using Action = std::variant<MoveTo, Stop>;

}  // namespace holmgang::steal_tower
