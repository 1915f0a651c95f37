#pragma once

namespace holmgang {
class Registry;
}

namespace holmgang::tanks {

/// The enemies, the drivers and the difficulties. The game must have been added.
void add_bots(Registry& registry);

}  // namespace holmgang::tanks
