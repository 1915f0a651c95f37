#include "world/island/geography.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

#include "world/island/noise.hpp"

namespace holmgang {
namespace {

constexpr float unreached = std::numeric_limits<float>::max();

/// A count that is given for the default 300 m map, scaled by area.
int for_area(int count, const Island& island) {
  const auto side = static_cast<double>(island.size) / 300;
  return static_cast<int>(std::lround(count * side * side));
}

std::vector<bool> land_corners(const Voronoi& graph, const Island& island, Random& random) {
  const float half = static_cast<float>(island.size) / 2;
  const float reach = half - std::min(10.F, half / 8);
  const RadialShape coast({0, 0}, reach * (1 - island.roughness), reach, random);
  // Bending the plane turns the star's straight rays into capes and bays.
  const SmoothNoise bend_x(half / 2, random);
  const SmoothNoise bend_z(half / 2, random);
  const auto inland = [&](Vec2 point) {
    const Vec2 offset = point - half;
    const float room = std::max(0.F, 1 - std::max(std::abs(offset.x), std::abs(offset.y)) / reach);
    const Vec2 bend =
        Vec2(bend_x.at(point), bend_z.at(point)) * (half * island.roughness * std::min(0.55F, 2.5F * room));
    return room > 0 && coast.contains((offset + bend) * (1 - 0.3F * std::min(room, 0.3F)));
  };
  std::vector<bool> land(graph.corners.size());
  for (std::size_t i = 0; i < land.size(); ++i) land[i] = inland(graph.corners[i].position);

  std::vector<Vec2> lakes;
  const auto wanted = static_cast<std::size_t>(for_area(island.lakes, island));
  for (std::size_t attempt = 0; attempt < 50 * wanted && lakes.size() < wanted; ++attempt) {
    const Vec2 centre = graph.corners[random.below(static_cast<int>(land.size()))].position;
    const float radius = random.uniform(14, 28);
    bool fits = inland(centre) &&
                std::ranges::none_of(lakes, [&](Vec2 lake) { return glm::distance(lake, centre) < 45; });
    for (int i = 0; i < 12; ++i)
      fits = fits && inland(centre + heading(30.F * static_cast<float>(i)) * (radius + 8));
    if (!fits) continue;
    lakes.push_back(centre);
    const RadialShape lake(centre, radius / 2, radius, random);
    for (std::size_t i = 0; i < land.size(); ++i)
      land[i] = land[i] && !lake.contains(graph.corners[i].position);
  }
  return land;
}

/// The cells that are joined to `start` by cells that pass `belongs`. Each is handed to `claim`, which must
/// make it fail `belongs`.
std::vector<int> flood(const Voronoi& graph, int start, const auto& belongs, const auto& claim) {
  std::vector<int> reached;
  const auto reach = [&](int cell) {
    if (!belongs(cell)) return;
    claim(cell);
    reached.push_back(cell);
  };
  reach(start);
  for (std::size_t next = 0; next != reached.size();) {
    for (const int neighbour : graph.cells[reached[next++]].neighbours) reach(neighbour);
  }
  return reached;
}

void place_water(Geography& geography, const std::vector<bool>& land) {
  const Voronoi& graph = geography.graph;
  auto& cells = geography.cells;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Voronoi::Cell& cell = graph.cells[i];
    if (cell.on_border || std::ranges::none_of(cell.corners, [&](int corner) { return land[corner]; })) {
      cells[i].water = Water::lake;
    }
  }
  for (int i = 0; i < std::ssize(cells); ++i) {
    if (!graph.cells[i].on_border) continue;
    flood(
        graph, i, [&](int cell) { return cells[cell].water == Water::lake; },
        [&](int cell) { cells[cell].water = Water::sea; });
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const int corner : graph.cells[i].corners) {
      geography.corners[corner].touches = std::max(geography.corners[corner].touches, cells[i].water);
    }
  }
}

/// Lowers each corner's cost to that of its cheapest way from a corner that already has one.
void spread(const Voronoi& graph, std::vector<float>& costs, const auto& cost_after) {
  using Entry = std::pair<float, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (int i = 0; i < std::ssize(costs); ++i) {
    if (costs[i] != unreached) open.emplace(costs[i], i);
  }
  while (!open.empty()) {
    const auto [cost, from] = open.top();
    open.pop();
    if (cost > costs[from]) continue;
    for (const int to : graph.corners[from].neighbours) {
      const float next = cost_after(cost, from, to);
      if (next < costs[to]) open.emplace(costs[to] = next, to);
    }
  }
}

/// Calls `assign(corner, rank)` for each corner away from the sea, with ranks spread evenly over (0, 1].
void rank_inland(Geography& geography, const std::vector<float>& keys, const auto& assign) {
  std::vector<std::pair<float, int>> order;
  for (int i = 0; i < std::ssize(keys); ++i) {
    const bool inland =
        geography.corners[i].touches != Water::sea && !geography.graph.corners[i].cells.empty();
    if (inland) order.emplace_back(keys[i], i);
  }
  std::ranges::sort(order);
  for (std::size_t i = 0; i < order.size(); ++i) {
    assign(geography.corners[order[i].second], static_cast<float>(i + 1) / static_cast<float>(order.size()));
  }
}

