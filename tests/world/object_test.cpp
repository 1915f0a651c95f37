#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "world/object_mesh.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

/// Some of each kind, in the shapes that really grow.
std::vector<Object> specimens() {
  const SharedMap map = island_map(150, 1);
  std::vector<Object> chosen;
  std::array<int, 3> counts{};
  for (const Object& object : map->objects()) {
    if (counts.at(static_cast<std::size_t>(object.kind))++ < 25) chosen.push_back(object);
  }
  EXPECT_EQ(chosen.size(), 75);
  return chosen;
}

bool inside(const Object& object, Vec3 point) {
  return std::ranges::any_of(object.solids(), [&](const Solid& solid) { return solid.blocks(point, point); });
}

float distance_to_surface(const Solid& solid, Vec3 point) {
  const float along = glm::dot(point - solid.base, solid.axis);
  const Vec2 place{along, glm::length(point - solid.base - solid.axis * along)};
  float nearest = HUGE_VALF;
  Vec2 last{};
  for (int step = 0; step <= 20; ++step) {
    const float s = solid.length * static_cast<float>(step) / 20;
    const Vec2 next{s, std::sqrt(std::max(0.F, solid.squared_radius_at(s)))};
    nearest = std::min(nearest, glm::distance(place, nearest_on_segment(place, last, next)));
    last = next;
  }
  return std::min(nearest, glm::distance(place, nearest_on_segment(place, last, {solid.length, 0})));
}

TEST(Solid, PassesThroughItsThreeRadii) {
  const Solid solid = Solid::through({}, {1, 0, 0}, 4, 1, 3, 2);
  EXPECT_FLOAT_EQ(solid.squared_radius_at(0), 1);
  EXPECT_FLOAT_EQ(solid.squared_radius_at(2), 9);
  EXPECT_FLOAT_EQ(solid.squared_radius_at(4), 4);
  EXPECT_FLOAT_EQ(Solid::sphere({1, 2, 3}, 2).widest_radius(), 2);
}

TEST(Solid, IsEnteredThroughItsSideOrAnEnd) {
  const Solid cylinder = Solid::upright_cylinder({0, 0, 0}, 2, 1);
  EXPECT_NEAR(cylinder.entry({-5, 1, 0}, {5, 1, 0}).value(), 0.4, 1e-6);
  EXPECT_NEAR(cylinder.entry({0.5F, 10, 0}, {0.5F, 0, 0}).value(), 0.8, 1e-6);
  EXPECT_EQ(cylinder.entry({0, 1, 0}, {9, 1, 0}), 0);
  EXPECT_FALSE(cylinder.entry({-5, 2.01F, 0}, {5, 2.01F, 0}));
  EXPECT_FALSE(cylinder.blocks({-5, 1, 0}, {-1.01F, 1, 0}));
  EXPECT_NEAR(Solid::sphere({0, 0, 0}, 5).entry({-10, 3, 0}, {10, 3, 0}).value(), 0.3, 1e-6);
}

TEST(Crown, ItsOutlineIsACubicBezierCurve) {
  const Crown crown{5, 3, 1};
  for (const float t : {0.F, 0.2F, 0.5F, 0.9F, 1.F}) {
    std::vector<Vec2> points{{0, 0}, {3, 0}, {1, 5}, {0, 5}};
    for (; points.size() > 1; points.pop_back()) {
      for (std::size_t i = 0; i + 1 < points.size(); ++i) points[i] = glm::mix(points[i], points[i + 1], t);
    }
    EXPECT_LT(glm::distance(crown.outline(t), points[0]), 1e-5) << t;
  }
}

TEST(Object, ATreesCrownBlocksRaysButNotWalking) {
  const Object tree = tree_at({10, 0, 10});
  EXPECT_TRUE(inside(tree, {11.4F, 4.6F, 10}));
  EXPECT_FALSE(inside(tree, {11.4F, 1.8F, 10}));
  EXPECT_TRUE(tree.footprint().covers({10.29F, 10}));
  EXPECT_FALSE(tree.footprint().covers({10.31F, 10}));
}

