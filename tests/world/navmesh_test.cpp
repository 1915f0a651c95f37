#include "holmgang/world/navmesh.hpp"

#include <cmath>
#include <future>

#include "support/scratch.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

constexpr float walker = 0.4F;

/// 70 by 50 m, with water from x = 30 to 34 that reaches from z = 0 to `end`.
Map channel(Water water, int end) {
  Terrain terrain = Terrain::flat(70, 50);
  flood(terrain, {30, 0}, {34, end}, water);
  return {terrain, {}};
}

std::vector<int> links_of(const Path& path) {
  std::vector<int> links;
  for (const Waypoint& waypoint : path.waypoints) {
    if (waypoint.link) links.push_back(*waypoint.link);
  }
  return links;
}

TEST(NavMesh, ARiverIsFordedInAStraightLine) {
  const Path path = NavMesh(channel(Water::river, 50), walker).path({5, 5}, {65, 30});
  ASSERT_EQ(path.waypoints.size(), 1);
  EXPECT_LT(glm::distance(path.waypoints[0].point, {65, 30}), 1e-3);
  EXPECT_NEAR(path.length, 65, 1e-3);
  EXPECT_TRUE(path.complete);
}

TEST(NavMesh, ALakeIsRoundedClosely) {
  const Path path = NavMesh(channel(Water::lake, 40), walker).path({20, 10}, {44, 10});
  const double taut = 2 * std::hypot(10, 30) + 4;
  EXPECT_GT(path.length, taut);
  EXPECT_LT(path.length, taut * 1.04);
}

TEST(NavMesh, TheQuickerSearchOfALargeMapStillRoundsALakeClosely) {
  Terrain terrain = Terrain::flat(400, 64);
  flood(terrain, {180, 0}, {220, 50}, Water::lake);
  Random random(1);
  std::vector<Object> trees(300);
  for (Object& tree : trees) tree = tree_at(at_height(point_within({400, 45}, random), 0));
  const Path path = NavMesh(Map(terrain, trees), 0.4F).path({2, 5}, {398, 5});
  const float shortest = 40 + 2 * std::hypot(178.F, 45.F);
  EXPECT_TRUE(path.complete);
  EXPECT_GT(path.length, shortest);
  EXPECT_LT(path.length, 1.04 * shortest);
}

TEST(NavMesh, APathToWhereOneStandsIsCompleteAndHasNoLength) {
  const Path path = NavMesh(Map(Terrain::flat(10, 10), {}), walker).path({5, 5}, {5, 5});
  EXPECT_TRUE(path.complete);
  EXPECT_EQ(path.length, 0);
}

TEST(NavMesh, OnlyTheLargestRegionIsUsed) {
  const NavMesh mesh(channel(Water::sea, 50), walker);
  EXPECT_LT(mesh.area(), (36 - 2 * walker) * (50 - 2 * walker));
  EXPECT_GT(mesh.area(), 34 * 48);
  EXPECT_TRUE(mesh.contains({50, 25}));
  EXPECT_FALSE(mesh.contains({15, 25}));
  EXPECT_LT(glm::distance(mesh.nearest({15, 25}), {34.6F, 25}), 0.3);
  const Path path = mesh.path({50, 25}, {15, 25});
  EXPECT_TRUE(path.complete);
  EXPECT_LT(glm::distance(path.waypoints.back().point, {34.6F, 25}), 0.3);
}

TEST(NavMesh, ACliffDividesTheMapButASlopeOf45DegreesDoesNot) {
  for (const float rise : {1.F, 1.1F}) {
    const auto step = [&](float x, float) { return std::clamp(x - 10, 0.F, 2.F) * rise; };
    const NavMesh mesh(Map(shaped(Terrain::flat(20, 10, 2), step), {}), walker);
    EXPECT_TRUE(mesh.contains({30, 10}));
    EXPECT_EQ(mesh.contains({5, 10}), rise == 1);
  }
}

TEST(NavMesh, OneWalksUnderACrownButNotThroughABushOrLog) {
  const NavMesh mesh(
      Map(Terrain::flat(40, 20), {tree_at({10, 0, 10}), bush_at({20, 0, 10}), log_at({30, 0, 10}, 90)}),
      walker);
  EXPECT_TRUE(mesh.contains({11.4F, 10}));
  EXPECT_FALSE(mesh.contains({10.4F, 10}));
  EXPECT_FALSE(mesh.contains({21.4F, 10}));
  EXPECT_FALSE(mesh.contains({30, 11.9F}));
}

