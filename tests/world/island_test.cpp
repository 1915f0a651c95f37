#include <cmath>
#include <set>

#include "support/scratch.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::array<float, 4> corner_heights(const Terrain& terrain, int cell) {
  const int column = cell % terrain.columns;
  const int row = cell / terrain.columns;
  return {terrain.heights[terrain.vertex(column, row)], terrain.heights[terrain.vertex(column + 1, row)],
          terrain.heights[terrain.vertex(column, row + 1)],
          terrain.heights[terrain.vertex(column + 1, row + 1)]};
}

/// Counts sea cells off zero and lake cells that slope.
int misplaced_water(const Terrain& terrain) {
  int faults = 0;
  for (int cell = 0; cell < std::ssize(terrain.water); ++cell) {
    const auto [low, high] = std::ranges::minmax(corner_heights(terrain, cell));
    const Water water = terrain.water[cell];
    if ((water == Water::sea && (low != 0 || high != 0)) || (water == Water::lake && low != high)) ++faults;
  }
  return faults;
}

class DefaultIsland : public testing::TestWithParam<Seed> {
 protected:
  const SharedMap map = island_generator().generate({}, GetParam());
  const Terrain& terrain = map->terrain();
};
INSTANTIATE_TEST_SUITE_P(Island, DefaultIsland, testing::Values(1, 2, 3));

TEST_P(DefaultIsland, RisesTo18MetresFromLevelWater) {
  EXPECT_EQ(terrain.size(), Vec2(300, 300));
  EXPECT_EQ(terrain.cell_size, 1);
  EXPECT_EQ(std::ranges::max(terrain.heights), 18);
  EXPECT_EQ(std::ranges::min(terrain.heights), 0);
  EXPECT_EQ(misplaced_water(terrain), 0);
}

TEST_P(DefaultIsland, HasLakesRiversManyBiomesAndRoomToWalk) {
  EXPECT_GT(std::ranges::count(terrain.water, Water::lake), 100);
  EXPECT_GT(std::ranges::count(terrain.water, Water::river), 300);
  EXPECT_GE(std::set(terrain.biomes.begin(), terrain.biomes.end()).size(), 12);
  EXPECT_GT(map->walkable_share(), 0.3);
}

TEST_P(DefaultIsland, HasAbout2000ObjectsOfAllKindsOnDryGround) {
  EXPECT_NEAR(static_cast<double>(map->objects().size()), 2000, 200);
  std::set<ObjectKind> kinds;
  for (const Object& object : map->objects()) {
    kinds.insert(object.kind);
    const Vec2 place = on_ground(object.position);
    ASSERT_NEAR(object.position.y, terrain.height_at(place), 0.006) << place;
    ASSERT_TRUE(terrain.walkable(terrain.cell_at(place))) << place;
    for (const Vec2 part : {place, object.footprint().from, object.footprint().to})
      ASSERT_EQ(terrain.water[terrain.cell_at(part)], Water::none) << place;
  }
  EXPECT_EQ(kinds.size(), 3);
}

TEST(Island, TheSeedDecidesEverything) {
  EXPECT_EQ(island_map(100, 5)->hash(), island_map(100, 5)->hash());
  EXPECT_NE(island_map(100, 5)->hash(), island_map(100, 6)->hash());
}

TEST(Island, SeaSurroundsIt) {
  for (Seed seed = 0; seed < 20; ++seed) {
    const Terrain terrain = Island{.size = 100}.generate(seed).terrain;
    int dry = 0;
    for (int i = 0; i < 100; ++i) {
      for (const int cell :
           {terrain.cell(i, 0), terrain.cell(i, 99), terrain.cell(0, i), terrain.cell(99, i)})
        dry += terrain.water[cell] == Water::sea ? 0 : 1;
    }
    EXPECT_EQ(dry, 0) << "seed " << seed;
  }
}

TEST(Island, ObjectParametersLeaveTheGroundAlone) {
  const SharedMap bare = island_generator().generate({{"size", "100", ""}, {"density", "0", ""}}, 5);
  EXPECT_TRUE(bare->objects().empty());
  EXPECT_TRUE(bare->terrain().heights == island_map(100, 5)->terrain().heights);
}

TEST(Island, RiversCanBeTurnedOff) {
  EXPECT_EQ(std::ranges::count(Island{.size = 150, .rivers = 0}.generate(1).terrain.water, Water::river), 0);
}

TEST(Island, WorkingLayersHaveAValueForEachCell) {
  std::vector<std::string> names;
  for (const Layer& layer : Island{.size = 60}.generate(1).layers) {
    names.push_back(layer.name);
    EXPECT_EQ(layer.values.size(), 60 * 60);
  }
  EXPECT_THAT(names, testing::ElementsAre("voronoi", "elevation", "moisture"));
}

