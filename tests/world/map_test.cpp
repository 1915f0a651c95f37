#include <cmath>
#include <numbers>
#include <set>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/container.hpp"
#include "support/scratch.hpp"
#include "world/samples.hpp"
#include "world/stored_map.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string refusal_of_map(const Terrain& terrain, const std::vector<Object>& objects = {}) {
  return refusal_of([&] { const Map map(terrain, objects); });
}

std::string refusal_of_changed_terrain(const auto& change) {
  Terrain terrain = Terrain::flat(4, 3);
  change(terrain);
  return refusal_of_map(terrain);
}

std::string refusal_of_changed_tree(const auto& change) {
  Object tree = tree_at({1, 0, 1});
  change(tree);
  return refusal_of_map(Terrain::flat(4, 3), {bush_at({2, 0, 2}), tree});
}

std::string refusal_of_changed_file(const auto& change) {
  StoredMap stored = StoredMap::of(Terrain::flat(4, 3), {tree_at({1, 0, 1})});
  change(stored);
  return refusal_of([&] { decode_map(seal({"map", 1, 1U << 20U}, ref_to(stored))); });
}

void expect_same(const Map& actual, const Map& expected) {
  EXPECT_EQ(actual.terrain().size(), expected.terrain().size());
  EXPECT_TRUE(actual.terrain().heights == expected.terrain().heights);
  EXPECT_TRUE(actual.terrain().water == expected.terrain().water);
  EXPECT_TRUE(actual.terrain().biomes == expected.terrain().biomes);
  EXPECT_TRUE(to_value(ref_to(actual.objects())) == to_value(ref_to(expected.objects())));
  EXPECT_EQ(to_json(to_value(ref_to(actual.origin()))), to_json(to_value(ref_to(expected.origin()))));
  EXPECT_EQ(actual.hash(), expected.hash());
}

TEST(Map, RoundsHeightsToCentimetres) {
  Terrain terrain = Terrain::flat(1, 1);
  terrain.heights = {1.234F, 1.236F, -0.004F, -7.899F};
  EXPECT_THAT(Map(terrain, {}).terrain().heights, testing::ElementsAre(1.23F, 1.24F, 0, -7.9F));
}

