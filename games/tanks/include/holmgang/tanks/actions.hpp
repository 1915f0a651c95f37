#pragma once

#include <optional>
#include <variant>

#include "holmgang/tanks/senses.hpp"

namespace holmgang::tanks {

// A tick takes one order of each kind, and only one of the three that move the tank. Those three and the
// trigger last until they are replaced.

struct Drive {
  float throttle = 0, steering = 0;
  void fields(Fields& f);
};
/// Turns to a bearing by the shorter way, and holds it.
struct Head {
  float bearing = 0, throttle = 0;
  void fields(Fields& f);
};
/// Queues a grid A* search, then follows its path. Until it is served, the tank keeps to its last path.
struct MoveTo {
  float x = 0, z = 0;
  void fields(Fields& f);
};
struct Fire {
  static void fields(Fields& f);
};
/// While it is held, the gun fires whenever it is loaded.
struct Trigger {
  bool held = true;
  void fields(Fields& f);
};
struct Launch {
  std::optional<Seat> target;  ///< By default the nearest foe.
  void fields(Fields& f);
};
using Action = std::variant<Drive, Head, MoveTo, Fire, Trigger, Launch>;

}  // namespace holmgang::tanks
