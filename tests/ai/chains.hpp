#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "holmgang/ai/markov_chain.hpp"

namespace holmgang::ai {

/// The numbers of the published chain's states.
namespace published {
inline constexpr int go_to = 0, idle = 1, go_to_warehouse = 2, win = 3, lose = 4;
}  // namespace published

inline MarkovChain published_chain() {
  return {{"GoTo", "Idle", "GoToWarehouse", "Win", "Lose"},
          {{0.2, 0.35, 0.35, 0, 0.1},
           {0.35, 0.4, 0.25, 0, 0},
           {0, 0.35, 0.3, 0.2, 0.15},
           {0, 0, 0, 1, 0},
           {0, 0, 0, 0, 1}}};
}

/// With the states "1", "2", ...
inline MarkovChain numbered_chain(const std::vector<Distribution>& rows) {
  std::vector<std::string> names(rows.size());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::to_string(i + 1);
  return {names, rows};
}

inline auto all_near(const std::vector<double>& expected, double tolerance = 1e-13) {
  return testing::Pointwise(testing::DoubleNear(tolerance), expected);
}

}  // namespace holmgang::ai
