#pragma once

namespace holmgang {
class Registry;
}

namespace holmgang::paintbol {

/// Adds the game, its bots and its benchmarks.
void add_to(Registry& registry);

}  // namespace holmgang::paintbol
