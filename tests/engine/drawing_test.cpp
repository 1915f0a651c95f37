#include <gmock/gmock.h>

#include "holmgang/ai/influence_map.hpp"
#include "holmgang/engine/player.hpp"

namespace holmgang {
namespace {

TEST(GridDrawing, ShadesAnInfluenceMapFromClearToFull) {
  ai::InfluenceMap map({40, 10}, 10);
  map.stamp({5, 5}, 20, 4);
  map.stamp({35, 5}, 1, -3);
  EXPECT_THAT(grid_of(map, 3, Ink::red).shades, testing::ElementsAre(9, 6, 0, 0));
  EXPECT_THAT(grid_of(map, -3, Ink::red).shades, testing::ElementsAre(0, 0, 0, 9));
}

TEST(GridDrawing, SamplesAMapWithTooManyCells) {
  const DrawGrid grid = grid_of(ai::InfluenceMap({101, 100}, 1), 1, Ink::red);
  EXPECT_EQ(grid.cell_size, 2);
  EXPECT_EQ(grid.columns, 51);
  EXPECT_EQ(grid.shades.size(), 51U * 50);
}

TEST(GridDrawing, CountsByItsCellsAndIsDroppedPastTheLimits) {
  detail::AgentSlot slot;
  slot.draw(DrawGrid{.shades = {10}});
  slot.draw(DrawGrid{.shades = std::vector<std::uint8_t>(most_cells_in_a_grid + 1)});
  EXPECT_TRUE(slot.drawings.empty());
  slot.draw(DrawGrid{.shades = std::vector<std::uint8_t>(256)});
  EXPECT_EQ(slot.drawn, 5);
}

}  // namespace
}  // namespace holmgang