TEST(NavMesh, AGapAdmitsOnlyBodiesThatFit) {
  const Map map = channel(Water::lake, 47);
  EXPECT_TRUE(NavMesh(map, walker).contains({15, 25}));
  EXPECT_FALSE(NavMesh(map, 1.6F).contains({15, 25}));
}

TEST(NavMesh, AMapWithoutWalkableGroundIsRefused) {
  Terrain terrain = Terrain::flat(20, 20);
  flood(terrain, {0, 0}, {20, 20}, Water::sea);
  EXPECT_THAT(refusal_of([&] { const NavMesh mesh(Map(terrain, {}), walker); }),
              testing::HasSubstr("walkable"));
}

TEST(NavMesh, AnyNumberHasANearestPoint) {
  const NavMesh mesh(Map(Terrain::flat(20, 10), {}), walker);
  EXPECT_LT(glm::distance(mesh.nearest({5, 6}), {5, 6}), 1e-4);
  EXPECT_LT(glm::distance(mesh.nearest({HUGE_VALF, -1e30F}), {20, 0}), 1.5);
  EXPECT_THROW(mesh.nearest({NAN, 0}), std::invalid_argument);
}

TEST(NavMesh, RandomPointsAreUniformOverTheLargestRegion) {
  Terrain terrain = Terrain::flat(60, 44);
  flood(terrain, {44, 0}, {46, 44}, Water::sea);
  // These cut one corner into small polygons, which must not draw more points.
  const NavMesh mesh(Map(terrain, {tree_at({5, 0, 5}), tree_at({9, 0, 6}), tree_at({6, 0, 9})}), walker);
  Random random(1);
  constexpr int draws = 30'000;
  std::array<int, 16> counts{};
  for (int i = 0; i < draws; ++i) {
    const Vec2 point = mesh.random_point(random);
    ASSERT_TRUE(point.x < 44 && mesh.contains(point)) << point;
    const glm::ivec2 square = glm::floor((point - 2.F) / 10.F);
    if (std::min(square.x, square.y) >= 0 && std::max(square.x, square.y) < 4)
      ++counts.at(square.y * 4 + square.x);
  }
  const double expected = draws * 100. / mesh.area();
  EXPECT_NEAR(counts[0], 0.92 * expected, 0.1 * expected);
  for (int square = 1; square < 16; ++square)
    EXPECT_NEAR(counts.at(square), expected, 4 * std::sqrt(expected));
}

TEST(NavMesh, AStepSlidesAlongAShore) {
  const NavMesh mesh(channel(Water::lake, 40), walker);
  EXPECT_LT(glm::distance(mesh.slide({10, 31.8F}, {10.3F, 32.2F}), {10.3F, 32.2F}), 1e-4);
  const Vec2 end = mesh.slide({29, 10}, {30.5F, 11});
  EXPECT_NEAR(end.x, 29.4, 0.2);
  EXPECT_NEAR(end.y, 11, 0.05);
  EXPECT_LT(mesh.slide({29, 10}, {36, 10}).x, 30);
}

TEST(QuickNavMesh, HasTheGroundOfACoarseOneAndPathsAsShort) {
  const SharedMap map = island_map(150, 3);
  const NavMesh coarse(*map, walker), quick(*map, walker, MeshDetail::quick);
  EXPECT_NEAR(quick.area() / coarse.area(), 1, 0.003);
  Random random(1);
  double coarse_length = 0, quick_length = 0;
  for (int i = 0; i < 1000; ++i) {
    const Vec2 from = coarse.random_point(random);
    const Vec2 to = quick.random_point(random);
    ASSERT_LT(glm::distance(quick.nearest(from), from), 0.7) << from;
    ASSERT_LT(glm::distance(coarse.nearest(to), to), 0.7) << to;
    const Path path = quick.path(from, to);
    ASSERT_TRUE(path.complete);
    quick_length += path.length;
    coarse_length += coarse.path(from, to).length;
  }
  EXPECT_LT(quick_length, coarse_length);
}

