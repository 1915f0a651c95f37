#include "holmgang/ai/influence_map.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace holmgang::ai {
namespace {

/// Three cells of 10 m each way, with one value in one of them.
InfluenceMap nine_cells_with(float value, Vec2 centre) {
  InfluenceMap map({30, 30}, 10);
  map.stamp(centre, 1, value);
  return map;
}

TEST(InfluenceMap, CoversItsSizeWithWholeCells) {
  const InfluenceMap map({25, 10}, 10);
  EXPECT_EQ(map.columns(), 3);
  EXPECT_EQ(map.rows(), 1);
  EXPECT_THAT(map.values(), testing::ElementsAre(0, 0, 0));
}

TEST(InfluenceMap, AStampFallsOffInAStraightLineAndAddsUp) {
  InfluenceMap map({50, 20}, 10);
  map.stamp({5, 5}, 20, 4);
  map.stamp({45, 15}, 5, -1);
  map.stamp({5, 5}, 0, 100);
  const float diagonal = 4 - 2 * std::numbers::sqrt2_v<float>;
  EXPECT_THAT(map.values(), testing::Pointwise(testing::FloatNear(1e-6F),
                                               std::vector<float>{4, 2, 0, 0, 0, 2, diagonal, 0, 0, -1}));
}

TEST(InfluenceMap, APointOutsideReadsTheNearestCell) {
  const InfluenceMap map = nine_cells_with(7, {25, 5});
  EXPECT_EQ(map.at({20, 9.9F}), 7);
  EXPECT_EQ(map.at({19.9F, 5}), 0);
  EXPECT_EQ(map.at({1e30F, -1e30F}), 7);
  EXPECT_EQ(map.at({25, std::numeric_limits<float>::quiet_NaN()}), 7);
}

TEST(InfluenceMap, SpreadsToFourNeighboursAndLosesNothingAtAnEdge) {
  InfluenceMap middle = nine_cells_with(8, {15, 15});
  middle.spread(0.5F);
  EXPECT_THAT(middle.values(), testing::ElementsAre(0, 1, 0, 1, 4, 1, 0, 1, 0));
  InfluenceMap corner = nine_cells_with(8, {25, 5});
  corner.spread(0.5F);
  EXPECT_THAT(corner.values(), testing::ElementsAre(0, 1, 6, 0, 0, 1, 0, 0, 0));
}

TEST(InfluenceMap, LayersCombineAndThePeakIsTheFirstOfEquals) {
  InfluenceMap map = nine_cells_with(8, {5, 25});
  map.scale(0.5F);
  EXPECT_EQ(map.peak(), Vec2(5, 25));
  map.add(nine_cells_with(2, {25, 15}), 2);
  EXPECT_THAT(map.values(), testing::ElementsAre(0, 0, 0, 0, 0, 4, 4, 0, 0));
  EXPECT_EQ(map.peak(), Vec2(25, 15));
}

TEST(InfluenceMap, RefusesBadSizesAndUnlikeLayers) {
  for (const float cell_size : {0.F, -1.F, 0.001F, std::numeric_limits<float>::quiet_NaN()})
    EXPECT_THROW(InfluenceMap({30, 30}, cell_size), std::invalid_argument) << cell_size;
  EXPECT_THROW(InfluenceMap({30, 0}, 10), std::invalid_argument);
  EXPECT_THROW(InfluenceMap({30, 30}, 10).add(InfluenceMap({90, 10}, 10)), std::invalid_argument);
}

TEST(InfluenceMap, WithoutCellsItIsZeroEverywhere) {
  InfluenceMap map;
  map.stamp({0, 0}, 5, 1);
  map.spread(1);
  EXPECT_EQ(map.at({0, 0}), 0);
}

}  // namespace
}  // namespace holmgang::ai