void raise_land(Geography& geography, Random& random) {
  const Voronoi& graph = geography.graph;
  const auto& corners = geography.corners;
  // Distance counts for more in some places than in others, which makes ridges and valleys of a plain cone.
  const SmoothNoise hardness(70, random);
  std::vector<float> distances(corners.size(), unreached);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (corners[i].touches == Water::sea) distances[i] = 0;
  }
  spread(graph, distances, [&](float distance, int from, int to) {
    const Vec2 position = graph.corners[to].position;
    const bool on_lake = corners[from].touches == Water::lake && corners[to].touches == Water::lake;
    const float hard = 1 + hardness.at(position);
    return distance +
           glm::distance(graph.corners[from].position, position) * (on_lake ? 0.01F : 0.15F + hard * hard);
  });
  // The inverse of the distribution whose density is proportional to 1 - x.
  rank_inland(geography, distances,
              [](Geography::Corner& corner, float rank) { corner.elevation = 1 - std::sqrt(1 - rank); });
}

void level_lakes(Geography& geography) {
  std::vector<bool> level(geography.cells.size());
  for (int i = 0; i < std::ssize(level); ++i) {
    const std::vector<int> lake = flood(
        geography.graph, i,
        [&](int cell) { return geography.cells[cell].water == Water::lake && !level[cell]; },
        [&](int cell) { level[cell] = true; });
    std::vector<int> corners;
    for (const int cell : lake) {
      const std::vector<int>& around = geography.graph.cells[cell].corners;
      corners.insert(corners.end(), around.begin(), around.end());
    }
    std::ranges::sort(corners);
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    float sum = 0;
    for (const int corner : corners) sum += geography.corners[corner].elevation;
    for (const int corner : corners)
      geography.corners[corner].elevation = sum / static_cast<float>(corners.size());
  }
}

/// The neighbour down the steepest edge, or -1 in a pit.
int steepest_descent(const Geography& geography, int from) {
  int lowest = -1;
  float steepest = 0;
  for (const int to : geography.graph.corners[from].neighbours) {
    const float run =
        glm::distance(geography.graph.corners[from].position, geography.graph.corners[to].position);
    const float slope = (geography.corners[from].elevation - geography.corners[to].elevation) / (run + 0.01F);
    if (slope > steepest) {
      steepest = slope;
      lowest = to;
    }
  }
  return lowest;
}

void run_rivers(Geography& geography, const Island& island, Random& random) {
  auto& corners = geography.corners;
  std::vector<int> springs;
  for (int i = 0; i < std::ssize(corners); ++i) {
    if (corners[i].touches == Water::none && corners[i].elevation > island.river_height) springs.push_back(i);
  }
  for (int river = 0; river < for_area(island.rivers, island) && !springs.empty(); ++river) {
    for (int at = springs[random.below(static_cast<int>(springs.size()))];
         corners[at].touches == Water::none;) {
      Geography::Corner& corner = corners[at];
      at = corner.downstream = steepest_descent(geography, at);
      if (at < 0) break;
      ++corner.river;
    }
  }
}

void moisten(Geography& geography) {
  // Negated, so that the wettest source is the cheapest.
  std::vector<float> dryness(geography.corners.size(), unreached);
  for (std::size_t i = 0; i < dryness.size(); ++i) {
    const Geography::Corner& corner = geography.corners[i];
    if (corner.river > 0) dryness[i] = -std::min(1.F, 0.7F + 0.1F * static_cast<float>(corner.river));
    if (corner.touches == Water::lake) dryness[i] = -1;
  }
  spread(geography.graph, dryness, [](float from, int /*from*/, int /*to*/) { return from * 0.9F; });
  rank_inland(geography, dryness, [](Geography::Corner& corner, float rank) { corner.moisture = 1 - rank; });
}

Biome biome_of(const Geography::Cell& cell, bool by_the_sea) {
  if (cell.water == Water::sea) return Biome::ocean;
  if (cell.water == Water::lake) {
    if (cell.elevation < 0.1F) return Biome::marsh;
    return cell.elevation > 0.8F ? Biome::ice : Biome::lake;
  }
  return by_the_sea ? Biome::beach : biome_for(cell.elevation, cell.moisture);
}

void describe_cells(Geography& geography) {
  for (std::size_t i = 0; i < geography.cells.size(); ++i) {
    Geography::Cell& cell = geography.cells[i];
    const std::vector<int>& around = geography.graph.cells[i].corners;
    bool by_the_sea = false;
    for (const int index : around) {
      const Geography::Corner& corner = geography.corners[index];
      cell.elevation += corner.elevation / static_cast<float>(around.size());
      cell.moisture += corner.moisture / static_cast<float>(around.size());
      by_the_sea = by_the_sea || corner.touches == Water::sea;
    }
    cell.biome = biome_of(cell, by_the_sea);
  }
}

}  // namespace

Geography Geography::of(const Island& island, Random& random) {
  Geography geography;
  geography.graph = Voronoi::relaxed(static_cast<float>(island.size),
                                     std::max(100, for_area(island.cells, island)), random);
  geography.cells.resize(geography.graph.cells.size());
  geography.corners.resize(geography.graph.corners.size());
  place_water(geography, land_corners(geography.graph, island, random));
  raise_land(geography, random);
  level_lakes(geography);
  run_rivers(geography, island, random);
  moisten(geography);
  describe_cells(geography);
  return geography;
}

}  // namespace holmgang
