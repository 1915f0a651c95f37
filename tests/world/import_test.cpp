#include "world/import/import.hpp"

#include <cmath>
#include <set>

#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A picture of 40 x 20 samples.
Heightmap painted_heightmap(const std::function<float(float x, float z)>& sample_at) {
  Heightmap heightmap{.width = 40, .height = 20, .min = 1e9, .max = -1e9};
  for (int z = 0; z < heightmap.height; ++z) {
    for (int x = 0; x < heightmap.width; ++x) {
      const float sample =
          heightmap.samples.emplace_back(sample_at(static_cast<float>(x), static_cast<float>(z)));
      heightmap.min = std::fmin(heightmap.min, sample);
      heightmap.max = std::fmax(heightmap.max, sample);
    }
  }
  return heightmap;
}

/// Each sample is 2 m wide.
SharedMap imported_small(const Heightmap& heightmap, const Value::Object& parameters = {}) {
  Settings settings = settings_of(parameters, "");
  settings.insert(settings.begin(), {"size", "80", ""});
  return import_heightmap(heightmap, settings, 1).map;
}

Water imported_water_at(const SharedMap& map, Vec2 point) {
  return map->terrain().water[map->terrain().cell_at(point)];
}

TEST(Import, KeepsProportionsAndOrientation) {
  Heightmap ramp = painted_heightmap([](float x, float z) { return 1000 + x + 2 * z; });
  const SharedMap map = imported_small(ramp, {{"height", 10}});
  const Terrain& terrain = map->terrain();
  EXPECT_EQ(terrain.size(), Vec2(80, 40));
  EXPECT_EQ(terrain.height_at({80, 40}), 10);
  EXPECT_NEAR(terrain.height_at({0, 0}), 0, 0.1);
  EXPECT_NEAR(terrain.height_at({21, 31}), 10.0 * (10 + 2 * 15) / 77, 0.06);
  EXPECT_THAT(terrain.water, testing::Each(Water::none));
  EXPECT_GT(std::set(terrain.biomes.begin(), terrain.biomes.end()).size(), 5);
  EXPECT_GT(map->objects().size(), 40);
  EXPECT_TRUE(imported_small(ramp, {{"density", 0}})->objects().empty());

  ramp.aspect = 0.25F;
  EXPECT_EQ(imported_small(ramp)->terrain().size(), Vec2(40, 80));
  EXPECT_EQ(imported_small(ramp, {{"aspect", 0.5}})->terrain().size(), Vec2(80, 80));
}

TEST(Import, TheSeaLevelIsInTheFilesUnits) {
  const SharedMap map = imported_small(painted_heightmap([](float x, float /*z*/) { return 1000 + x; }),
                                       {{"sea_level", 1009.5}});
  EXPECT_EQ(imported_water_at(map, {19.5, 20}), Water::sea);
  EXPECT_EQ(imported_water_at(map, {20.5, 20}), Water::none);
  EXPECT_EQ(map->terrain().height_at({19.5, 20}), 0);
  EXPECT_EQ(map->terrain().biomes[map->terrain().cell_at({20.5, 20})], Biome::beach);
}

TEST(Import, NoDataIsSeaAtTheEdgeAndALevelLakeInland) {
  const SharedMap map = imported_small(painted_heightmap([](float x, float z) {
    return x < 5 || (std::abs(x - 28) < 4 && std::abs(z - 10) < 4) ? Heightmap::no_data : 1000 + x;
  }));
  const Terrain& terrain = map->terrain();
  EXPECT_EQ(imported_water_at(map, {9, 20}), Water::sea);
  EXPECT_EQ(imported_water_at(map, {57, 21}), Water::lake);
  EXPECT_EQ(terrain.height_at({52, 21}), terrain.height_at({62, 21}));
  EXPECT_NEAR(terrain.height_at({57, 21}), terrain.height_at({49, 3}), 0.2);
}

TEST(Import, APictureOfAnIslandFindsItsShore) {
  Heightmap island = painted_heightmap([](float x, float z) {
    return std::max(40 + x / 39 * 10, 200 - 20 * glm::length(Vec2((x - 20) / 2, z - 10)));
  });
  const auto sea_level = [&] { return imported_small(island)->origin().parameters["sea_level"].number(); };
  EXPECT_EQ(sea_level(), 50);
  island.is_survey = true;
  EXPECT_EQ(sea_level(), 0);
}

TEST(Import, RuggedLandIsMadeLowEnoughToWalk) {
  const Heightmap ridges = painted_heightmap([](float x, float /*z*/) { return 5 + sin_degrees(x * 90); });
  EXPECT_GT(imported_small(ridges, {{"density", 0}})->walkable_share(), 0.95);
  EXPECT_THAT(refusal_of([&] { imported_small(ridges, {{"height", 100}}); }),
              AllOf(HasSubstr("too steep"), HasSubstr("lower height from 100")));
}

TEST(Import, FlatLandIsFlatAndFlatBlackIsRefused) {
  const auto flat = [](float level) { return painted_heightmap([=](float, float) { return level; }); };
  EXPECT_THAT(imported_small(flat(7))->terrain().heights, testing::Each(0));
  EXPECT_THAT(refusal_of([&] { imported_small(flat(0)); }),
              AllOf(HasSubstr("all water"), HasSubstr("set sea_level below 0")));
  EXPECT_EQ(imported_small(flat(0), {{"sea_level", -1}, {"density", 0}})->walkable_share(), 1);
}

TEST(Import, ARefusalSaysHowATilesColoursWereRead) {
  Heightmap tile = painted_heightmap([](float x, float /*z*/) { return 1 + x; });
  tile.format.encoding = ColourEncoding::terrarium;
  for (const int sea_level : {38, 99})
    EXPECT_THAT(refusal_of([&] { imported_small(tile, {{"sea_level", sea_level}}); }),
                HasSubstr("read as encoding=terrarium"));
}

TEST(Import, TooLittleLandIsRefusedWithTheParameterToChange) {
  const Heightmap ramp = painted_heightmap([](float x, float /*z*/) { return 1 + x; });
  EXPECT_THAT(refusal_of([&] { imported_small(ramp, {{"sea_level", 38}}); }),
              HasSubstr("lower sea_level from 38"));
  const Heightmap speck =
      painted_heightmap([](float x, float z) { return x + z < 4 ? 9 : Heightmap::no_data; });
  EXPECT_THAT(refusal_of([&] { imported_small(speck); }), HasSubstr("so raise size"));
}

}  // namespace
}  // namespace holmgang::test
