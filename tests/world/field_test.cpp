#include "holmgang/world/field.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "holmgang/world/navmesh.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

SharedMap field_map(const Settings& settings, Seed seed = 1) {
  return MapGenerator::of<Flat, Walls>("field", "").generate(settings, seed);
}

TEST(FieldMap, IsLevelAndFollowsItsSeed) {
  const SharedMap map = field_map({{"size", "60"}, {"wall_height", "4"}});
  EXPECT_EQ(map->terrain().size(), Vec2(60, 60));
  EXPECT_EQ(std::ranges::min(map->terrain().heights), std::ranges::max(map->terrain().heights));
  ASSERT_FALSE(map->objects().empty());
  for (const Object& object : map->objects()) {
    EXPECT_EQ(object.kind, ObjectKind::wall);
    EXPECT_EQ(object.slab.height, 4);
  }
  EXPECT_EQ(field_map({})->hash(), field_map({})->hash());
  EXPECT_NE(field_map({})->hash(), field_map({}, 2)->hash());
}

TEST(FieldMap, LooksTheSameAfterATurnByItsSymmetry) {
  for (const int symmetry : {2, 4, 5, 6}) {
    const SharedMap map = field_map({{"symmetry", std::to_string(symmetry)}});
    const float turn = 360.F / static_cast<float>(symmetry);
    ASSERT_FALSE(map->objects().empty());
    for (const Object& wall : map->objects()) {
      const Vec2 turned = 40.F + rotated(on_ground(wall.position) - 40.F, turn);
      EXPECT_TRUE(std::ranges::any_of(map->objects(), [&](const Object& other) {
        return glm::distance(on_ground(other.position), turned) < 0.01F &&
               std::abs(wrap_degrees(other.bearing - wall.bearing - turn)) < 0.1F;
      })) << symmetry;
    }
  }
}

TEST(FieldMap, DensitySetsTheLengthOfWall) {
  for (const int tenths : {0, 5, 10}) {
    const SharedMap map =
        field_map({{"size", "200"}, {"symmetry", "1"}, {"density", std::to_string(tenths / 10.)}});
    EXPECT_NEAR(4.5 * static_cast<double>(map->objects().size()), 3.5 * tenths * 40, 18);
  }
}

TEST(FieldMap, WallsNeverCloseOffGroundEvenToAWideBody) {
  constexpr float radius = 1.5F;
  for (const char* symmetry : {"1", "3", "6", "12"}) {
    const SharedMap map = field_map({{"density", "10"}, {"symmetry", symmetry}});
    const NavMesh mesh(*map, radius);
    ASSERT_FALSE(map->objects().empty());
    Random random(1);
    for (int i = 0; i < 300; ++i) {
      const Vec2 point = 3.F + point_within({74, 74}, random);
      const auto is_close = [&](const Object& wall) { return wall.footprint().covers(point, radius + 0.7F); };
      EXPECT_TRUE(std::ranges::any_of(map->objects(), is_close) || mesh.contains(point)) << symmetry << point;
    }
  }
}

TEST(FieldMap, AFineMeshGivesTurnedWaysMoreEqualLengthsThanACoarseOne) {
  const SharedMap map = field_map({});
  const auto unequal_ways = [&](MeshDetail detail) {
    const NavMesh mesh(*map, 0.4F, detail);
    Random random(1);
    int unequal = 0;
    for (int i = 0; i < 1000; ++i) {
      const Vec2 from = point_within({50, 50}, random) - 25.F;
      const Vec2 to = point_within({50, 50}, random) - 25.F;
      const float turned = mesh.path(40.F + rotated(from, 60), 40.F + rotated(to, 60)).length;
      unequal += std::abs(mesh.path(40.F + from, 40.F + to).length - turned) > 3 ? 1 : 0;
    }
    return unequal;
  };
  EXPECT_LT(3 * unequal_ways(MeshDetail::fine), unequal_ways(MeshDetail::coarse));
}

TEST(FieldMap, WallsStayOutOfTheWater) {
  Terrain terrain = Terrain::flat(100, 100);
  flood(terrain, {0, 0}, {50, 100}, Water::lake);
  const std::vector<Object> walls = Walls{.symmetry = 1}.generate(terrain, 1);
  ASSERT_FALSE(walls.empty());
  for (const Object& wall : walls) EXPECT_GE(wall.position.x, 50);
}

TEST(FieldMap, SurvivesAFile) {
  const SharedMap map = field_map({});
  const SharedMap loaded = decode_map(encode_map(*map));
  EXPECT_EQ(loaded->hash(), map->hash());
  EXPECT_EQ(loaded->objects().at(0).slab.length, map->objects().at(0).slab.length);
}

}  // namespace
}  // namespace holmgang::test
