#include "lab/card/card_file.hpp"
#include "lab/conformance/harness.hpp"

namespace holmgang::conformance {

std::vector<Check> card_checks() {
  return {{"card", "The report card names only the game's own agents, rules, seat options and map parameters",
           "data/card.toml has a wrong name, key or value.",
           [](Harness& harness) { lab::card_file_of(harness.registry, harness.game); }}};
}

}  // namespace holmgang::conformance
