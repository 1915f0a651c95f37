#include "league/store/aliases.hpp"

#include <fmt/core.h>

namespace holmgang::league {

std::string free_alias(Database database) {
  static constexpr std::array adjectives{
      "Amber", "Arctic", "Bold",    "Brave",  "Bright", "Calm",   "Clever", "Copper",
      "Coral", "Daring", "Eager",   "Gentle", "Golden", "Hardy",  "Indigo", "Jade",
      "Keen",  "Lively", "Lucky",   "Merry",  "Misty",  "Nimble", "Noble",  "Patient",
      "Quick", "Quiet",  "Scarlet", "Silver", "Steady", "Sunny",  "Swift",  "Witty"};
  static constexpr std::array animals{"Badger", "Beaver",  "Bison", "Crane",  "Dolphin", "Eagle", "Elk",
                                      "Falcon", "Finch",   "Fox",   "Gannet", "Gecko",   "Hare",  "Heron",
                                      "Ibex",   "Kestrel", "Lynx",  "Marten", "Narwhal", "Orca",  "Osprey",
                                      "Otter",  "Owl",     "Panda", "Puffin", "Raven",   "Robin", "Salmon",
                                      "Seal",   "Swan",    "Tiger", "Wren"};
  constexpr int tries_without_number = 20;
  Random random(unguessable_seed());
  Statement taken(database, "SELECT count(*) FROM entrants WHERE alias = ?");
  for (int tries = 0;; ++tries) {
    const char* adjective = adjectives.at(random.below(adjectives.size()));
    std::string alias = fmt::format("{} {}", adjective, animals.at(random.below(animals.size())));
    if (tries >= tries_without_number) alias += fmt::format(" {}", tries - tries_without_number + 2);
    if (taken.with(alias).only_integer() == 0) return alias;
  }
}

}  // namespace holmgang::league
