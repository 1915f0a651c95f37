#include "world/paths/moving_ai.hpp"
#include "support/public_data.hpp"

#include <gtest/gtest.h>

namespace holmgang {
namespace {

/// Solves every `stride`th scenario. `grid_path_speeds` checks them all.
void expect_optimal_lengths(const std::string& name, std::size_t count, std::size_t stride) {
  const auto data = test::public_data("movingai");
  if (!data) GTEST_SKIP() << test::no_public_data;
  const std::string file = *data / name;
  const PathGrid grid = load_moving_ai_map(file).grid();
  const std::vector<Scenario> scenarios = load_scenarios(file + ".scen", grid);
  ASSERT_EQ(scenarios.size(), count);
  constexpr std::array heuristics{Heuristic::diagonal, Heuristic::uniform_diagonal, Heuristic::euclidean};
  PathFinder finder;
  for (std::size_t i = stride - 1; i < count; i += stride) {
    GridSearch search{scenarios[i].start, scenarios[i].goal, heuristics[i / stride % 3], StepCosts::exact};
    ASSERT_EQ(finder.advance(grid, search), SearchStatus::found) << i;
    EXPECT_NEAR(finder.cost(), scenarios[i].optimal_length, scenario_tolerance) << i;
  }
}

TEST(MovingAi, ACityGetsItsOptimalLengths) { expect_optimal_lengths("Berlin_0_256.map", 930, 5); }
TEST(MovingAi, RoomsGetTheirOptimalLengths) { expect_optimal_lengths("32room_000.map", 1900, 50); }
TEST(MovingAi, AMazeGetsItsOptimalLengths) { expect_optimal_lengths("maze512-32-0.map", 5760, 320); }

}  // namespace
}  // namespace holmgang