TEST(Object, BushesAndLogsBlockWalkingOverTheirWholeExtent) {
  EXPECT_NEAR(bush_at({10, 0, 10}).footprint().radius, 1.5, 1e-5);
  const Object log = log_at({10, 0, 10}, 90);
  EXPECT_TRUE(inside(log, {10, 0.3F, 11.9F}));
  EXPECT_TRUE(log.footprint().covers({10.4F, 8.1F}));
  EXPECT_TRUE(log.footprint().covers({10, 11.9F}));
  EXPECT_FALSE(log.footprint().covers({10.6F, 10}));
  EXPECT_TRUE(log.footprint().covers({10.6F, 10}, 0.2F));
}

TEST(Object, BoundsHoldAllThatIsAboveItsPosition) {
  Random random(1);
  for (const Object& object : specimens()) {
    const Box box = object.bounds();
    const std::vector<Solid> solids = object.solids();
    for (int i = 0; i < 60; ++i) {
      const Solid& solid = solids[i % solids.size()];
      const float along = random.uniform(0, solid.length);
      const Vec3 out = glm::cross(solid.axis, Vec3{random.normal(), random.normal(), random.normal()});
      const Vec3 point = solid.base + solid.axis * along +
                         glm::normalize(out) * std::sqrt(std::max(0.F, solid.squared_radius_at(along)));
      if (point.y < object.position.y) continue;
      ASSERT_LT(glm::distance(glm::clamp(point, box.low, box.high), point), 1e-3) << point;
    }
  }
}

TEST(ObjectMesh, IsClosedAndConsistentlyWound) {
  for (const Object& object : {tree_at({}), bush_at({}), log_at({}, 30)}) {
    for (const int sides : {3, 8}) {
      const Mesh mesh = object_mesh(object, sides);
      EXPECT_EQ(mesh.colours.size(), mesh.vertices.size());
      EXPECT_EQ(mesh.colours.back(), object.colour);
      std::set<std::pair<int, int>> edges;
      for (const auto& [a, b, c] : mesh.triangles) edges.insert({{a, b}, {b, c}, {c, a}});
      EXPECT_EQ(edges.size(), 3 * mesh.triangles.size());
      EXPECT_EQ(edges.rbegin()->first, std::ssize(mesh.vertices) - 1);
      for (const auto& [from, to] : edges) ASSERT_TRUE(edges.contains({to, from}));
    }
  }
}

TEST(ObjectMesh, FacesOutwardsAndHoldsTheVolumeOfItsSolids) {
  for (const Object& object : specimens()) {
    const Mesh mesh = object_mesh(object, 24);
    const auto at = [&](int vertex) { return mesh.vertices.at(vertex) - object.position; };
    double enclosed = 0;
    for (const auto& [a, b, c] : mesh.triangles) enclosed += glm::dot(at(a), glm::cross(at(b), at(c))) / 6;
    double volume = 0;
    for (const Solid& s : object.solids())
      volume += std::numbers::pi * ((s.a * s.length / 3 + s.b / 2) * s.length + s.c) * s.length;
    EXPECT_NEAR(enclosed / volume, 1, 0.1) << object.position;
  }
}

TEST(ObjectMesh, VerticesLieOnTheSolids) {
  for (const Object& object : specimens()) {
    const std::vector<Solid> solids = object.solids();
    for (const Vec3 vertex : object_mesh(object, 4).vertices) {
      float distance = HUGE_VALF;
      for (const Solid& solid : solids) distance = std::min(distance, distance_to_surface(solid, vertex));
      ASSERT_LT(distance, 0.15F) << name_of(object.kind) << " at " << object.position;
    }
  }
}

TEST(ObjectMesh, ALogsEndsAreRaggedButAlwaysTheSame) {
  const Mesh mesh = object_mesh(log_at({}, 0));
  std::set<float> along;
  for (const Vec3 vertex : mesh.vertices) along.insert(std::round(vertex.x * 100));
  EXPECT_GT(along.size(), 6);
  EXPECT_EQ(mesh.vertices, object_mesh(log_at({}, 0)).vertices);
}

}  // namespace
}  // namespace holmgang::test
