#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "holmgang/steal_tower/senses.hpp"

namespace holmgang::steal_tower {

struct PathQuery {
  Vec2 to{};
  std::optional<Vec2> from;
  bool partial = false;  ///< Ends where one `move_to` would, which on a very large map may be on the way.
  void fields(Fields& f);
};
struct Route {
  std::vector<Vec3> points;  ///< Without the start.
  float length = 0;
  int jumps = 0;
  bool complete = true;  ///< False if it stops short of the goal, as it does of one where nobody can stand.
  void fields(Fields& f);
};

struct LootQuery {
  static void fields(Fields& f);
};
struct Loot {
  std::vector<int> logs;  ///< By seat.
  void fields(Fields& f);
};

using Query = std::variant<PathQuery, LootQuery>;
using Answer = std::variant<Route, Loot>;

}  // namespace holmgang::steal_tower
