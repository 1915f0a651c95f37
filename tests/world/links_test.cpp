#include "world/navigation/links.hpp"

#include <gmock/gmock.h>

#include "holmgang/world/field.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

/// The shortest length over every order of unused links.
float shortest_by_trial(const NavMesh& ground, const std::vector<Link>& links, Vec2 from, Vec2 to) {
  float least = ground.path(from, to).length;
  for (int i = 0; i < std::ssize(links); ++i) {
    std::vector<Link> rest = links;
    rest.erase(rest.begin() + i);
    least =
        std::min(least, ground.path(from, links[i].from).length + glm::distance(links[i].from, links[i].to) +
                            shortest_by_trial(ground, rest, links[i].to, to));
  }
  return least;
}

/// Two channels, each to be rounded at the far edge.
NavMesh two_channels() {
  Terrain terrain = Terrain::flat(70, 50);
  flood(terrain, {20, 0}, {24, 45}, Water::lake);
  flood(terrain, {44, 0}, {48, 45}, Water::lake);
  return {Map(terrain, {}), 0.4F};
}

TEST(LinkSearch, StringsLinksTogetherInTheRightOrder) {
  const NavMesh mesh = two_channels().with_links({{{42, 5}, {50, 5}}, {{18, 5}, {26, 5}}});
  const Path path = mesh.path({10, 5}, {60, 5});
  std::vector<int> used;
  used.reserve(path.waypoints.size());
  for (const Waypoint& waypoint : path.waypoints) used.push_back(waypoint.link.value_or(-1));
  EXPECT_THAT(used, testing::ElementsAre(-1, 1, -1, 0, -1));
  EXPECT_NEAR(path.length, 50, 0.01);
}

TEST(LinkSearch, WalksWhenALinkSavesNothing) {
  const NavMesh mesh = two_channels().with_links({{{5, 10}, {5, 20}}});
  EXPECT_THAT(mesh.path({5, 5}, {5, 25}).waypoints, testing::SizeIs(1));
}

TEST(LinkSearch, EndsDespiteLoopsAndLinksWithoutLength) {
  const NavMesh mesh =
      two_channels().with_links({{{18, 5}, {26, 5}}, {{26, 5}, {18, 5}}, {{26, 5}, {26, 5}}});
  EXPECT_NEAR(mesh.path({18, 5}, {30, 5}).length, 12, 0.01);
}

TEST(LinkSearch, LeavesAnUnfinishedWalkAlone) {
  const std::array links{Link{{1, 0}, {9, 0}}};
  const auto straight = [](Vec2 from, Vec2 to) { return Path{{{to}}, glm::distance(from, to)}; };
  EXPECT_EQ(shortened_by_links({.length = 50}, {0, 0}, {10, 0}, links, straight).length, 10);
  EXPECT_FALSE(
      shortened_by_links({.length = 50, .complete = false}, {0, 0}, {10, 0}, links, straight).complete);
}

TEST(LinkSearch, FindsWhatTryingEveryOrderFinds) {
  const NavMesh ground(*MapGenerator::of<Flat, Walls>("field", "").generate({{"density", "3"}}, 1), 0.4F);
  Random random(1);
  int shortened = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Vec2 from = ground.random_point(random);
    const Vec2 to = ground.random_point(random);
    const auto near_the_way = [&](float share) {
      return ground.nearest(from + (to - from) * share + point_within({2, 2}, random));
    };
    std::vector<Link> links(3);
    for (Link& link : links) {
      const float share = random.uniform(0, 0.7F);
      link = {near_the_way(share), near_the_way(share + 0.3F)};
    }
    const Path path = ground.with_links(links).path(from, to);
    EXPECT_NEAR(path.length, shortest_by_trial(ground, links, from, to), 0.02) << trial;
    shortened += path.length < ground.path(from, to).length ? 1 : 0;
  }
  EXPECT_GT(shortened, 20);
}

}  // namespace
}  // namespace holmgang::test