TEST(QuickNavMesh, IsCrossedInAStraightLineAlongAndThroughTheCornersOfItsTiles) {
  const NavMesh mesh(Map(Terrain::flat(60, 60), {}), walker, MeshDetail::quick);
  for (const Vec2 goal : {Vec2(54, 6), Vec2(6, 54), Vec2(54, 54), Vec2(54, 30)})
    EXPECT_NEAR(mesh.path({6, 6}, goal).length, glm::distance({6, 6}, goal), 1e-3) << goal;
}

TEST(NavMeshLinks, AreTakenOneWayWhenShorter) {
  const std::vector<Link> links{{{5, 45}, {10, 45}}, {{28, 10}, {36, 10}}};
  const NavMesh mesh = NavMesh(channel(Water::lake, 40), walker).with_links(links);
  const Path there = mesh.path({20, 10}, {44, 10});
  ASSERT_EQ(there.waypoints.size(), 3);
  EXPECT_LT(glm::distance(there.waypoints[0].point, links[1].from), 0.01);
  EXPECT_LT(glm::distance(there.waypoints[1].point, links[1].to), 0.01);
  EXPECT_EQ(there.waypoints[1].link, 1);
  EXPECT_THAT(links_of(there), testing::ElementsAre(1));
  EXPECT_NEAR(there.length, 24, 0.01);
  const Path back = mesh.path({44, 10}, {20, 10});
  EXPECT_THAT(links_of(back), testing::IsEmpty());
  EXPECT_GT(back.length, 67);
}

TEST(NavMeshLinks, AreTakenJustWhenTheyAreShorter) {
  const Link link{{28, 10}, {36, 10}};
  const NavMesh without(channel(Water::lake, 40), walker);
  const NavMesh with_link = without.with_links({link});
  for (int row = 2; row < 48; ++row) {
    const Vec2 from(20, row);
    const Vec2 to(44, row);
    const float walked = without.path(from, to).length;
    const float jumped = glm::distance(from, link.from) + 8 + glm::distance(link.to, to);
    const Path path = with_link.path(from, to);
    EXPECT_EQ(links_of(path).size(), jumped < walked ? 1 : 0) << from;
    EXPECT_NEAR(path.length, std::min(walked, jumped), 0.02) << from;
  }
}

TEST(NavMeshLinks, EachServeTheirOwnDirection) {
  const NavMesh mesh =
      NavMesh(channel(Water::lake, 45), walker).with_links({{{38, 10}, {28, 20}}, {{28, 5}, {36, 5}}});
  EXPECT_THAT(links_of(mesh.path({20, 5}, {60, 5})), testing::ElementsAre(1));
  EXPECT_THAT(links_of(mesh.path({60, 5}, {20, 25})), testing::ElementsAre(0));
}

TEST(NavMeshLinks, MustEndOnTheMesh) {
  const NavMesh mesh(channel(Water::sea, 50), walker);
  EXPECT_THROW(mesh.with_links({{{36, 10}, {28, 10}}}), InputError);
  EXPECT_THROW(mesh.with_links({{{28, 10}, {36, 10}}}), InputError);
}

std::vector<Vec2> answers(const NavMesh& mesh, int question) {
  Random random(question);
  const Vec2 from = point_within({70, 50}, random);
  const Vec2 to = mesh.random_point(random);
  std::vector<Vec2> points{mesh.nearest(from), mesh.slide(to, to + 1.F)};
  for (const Waypoint& waypoint : mesh.path(from, to).waypoints) points.push_back(waypoint.point);
  return points;
}

TEST(NavMesh, AnswersDoNotDependOnTheThreadOrOnEarlierQuestions) {
  const std::array meshes{NavMesh(*island_map(100, 1), walker), NavMesh(channel(Water::lake, 40), walker)};
  constexpr int questions = 200;
  std::array<std::vector<std::vector<Vec2>>, 2> expected;
  for (std::size_t which = 0; which < 2; ++which) {
    for (int i = 0; i < questions; ++i) expected.at(which).push_back(answers(meshes.at(which), i));
  }
  const auto differences_when_alternating = [&] {
    int differences = 0;
    for (int i = questions - 1; i >= 0; --i) {
      for (std::size_t which = 0; which < 2; ++which)
        differences += answers(meshes.at(which), i) == expected.at(which)[i] ? 0 : 1;
    }
    return differences;
  };
  std::future<int> other_thread = std::async(std::launch::async, differences_when_alternating);
  EXPECT_EQ(differences_when_alternating(), 0);
  EXPECT_EQ(other_thread.get(), 0);
}

}  // namespace
}  // namespace holmgang::test
