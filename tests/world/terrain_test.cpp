#include <gtest/gtest.h>

#include "world/samples.hpp"

namespace holmgang::test {
namespace {

bool walkable_slope(float along_x, float along_z, float cell_size) {
  const auto plane = [&](float x, float z) { return along_x * x + along_z * z; };
  const Map map(shaped(Terrain::flat(3, 2, cell_size), plane), {});
  return map.terrain().walkable(map.terrain().cell(2, 1));
}

TEST(Terrain, APlaneIsInterpolatedExactly) {
  const auto plane = [](float x, float z) { return 3 + 0.5F * x - 0.25F * z; };
  const Terrain terrain = shaped(Terrain::flat(7, 4, 2.5F), plane);
  EXPECT_EQ(terrain.size(), Vec2(17.5F, 10));
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Vec2 point = point_within(terrain.size(), random);
    ASSERT_NEAR(terrain.height_at(point), plane(point.x, point.y), 1e-5) << point;
  }
}

TEST(Terrain, CellsAreSplitAlongTheRisingDiagonal) {
  Terrain terrain = Terrain::flat(1, 1);
  terrain.heights[terrain.vertex(1, 0)] = 4;
  EXPECT_EQ(terrain.height_at({0.5F, 0.5F}), 0);
  EXPECT_EQ(terrain.height_at({0.25F, 0.75F}), 0);
  EXPECT_EQ(terrain.height_at({0.75F, 0.25F}), 2);
}

TEST(Terrain, APointOutsideCountsAsTheNearestInside) {
  const Terrain terrain = shaped(Terrain::flat(4, 3, 2), [](float x, float z) { return x + 10 * z; });
  EXPECT_EQ(terrain.height_at({-5, 2}), 20);
  EXPECT_EQ(terrain.height_at({1e30F, 1e30F}), 68);
  EXPECT_EQ(terrain.cell_at({8, 6}), terrain.cell(3, 2));
  EXPECT_EQ(terrain.cell_at({3, -1e30F}), terrain.cell(1, 0));
  EXPECT_TRUE(terrain.contains({8, 6}));
  EXPECT_FALSE(terrain.contains({6, 8}));
}

TEST(Terrain, SlopesOver45DegreesAreNotWalkableInAnyDirection) {
  for (const float cell_size : {0.5F, 1.F, 4.F}) {
    SCOPED_TRACE(cell_size);
    EXPECT_TRUE(walkable_slope(1, 0, cell_size));
    EXPECT_TRUE(walkable_slope(0, -1, cell_size));
    EXPECT_TRUE(walkable_slope(0.6F, -0.8F, cell_size));
    EXPECT_FALSE(walkable_slope(-1.02F, 0, cell_size));
    EXPECT_FALSE(walkable_slope(0, 1.02F, cell_size));
    EXPECT_FALSE(walkable_slope(0.72F, 0.72F, cell_size));
  }
}

TEST(Terrain, EitherSteepTriangleClosesItsCell) {
  Terrain terrain = Terrain::flat(3, 2);
  terrain.heights[terrain.vertex(1, 1)] = 2;
  for (int cell = 0; cell < 6; ++cell) EXPECT_EQ(terrain.walkable(cell), cell % 3 == 2) << cell;
}

TEST(Terrain, RiversAreTheOnlyWalkableWater) {
  Terrain terrain = Terrain::flat(3, 1);
  terrain.water = {Water::river, Water::lake, Water::sea};
  EXPECT_TRUE(terrain.walkable(0));
  EXPECT_FALSE(terrain.walkable(1));
  EXPECT_FALSE(terrain.walkable(2));
}

TEST(Biomes, FollowTheTableOnBothSidesOfEveryThreshold) {
  using enum Biome;
  struct Band {
    float low, high;
    std::vector<std::pair<float, Biome>> above_moisture;
  };
  const std::vector<Band> table{
      {0.8F, 1, {{0.5F, snow}, {0.33F, tundra}, {0.16F, bare}, {0, scorched}}},
      {0.6F, 0.8F, {{0.66F, taiga}, {0.33F, shrubland}, {0, temperate_desert}}},
      {0.3F,
       0.6F,
       {{0.83F, temperate_rain_forest}, {0.5F, deciduous_forest}, {0.16F, grassland}, {0, temperate_desert}}},
      {0,
       0.3F,
       {{0.66F, tropical_rain_forest},
        {0.33F, seasonal_forest},
        {0.16F, grassland},
        {0, subtropical_desert}}}};
  for (const Band& band : table) {
    for (const float elevation : {band.low + 1e-4F, band.high}) {
      float wettest = 1;
      for (const auto& [driest, biome] : band.above_moisture) {
        EXPECT_STREQ(name_of(biome_for(elevation, wettest)), name_of(biome)) << elevation;
        EXPECT_STREQ(name_of(biome_for(elevation, driest + 1e-4F)), name_of(biome)) << elevation;
        wettest = driest;
      }
    }
  }
}

}  // namespace
}  // namespace holmgang::test
