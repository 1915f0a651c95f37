#include "world/island/geography.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "world/samples.hpp"

namespace holmgang::test {
namespace {

using testing::Contains;

Geography geography_of(const Island& island, Seed seed) {
  Random random(seed);
  return Geography::of(island, random);
}

/// The widest gap between a sample's distribution and `share_below`.
double distance_from(std::vector<float> sample, const auto& share_below) {
  std::ranges::sort(sample);
  double distance = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const double rank = static_cast<double>(i) / static_cast<double>(sample.size());
    distance = std::max(distance, std::abs(share_below(sample[i]) - rank));
  }
  return distance;
}

std::vector<float> inland(const Geography& geography, float Geography::Corner::* quantity) {
  std::vector<float> values;
  for (std::size_t i = 0; i < geography.corners.size(); ++i) {
    if (geography.corners[i].touches != Water::sea && !geography.graph.corners[i].cells.empty())
      values.push_back(geography.corners[i].*quantity);
  }
  return values;
}

double area_of(const Voronoi& graph, const Voronoi::Cell& cell) {
  double area = 0;
  Vec2 last = graph.corners[cell.corners.back()].position;
  for (const int corner : cell.corners) {
    area += cross(last - cell.centre, graph.corners[corner].position - cell.centre) / 2;
    last = graph.corners[corner].position;
  }
  return std::abs(area);
}

/// The number of edges from each corner to the nearest one that passes `is_source`.
std::vector<int> edges_from(const Geography& geography, const auto& is_source) {
  std::vector<int> edges(geography.corners.size(), -1);
  std::vector<int> queue;
  for (int i = 0; i < std::ssize(edges); ++i) {
    if (!is_source(geography.corners[i])) continue;
    edges[i] = 0;
    queue.push_back(i);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const int to : geography.graph.corners[queue[next]].neighbours) {
      if (edges[to] >= 0) continue;
      edges[to] = edges[queue[next]] + 1;
      queue.push_back(to);
    }
  }
  return edges;
}

TEST(Voronoi, FindsTheNearestCentreFromAnyStart) {
  Random random(1);
  const Voronoi graph = Voronoi::relaxed(100, 200, random);
  ASSERT_EQ(graph.cells.size(), 200);
  for (int i = 0; i < 300; ++i) {
    const Vec2 point = point_within({100, 100}, random);
    const auto nearest = std::ranges::min_element(
        graph.cells, {}, [&](const Voronoi::Cell& cell) { return length_squared(cell.centre - point); });
    ASSERT_EQ(graph.cell_at(point, random.below(200)), nearest - graph.cells.begin()) << point;
  }
}

TEST(Voronoi, RelaxedCellsTileTheSquareEvenly) {
  Random random(2);
  const Voronoi graph = Voronoi::relaxed(100, 400, random);
  double total = 0;
  double squares = 0;
  for (const Voronoi::Cell& cell : graph.cells) {
    total += area_of(graph, cell);
    squares += std::pow(area_of(graph, cell) / 25 - 1, 2);
  }
  EXPECT_NEAR(total, 100 * 100, 10);
  // Without relaxation the areas' standard deviation is 0.53 of their mean.
  EXPECT_LT(std::sqrt(squares / 400), 0.35);
}

TEST(Voronoi, RelaxationKeepsEveryCentreInTheSquare) {
  for (Seed seed = 0; seed < 200; ++seed) {
    Random random(seed);
    for (const Voronoi::Cell& cell : Voronoi::relaxed(100, 100, random).cells)
      ASSERT_EQ(cell.centre, glm::clamp(cell.centre, 0.F, 100.F)) << "seed " << seed;
  }
}

class Stages : public testing::TestWithParam<Seed> {
 protected:
  const Geography geography = geography_of({}, GetParam());
  const Voronoi& graph = geography.graph;

  float slope(int from, int to) const {
    return (geography.corners[from].elevation - geography.corners[to].elevation) /
           glm::distance(graph.corners[from].position, graph.corners[to].position);
  }

  /// Of the corners that are `first` to `last` edges away.
  double mean(float Geography::Corner::* quantity, const std::vector<int>& edges, int first, int last) const {
    double sum = 0;
    int count = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (edges[i] < first || edges[i] > last || geography.corners[i].touches == Water::sea) continue;
      sum += geography.corners[i].*quantity;
      ++count;
    }
    return sum / count;
  }
};
INSTANTIATE_TEST_SUITE_P(Geography, Stages, testing::Values(1, 2, 3));

TEST_P(Stages, TheBorderIsSeaAndTheSeaIsAtZero) {
  ASSERT_EQ(geography.cells.size(), 2000);
  for (std::size_t i = 0; i < 2000; ++i) {
    for (const int corner : graph.cells[i].corners) {
      const Vec2 offset = graph.corners[corner].position - 150.F;
      const bool on_border = std::max(std::abs(offset.x), std::abs(offset.y)) > 149.99F;
      ASSERT_TRUE(!on_border || geography.cells[i].water == Water::sea) << i;
      ASSERT_TRUE(geography.cells[i].water != Water::sea || geography.corners[corner].elevation == 0) << i;
    }
  }
}

