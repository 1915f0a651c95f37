#pragma once

#include "league/store/store.hpp"

namespace holmgang::league {

/// One such as "Amber Otter" that no entrant has. It is drawn by lot, so it tells nothing of its owner.
std::string free_alias(Database database);

}  // namespace holmgang::league
