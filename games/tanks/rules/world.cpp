#include "rules/world.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "holmgang/core/error.hpp"
#include "holmgang/tanks/rules.hpp"
#include "holmgang/world/advice.hpp"

namespace holmgang::tanks {
namespace {

/// Paths keep this much further from obstacles than a tank must.
constexpr float path_margin = 0.2F;
constexpr float berth_spacing = 4;

float length_of_route(Vec2 from, const std::vector<Vec2>& corners) {
  float length = 0;
  for (const Vec2 corner : corners) length += glm::distance(std::exchange(from, corner), corner);
  return length;
}

/// On opposite sides of the middle, along the line where the map comes closest to allowing that.
std::array<Vec2, 2> base_sites(const World& world) {
  constexpr float widest_apart = 90;
  constexpr float share_of_map = 0.7F;
  constexpr float cost_of_detour = 0.25F;
  const Vec2 size = world.terrain.size();
  const float wanted = std::min(widest_apart, share_of_map * std::max(size.x, size.y));
  const Vec2 middle = world.reachable_near(size / 2.F);
  std::array<Vec2, 2> best{};
  float least_fault = std::numeric_limits<float>::infinity();
  for (const float direction : {0.F, 90.F, 45.F, 135.F}) {
    const Vec2 half = heading(direction) * (wanted / 2);
    const Vec2 one = world.grid.centre(world.cell_near(middle - half));
    const Vec2 other = world.grid.centre(world.cell_near(middle + half));
    const float apart = glm::distance(one, other);
    const float detour = length_of_route(one, world.route(one, other)) - apart;
    const float fault = std::abs(apart - wanted) + cost_of_detour * detour;
    if (fault >= least_fault) continue;
    least_fault = fault;
    best = {one, other};
  }
  return best;
}

/// The nearest spots that are well apart, on the base's own half of the field.
std::vector<Vec3> berths_around(const World& world, Vec2 site, Vec2 other_site) {
  constexpr float farthest = 30;
  const PathGrid& grid = world.grid;
  const Vec2 towards_other = glm::normalize(other_site - site);
  const float own_half = (glm::distance(site, other_site) - berth_spacing) / 2;
  std::vector<std::pair<float, int>> candidates;
  Grid{{}, grid.cell_size(), grid.columns(), grid.rows()}.for_cells(
      site - farthest, site + farthest, [&](int column, int row) {
        const int cell = grid.cell(column, row);
        const Vec2 offset = grid.centre(cell) - site;
        if (grid.connected(cell, grid.main_cell()) && glm::dot(offset, towards_other) <= own_half)
          candidates.emplace_back(length_squared(offset), cell);
      });
  std::ranges::sort(candidates);

  std::vector<Vec3> berths;
  for (const auto& candidate : candidates) {
    const Vec3 spot = world.terrain.surface_at(grid.centre(candidate.second));
    if (std::ranges::all_of(berths,
                            [&](Vec3 taken) { return ground_distance(taken, spot) >= berth_spacing; }))
      berths.push_back(spot);
    if (std::ssize(berths) == most_team_size) break;
  }
  return berths;
}

}  // namespace

World::World(const Map& map)
    : terrain(map.terrain()),
      rays(map),
      barriers(map),
      grid(PathGrid::for_body(map, tank_radius + path_margin)) {
  if (grid.main_cell() < 0)
    throw InputError("the map has no ground that a tank can drive on; " + how_to_gain_ground(map));
  const std::array<Vec2, 2> sites = base_sites(*this);
  if (glm::distance(sites[0], sites[1]) < 2 * berth_spacing)
    throw InputError("the map has too little open ground for two tank bases; " + how_to_gain_ground(map));
  for (const int side : {0, 1}) {
    const Vec2 site = sites.at(side);
    const Vec2 other = sites.at(1 - side);
    bases.at(side) = {berths_around(*this, site, other), bearing_of(route(site, other).front() - site)};
  }
}

int World::cell_near(Vec2 point) const {
  const int cell = grid.cell_at(point);
  return grid.connected(cell, grid.main_cell()) ? cell
                                                : grid.nearest_connected(inside(point), grid.main_cell());
}

Vec2 World::reachable_near(Vec2 point) const {
  const int cell = cell_near(point);
  return cell == grid.cell_at(point) ? inside(point) : grid.centre(cell);
}

bool World::drivable(Vec2 from, Vec2 to) const {
  // A tank that touches a wall may stand in a blocked cell.
  const auto open_cell_at = [&](Vec2 point) {
    for (const Vec2 nudge : {Vec2(0), Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
      const int cell = grid.cell_at(point + nudge * grid.cell_size());
      if (grid.open(cell)) return cell;
    }
    return -1;
  };
  const int start = open_cell_at(from);
  const int end = open_cell_at(to);
  return terrain.contains(from) && terrain.contains(to) && start >= 0 && end >= 0 &&
         grid.clear_line(start, end);
}

std::vector<Vec2> World::route(Vec2 from, Vec2 to) const {
  thread_local PathFinder finder;
  GridSearch search{cell_near(from), cell_near(to)};
  std::vector<Vec2> corners;
  if (!grid.clear_line(search.start, search.goal)) {
    finder.advance(grid, search);
    std::vector<int> cells = finder.path();
    grid.straighten(cells);
    for (std::size_t i = 1; i + 1 < cells.size(); ++i) corners.push_back(grid.centre(cells[i]));
  }
  corners.push_back(reachable_near(to));
  return corners;
}

}  // namespace holmgang::tanks
