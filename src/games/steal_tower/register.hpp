#pragma once

namespace holmgang {
class Registry;
}

namespace holmgang::steal_tower {

/// Adds the game, its bots and its benchmark.
void add_to(Registry& registry);

}  // namespace holmgang::steal_tower
