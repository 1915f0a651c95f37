#include <gtest/gtest.h>

#include "scene.hpp"

namespace holmgang::steal_tower::test {
namespace {

/// Lanes between hundreds of canals, which leave a gap at each side in turn. That is more corners than one
/// search holds.
SharedMap winding_ground() {
  constexpr int length = 2040, width = 12;
  Terrain terrain = Terrain::flat(length, width);
  for (int x = 3; x < length; x += 3) {
    for (int z = 0; z < width - 4; ++z)
      terrain.water[terrain.cell_at(Vec2(x, x % 6 == 0 ? z : z + 4) + 0.5F)] = Water::lake;
  }
  return std::make_shared<const Map>(terrain, std::vector<Object>{});
}

TEST(Paths, OneThatOutgrowsASearchIsGivenAndMeasuredWhole) {
  const Vec2 far(2036, 6);
  Scene scene({.homes = {{2, 6}, far}, .map = winding_ground()});
  const Seat seat = scene.home(0) == far ? 1 : 0;
  const Player me = scene.me(seat);
  const std::vector<Site> sites{me.builders()[1 - seat].warehouse};

  const Route first = me.path_to(sites[0].position, true);
  EXPECT_FALSE(first.complete);
  EXPECT_GT(glm::distance(on_ground(first.points.back()), far), 100);
  EXPECT_EQ(me.briefing().partial_distances.at(0).at(1), first.length);

  const Route whole = me.path_to(sites[0].position);
  EXPECT_TRUE(whole.complete);
  EXPECT_LT(glm::distance(on_ground(whole.points.back()), far), 0.01F);
  EXPECT_GT(whole.length, first.length + 100);
  EXPECT_EQ(me.nearest(sites).value_or(Trip{}).length, whole.length);
  EXPECT_EQ(me.distance(me.home(), sites[0]), whole.length);
}

TEST(Paths, OneToAGoalInAWallDoesNotArrive) {
  Scene scene({.map = walled_ground()});
  const Player me = scene.me(0);
  const std::vector<Site> in_the_wall{{.position = {30, 0, 15}}};
  EXPECT_FALSE(me.path_to(in_the_wall[0].position).complete);
  EXPECT_FALSE(me.nearest(in_the_wall).has_value());
  EXPECT_TRUE(me.path_to(me.position()).complete);
  EXPECT_TRUE(me.briefing().partial_distances.empty());
}

}  // namespace
}  // namespace holmgang::steal_tower::test