TEST_P(Stages, LakesAreFlatAndApartFromTheSea) {
  int lake_cells = 0;
  for (std::size_t i = 0; i < geography.cells.size(); ++i) {
    if (geography.cells[i].water != Water::lake) continue;
    ++lake_cells;
    for (const int corner : graph.cells[i].corners) {
      EXPECT_NEAR(geography.corners[corner].elevation, geography.cells[i].elevation, 1e-6);
      EXPECT_EQ(geography.corners[corner].touches, Water::lake);
    }
  }
  EXPECT_GT(lake_cells, 0);
}

TEST_P(Stages, ElevationHasDensityOneMinusX) {
  const auto share_below = [](double x) { return 2 * x - x * x; };
  constexpr auto elevation = &Geography::Corner::elevation;
  EXPECT_LT(distance_from(inland(geography_of({.lakes = 0}, GetParam()), elevation), share_below), 0.01);
  // Levelling a lake gives all its corners one height.
  EXPECT_LT(distance_from(inland(geography, elevation), share_below), 0.05);
}

TEST_P(Stages, ElevationGrowsAwayFromTheCoast) {
  const std::vector<int> edges =
      edges_from(geography, [](const Geography::Corner& corner) { return corner.touches == Water::sea; });
  // Wide bands, as there are valleys too.
  constexpr auto elevation = &Geography::Corner::elevation;
  EXPECT_LT(mean(elevation, edges, 1, 2), mean(elevation, edges, 3, 6));
  EXPECT_LT(mean(elevation, edges, 3, 6), mean(elevation, edges, 7, 100));
}

TEST_P(Stages, RiversTakeTheSteepestEdgeAndEndInWaterOrAPit) {
  for (int from = 0; from < std::ssize(geography.corners); ++from) {
    if (geography.corners[from].river == 0) continue;
    const int to = geography.corners[from].downstream;
    ASSERT_THAT(graph.corners[from].neighbours, Contains(to));
    EXPECT_GT(slope(from, to), 0);
    // Edges of a few centimetres count as slightly less steep than they are.
    for (const int other : graph.corners[from].neighbours)
      EXPECT_GE(slope(from, to), 0.9F * slope(from, other)) << from;
    if (geography.corners[to].river > 0 || geography.corners[to].touches != Water::none) continue;
    for (const int other : graph.corners[to].neighbours) EXPECT_LE(slope(to, other), 0) << to;
  }
}

TEST_P(Stages, RiversSpringUpHighAndAddTheirVolumes) {
  const Geography wet = geography_of({.rivers = 60, .river_height = 0.4F}, GetParam());
  std::vector<int> inflow(wet.corners.size());
  for (const Geography::Corner& corner : wet.corners) {
    if (corner.river > 0) inflow.at(corner.downstream) += corner.river;
  }
  int springs = 0;
  for (std::size_t i = 0; i < inflow.size(); ++i) {
    const Geography::Corner& corner = wet.corners[i];
    if (corner.river == 0) continue;
    EXPECT_GE(corner.river, inflow[i]);
    EXPECT_TRUE(corner.river == inflow[i] || corner.elevation > 0.4F) << i;
    springs += corner.river - inflow[i];
  }
  EXPECT_NEAR(springs, 60, 1) << "a spring in a pit makes no river";
  EXPECT_GT(std::ranges::max(inflow), 2);
}

TEST_P(Stages, MoistureIsSpreadEvenlyAndFallsAwayFromFreshWater) {
  constexpr auto moisture = &Geography::Corner::moisture;
  EXPECT_LT(distance_from(inland(geography, moisture), [](double x) { return x; }), 0.01);
  const std::vector<int> edges = edges_from(geography, [](const Geography::Corner& corner) {
    return corner.river > 0 || corner.touches == Water::lake;
  });
  for (int step = 0; step < 6; ++step)
    EXPECT_GT(mean(moisture, edges, step, step), mean(moisture, edges, step + 1, step + 1));
}

Biome expected_biome(const Geography::Cell& cell, bool by_the_sea) {
  if (cell.water == Water::sea) return Biome::ocean;
  if (cell.water == Water::none) return by_the_sea ? Biome::beach : biome_for(cell.elevation, cell.moisture);
  if (cell.elevation > 0.8F) return Biome::ice;
  return cell.elevation < 0.1F ? Biome::marsh : Biome::lake;
}

TEST(Geography, CellsTakeTheMeanOfTheirCornersAndTheBiomeThatFits) {
  std::set<Biome> met;
  for (Seed seed = 0; seed < 30; ++seed) {
    const Geography geography = geography_of({.size = 200, .lakes = 10}, seed);
    for (std::size_t i = 0; i < geography.cells.size(); ++i) {
      const Geography::Cell& cell = geography.cells[i];
      const Voronoi::Cell& shape = geography.graph.cells[i];
      double moisture = 0;
      for (const int corner : shape.corners) moisture += geography.corners[corner].moisture;
      ASSERT_NEAR(cell.moisture, moisture / static_cast<double>(shape.corners.size()), 1e-5);
      const bool by_the_sea = std::ranges::any_of(
          shape.neighbours, [&](int other) { return geography.cells[other].water == Water::sea; });
      ASSERT_STREQ(name_of(cell.biome), name_of(expected_biome(cell, by_the_sea))) << seed << ", " << i;
      met.insert(cell.biome);
    }
  }
  EXPECT_THAT(met, testing::IsSupersetOf({Biome::beach, Biome::lake, Biome::marsh, Biome::ice}));
}

}  // namespace
}  // namespace holmgang::test
