#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

#include "holmgang/world/navmesh.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

constexpr float body = 0.4F;
constexpr int island_side = 120;

/// Where a body may stand, worked out from the map alone.
class Ground {
 public:
  explicit Ground(const Map& map) : terrain_(map.terrain()), nearby_(terrain_.water.size()) {
    for (const Object& object : map.objects()) {
      const Footprint footprint = object.footprint();
      for (int x = -5; x <= 5; ++x) {
        for (int z = -5; z <= 5; ++z) {
          const Vec2 point = on_ground(object.position) + Vec2(x, z);
          if (footprint.covers(point, 2)) nearby_[terrain_.cell_at(point)].push_back(footprint);
        }
      }
    }
  }

  bool has_room(Vec2 point, float radius) const {
    for (const Vec2 corner : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)}) {
      if (!terrain_.walkable(terrain_.cell_at(point + corner * radius))) return false;
    }
    return std::ranges::none_of(nearby_[terrain_.cell_at(point)],
                                [&](const Footprint& footprint) { return footprint.covers(point, radius); });
  }

 private:
  const Terrain& terrain_;
  std::vector<std::vector<Footprint>> nearby_;
};

/// Dijkstra's search on a half-metre lattice. With 16 directions, it overstates a length by at most 3 %.
class Lattice {
 public:
  static constexpr int width = 2 * island_side;

  explicit Lattice(const Ground& ground) {
    for (int node = 0; node < width * width; ++node)
      open_.push_back(ground.has_room(point_of(node), body) ? 1 : 0);
    for (int x = -2; x <= 2; ++x) {
      for (int z = -2; z <= 2; ++z) {
        if (std::gcd(x, z) == 1) steps_.emplace_back(z * width + x, std::hypot(x, z) / 2);
      }
    }
  }

  static Vec2 point_of(int node) { return (Vec2(node % width, node / width) + 0.5F) / 2.F; }

  /// The sea keeps every open node away from the lattice's edge.
  std::vector<double> distances_from(int start) const {
    std::vector<double> distances(open_.size(), HUGE_VAL);
    using Reached = std::pair<double, int>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue;
    queue.emplace(distances[start] = 0, start);
    while (!queue.empty()) {
      const auto [distance, node] = queue.top();
      queue.pop();
      if (distance > distances[node]) continue;
      for (const auto& [offset, length] : steps_) {
        const int next = node + offset;
        if (open_.at(next) != 0 && distance + length < distances[next])
          queue.emplace(distances[next] = distance + length, next);
      }
    }
    return distances;
  }

 private:
  std::vector<std::uint8_t> open_;
  std::vector<std::pair<int, double>> steps_;
};

class IslandPaths : public testing::TestWithParam<std::tuple<Seed, MeshDetail>> {
 protected:
  const SharedMap map = island_map(island_side, std::get<Seed>(GetParam()));
  const NavMesh mesh{*map, body, std::get<MeshDetail>(GetParam())};
  const Ground ground{*map};
  Random random{1};

  int random_node() {
    for (;;) {
      const int node = random.below(Lattice::width * Lattice::width);
      if (ground.has_room(Lattice::point_of(node), body) && mesh.contains(Lattice::point_of(node)))
        return node;
    }
  }
};
INSTANTIATE_TEST_SUITE_P(NavMesh, IslandPaths,
                         testing::Combine(testing::Values(1, 2),
                                          testing::Values(MeshDetail::coarse, MeshDetail::quick)));

TEST_P(IslandPaths, ArriveWithoutCrossingWaterCliffsOrFootprints) {
  for (int i = 0; i < 200; ++i) {
    Vec2 at = mesh.random_point(random);
    const Vec2 goal = mesh.random_point(random);
    const Path path = mesh.path(at, goal);
    ASSERT_TRUE(path.complete);
    float length = 0;
    for (const Waypoint& waypoint : path.waypoints) {
      const float leg = glm::distance(at, waypoint.point);
      for (int step = 0, steps = static_cast<int>(leg * 8) + 1; step <= steps; ++step) {
        const Vec2 point = glm::mix(at, waypoint.point, static_cast<float>(step) / static_cast<float>(steps));
        ASSERT_TRUE(ground.has_room(point, 0)) << point;
      }
      length += leg;
      at = waypoint.point;
    }
    ASSERT_LT(glm::distance(at, goal), 0.01);
    ASSERT_NEAR(path.length, length, 0.01);
  }
}

TEST_P(IslandPaths, AreNearlyAsShortAsOnAFineLattice) {
  const Lattice lattice(ground);
  std::vector<double> ratios;
  for (int source = 0; source < 4; ++source) {
    const int start = random_node();
    const std::vector<double> distances = lattice.distances_from(start);
    for (int target = 0; target < 100; ++target) {
      const int goal = random_node();
      ASSERT_LT(distances[goal], HUGE_VAL) << Lattice::point_of(goal);
      if (distances[goal] < 10) continue;
      ratios.push_back(mesh.path(Lattice::point_of(start), Lattice::point_of(goal)).length / distances[goal]);
    }
  }
  std::ranges::sort(ratios);
  const double mean = std::reduce(ratios.begin(), ratios.end()) / static_cast<double>(ratios.size());
  const double high = ratios[ratios.size() * 95 / 100];
  RecordProperty("ratios", testing::PrintToString(std::array{ratios.front(), mean, high, ratios.back()}));
  EXPECT_GT(ratios.front(), 0.95);
  EXPECT_LT(mean, 1.05);
  EXPECT_LT(high, 1.15);
  EXPECT_LT(ratios.back(), 1.35);
}

TEST_P(IslandPaths, StepsNeverLeaveOpenGround) {
  for (int walker = 0; walker < 100; ++walker) {
    Vec2 at = mesh.random_point(random);
    const Vec2 step = heading(random.direction()) * 0.3F;
    for (int i = 0; i < 150; ++i) {
      const Vec2 next = mesh.slide(at, at + step);
      ASSERT_TRUE(mesh.contains(next) && ground.has_room(next, 0)) << next;
      at = next;
    }
  }
}

TEST_P(IslandPaths, SlidingNeverLengthensAStep) {
  for (int walker = 0; walker < 100; ++walker) {
    Vec2 at = mesh.random_point(random);
    const Vec2 step = heading(random.direction()) * 0.3F;
    for (int i = 0; i < 150; ++i) {
      const Vec2 next = mesh.slide(at, at + step);
      ASSERT_LT(glm::distance(at, next), 0.301) << at;
      at = next;
    }
  }
}

}  // namespace
}  // namespace holmgang::test
