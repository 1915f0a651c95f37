#pragma once

namespace holmgang {
class Registry;
}

namespace holmgang::tanks {

/// Adds the game, its bots and its benchmark.
void add_to(Registry& registry);

}  // namespace holmgang::tanks