TEST(Map, KeepsItsLimits) {
  EXPECT_EQ(refusal_of_map(Terrain::flat(2048, 1)), "(accepted)");
  EXPECT_THAT(refusal_of_map(Terrain::flat(1, 2049)), HasSubstr("2048"));
  EXPECT_THAT(refusal_of_map(Terrain::flat(3, 1, 1000)), HasSubstr("2048"));
  EXPECT_EQ(refusal_of_map(Terrain::flat(8192, 1, 0.25F)), "(accepted)");
  EXPECT_THAT(refusal_of_map(Terrain::flat(8193, 1, 0.2F)), HasSubstr("8192"));
  EXPECT_THAT(refusal_of_map(Terrain::flat(4, 3), std::vector(200'001, tree_at({1, 0, 1}))),
              HasSubstr("200000"));
}

TEST(Map, RefusesBrokenTerrain) {
  EXPECT_THROW(Map(Terrain{}, {}), InputError);
  for (const float cell_size : {0.F, -1.F, std::nanf("")})
    EXPECT_THROW(Map(Terrain::flat(4, 3, cell_size), {}), InputError) << cell_size;
  EXPECT_THAT(refusal_of_changed_terrain([](Terrain& t) { t.heights.pop_back(); }), HasSubstr("match"));
  EXPECT_THAT(refusal_of_changed_terrain([](Terrain& t) { t.water.pop_back(); }), HasSubstr("match"));
  EXPECT_THAT(refusal_of_changed_terrain([](Terrain& t) { t.biomes.pop_back(); }), HasSubstr("match"));
  EXPECT_THAT(refusal_of_changed_terrain([](Terrain& t) { t.heights[3] = NAN; }), HasSubstr("heights"));
  EXPECT_THAT(refusal_of_changed_terrain([](Terrain& t) { t.biomes[3] = Biome{99}; }), HasSubstr("biome"));
}

TEST(Map, NamesABrokenObject) {
  const auto about = [](const char* cause) { return AllOf(HasSubstr("object 1"), HasSubstr(cause)); };
  EXPECT_THAT(refusal_of_changed_tree([](Object& o) { o.position.z = 3.5F; }), about("outside"));
  EXPECT_THAT(refusal_of_changed_tree([](Object& o) { o.position.y = NAN; }), about("finite"));
  EXPECT_THAT(refusal_of_changed_tree([](Object& o) { o.trunk.radius = 0; }), about("trunk"));
  EXPECT_THAT(refusal_of_changed_tree([](Object& o) { o.crown.height = 0; }), about("crown"));
  EXPECT_THAT(refusal_of_changed_tree([](Object& o) { o.kind = ObjectKind{4}; }), about("kind"));
}

TEST(Map, TheHashCoversEveryPartButTheOrigin) {
  std::vector<Terrain> terrains(4, Terrain::flat(4, 3));
  terrains[1].heights[7] = 0.01F;
  terrains[2].water[7] = Water::river;
  terrains[3].biomes[7] = Biome::snow;
  terrains.push_back(Terrain::flat(3, 4));
  terrains.push_back(Terrain::flat(4, 3, 2));
  std::set<std::uint64_t> hashes{Map(terrains[0], {tree_at({1, 0, 1})}).hash()};
  for (const Terrain& terrain : terrains) hashes.insert(Map(terrain, {}).hash());
  EXPECT_EQ(hashes.size(), 7);
  EXPECT_EQ(Map(terrains[0], {}, {"other", 9}).hash(), Map(terrains[0], {}).hash());
}

TEST(Map, TheWalkableShareLeavesOutWaterAndFootprints) {
  Terrain terrain = Terrain::flat(100, 100, 0.1F);
  flood(terrain, {0, 0}, {20, 100}, Water::sea);
  EXPECT_NEAR(Map(terrain, {bush_at({6, 0, 5})}).walkable_share(), 0.8 - std::numbers::pi * 1.5 * 1.5 / 100,
              0.002);
}

TEST(Map, PreparesEachKeyOnceAndAllowsNesting) {
  const Map map(Terrain::flat(1, 1), {});
  int made = 0;
  const auto inner = [&] {
    return map.prepared<int>("inner", [&] { return std::make_shared<int>(++made); });
  };
  EXPECT_EQ(*map.prepared<int>("outer", [&] { return std::make_shared<int>(*inner() + 10); }), 11);
  EXPECT_EQ(*inner(), 1);
}

TEST(MapFile, AnIslandReadsBack) {
  const Scratch scratch;
  const SharedMap map = island_map(100, max_seed);
  save_map(*map, scratch / "isle.hmap");
  expect_same(*load_map(scratch / "isle.hmap"), *map);
}

TEST(MapFile, ExtremeHeightsOnANonSquareGridReadBack) {
  Random random(1);
  const auto anything = [&](float, float) { return std::clamp(random.uniform(-2e4F, 2e4F), -1e4F, 1e4F); };
  const Map map(shaped(Terrain::flat(31, 7, 0.3F), anything), {log_at({1, 0, 1}, 33.3F)});
  expect_same(*decode_map(encode_map(map)), map);
}

TEST(MapFile, ARefusalNamesTheFileAndLeavesItAlone) {
  const Scratch scratch;
  const std::string newer = seal({"map", 999, 1U << 20U}, ref_to(Nothing{}));
  scratch.write("isle.hmap", newer);
  EXPECT_THAT(refusal_of([&] { load_map(scratch / "isle.hmap"); }),
              AllOf(HasSubstr("isle.hmap"), HasSubstr("version 999")));
  EXPECT_EQ(scratch.read("isle.hmap"), newer);
}

TEST(MapFile, ContentIsCheckedBehindAGoodChecksum) {
  EXPECT_EQ(refusal_of_changed_file([](StoredMap&) {}), "(accepted)");
  EXPECT_THAT(refusal_of_changed_file([](StoredMap& m) { m.columns = m.rows = 2'000'000'000; }),
              HasSubstr("8192"));
  EXPECT_THAT(refusal_of_changed_file([](StoredMap& m) { m.rows = 2000; }), HasSubstr("match"));
  EXPECT_THAT(refusal_of_changed_file([](StoredMap& m) { m.heights.pop_back(); }), HasSubstr("ends"));
  EXPECT_THAT(refusal_of_changed_file([](StoredMap& m) { m.heights.insert(1, 9, '\xff'); }),
              HasSubstr("invalid"));
  EXPECT_THAT(refusal_of_changed_file([](StoredMap& m) { m.water[0] = 4; }), HasSubstr("water"));
  EXPECT_THAT(refusal_of_changed_file([](StoredMap& m) { m.objects[0].position.x = -1; }),
              HasSubstr("outside"));
}

TEST(MapGenerator, JoinsAUsersSurfaceWithTheBuiltInWoodsAndRecordsTheOrigin) {
  struct Mesa {
    float height = 1;
    void fields(Fields& f) { f("height", height).range(0, 9); }
    Surface generate(Seed /*seed*/) const {
      return {shaped(Terrain::flat(40, 30), [&](float, float) { return height; }), {}};
    }
  };
  const MapGenerator generator = MapGenerator::of<Mesa, Woods>("mesa", "");
  const SharedMap map = generator.generate({{"height", "4", ""}, {"density", "0.5", ""}}, 7);
  ASSERT_FALSE(map->objects().empty());
  EXPECT_EQ(map->objects().front().position.y, 4);
  EXPECT_EQ(map->origin().generator, "mesa");
  EXPECT_EQ(map->origin().seed, 7);
  EXPECT_EQ(map->origin().parameters["density"].number(), 0.5);
  EXPECT_THAT(refusal_of([&] { generator.generate({{"heigth", "4", "--map"}}, 7); }),
              AllOf(HasSubstr("--map"), HasSubstr("did you mean 'height'")));
}

}  // namespace
}  // namespace holmgang::test