TEST(Island, AnyMixOfExtremeParametersGivesAnIsland) {
  const MapGenerator generator = island_generator();
  Random random(1);
  for (Seed seed = 0; seed < 24; ++seed) {
    Settings settings;
    for (const Field& field : generator.parameters().fields) {
      const double high = field.name == "size" ? 90 : field.limits.high;
      settings.push_back({field.name, to_json(random.chance(0.5F) ? field.limits.low : high), ""});
    }
    const SharedMap map = generator.generate(settings, seed);
    SCOPED_TRACE(to_json(map->origin().parameters));
    EXPECT_EQ(misplaced_water(map->terrain()), 0);
    EXPECT_EQ(std::ranges::max(map->terrain().heights), map->origin().parameters["peak"].number());
    EXPECT_GT(std::ranges::count(map->terrain().water, Water::none), 0);
  }
}

TEST(Island, ASidePastTheLimitIsRefused) {
  EXPECT_THAT(refusal_of([] { island_map(2049, 1); }), AllOf(HasSubstr("size"), HasSubstr("2048")));
}

Terrain plain(Biome biome) {
  Terrain terrain = Terrain::flat(150, 150);
  std::ranges::fill(terrain.biomes, biome);
  return terrain;
}

/// The variance of the counts in 15 m squares over their mean: 1 for points that fall independently.
double clumping(const std::vector<Object>& objects) {
  std::array<double, 100> counts{};
  for (const Object& object : objects)
    ++counts.at(static_cast<int>(object.position.x / 15.001F) * 10 +
                static_cast<int>(object.position.z / 15.001F));
  const double mean = static_cast<double>(objects.size()) / 100;
  double variance = 0;
  for (const double count : counts) variance += (count - mean) * (count - mean) / 100;
  return variance / mean;
}

/// The mean difference in crown height, and in green, between each plant and the nearest other one.
Vec2 contrast_with_neighbours(std::vector<Object> plants) {
  std::erase_if(plants, [](const Object& object) { return !object.has_crown(); });
  const auto looks = [](const Object& plant) { return Vec2(plant.crown.height, plant.colour >> 8U & 0xffU); };
  Vec2 sum{};
  for (const Object& plant : plants) {
    const auto nearest = std::ranges::min_element(plants, {}, [&](const Object& other) {
      return &other == &plant ? HUGE_VALF : length_squared(other.position - plant.position);
    });
    sum += glm::abs(looks(plant) - looks(*nearest));
  }
  return sum / static_cast<float>(plants.size());
}

TEST(Woods, TheCountScalesWithDensityAndArea) {
  for (const float density : {0.25F, 1.F, 2.F}) {
    const auto count = static_cast<double>(Woods{.density = density}.generate(plain(Biome::taiga), 1).size());
    EXPECT_NEAR(count, 500 * density, 25 * density);
  }
}

TEST(Woods, SeedingMakesWoodsAndClearings) {
  EXPECT_GT(clumping(Woods{}.generate(plain(Biome::deciduous_forest), 1)), 2);
  EXPECT_LT(clumping(Woods{.generations = 0}.generate(plain(Biome::deciduous_forest), 1)), 1.2);
}

TEST(Woods, OffspringLookLikeTheirParents) {
  const Terrain terrain = plain(Biome::temperate_rain_forest);
  const Vec2 kin = contrast_with_neighbours(Woods{}.generate(terrain, 1));
  const Vec2 strangers = contrast_with_neighbours(Woods{.generations = 0}.generate(terrain, 1));
  EXPECT_LT(kin.x, 0.6F * strangers.x);
  EXPECT_LT(kin.y, 0.6F * strangers.y);
}

TEST(Woods, ForestGrowsMoreThanDesert) {
  Terrain terrain = plain(Biome::tropical_rain_forest);
  std::fill_n(terrain.biomes.begin(), 150 * 75, Biome::subtropical_desert);
  const std::vector<Object> objects = Woods{}.generate(terrain, 1);
  const auto in_desert = std::ranges::count_if(objects, [](const Object& o) { return o.position.z < 75; });
  EXPECT_LT(in_desert * 5, std::ssize(objects));
}

TEST(Woods, NothingGrowsInWaterOrOnCliffs) {
  for (const Water water : {Water::river, Water::lake, Water::sea}) {
    Terrain terrain = plain(Biome::taiga);
    std::ranges::fill(terrain.water, water);
    EXPECT_TRUE(Woods{}.generate(terrain, 1).empty()) << name_of(water);
  }
  const Terrain cliff = shaped(plain(Biome::taiga), [](float x, float) { return 2 * x; });
  EXPECT_TRUE(Woods{}.generate(cliff, 1).empty());
}

TEST(Woods, TooManyObjectsAreRefusedWithAdvice) {
  EXPECT_THAT(refusal_of([] { Woods{.density = 10}.generate(Terrain::flat(2, 2, 1000), 1); }),
              AllOf(HasSubstr("200000"), HasSubstr("lower density")));
}

}  // namespace
}  // namespace holmgang::test
