#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/world/grid.hpp"
#include "holmgang/world/grid_path.hpp"
#include "world/paths/directions.hpp"

namespace holmgang {
namespace {

void check_path_grid_size(double columns, double rows, float cell_size) {
  if (!(cell_size > 0) || !std::isfinite(cell_size))
    throw InputError(fmt::format("a grid's cell size must be above 0, not {}", cell_size));
  if (std::min(columns, rows) < 1 || std::max(columns, rows) > limits::grid_side) {
    throw InputError(fmt::format("a grid's sides must be from 1 to {} cells, not {} by {}", limits::grid_side,
                                 columns, rows));
  }
}

std::uint64_t next_grid_identity() {
  static std::atomic<std::uint64_t> latest = 0;
  return ++latest;
}

void block_near_bad_ground(const Terrain& terrain, const Grid& grid, float reach,
                           std::vector<std::uint8_t>& costs) {
  for (int cell = 0; cell < terrain.columns * terrain.rows; ++cell) {
    if (terrain.walkable(cell)) continue;
    const Vec2 low = Vec2(cell % terrain.columns, cell / terrain.columns) * terrain.cell_size;
    const Vec2 high = low + terrain.cell_size;
    grid.for_cells(low - reach, high + reach, [&](int column, int row) {
      const Vec2 centre = grid.centre(column, row);
      if (length_squared(centre - glm::clamp(centre, low, high)) <= reach * reach)
        costs[grid.index(column, row)] = 0;
    });
  }
}

}  // namespace

PathGrid::PathGrid(int columns, int rows, std::vector<std::uint8_t> costs, float cell_size)
    : columns_(columns),
      rows_(rows),
      cell_size_(cell_size),
      costs_(std::move(costs)),
      identity_(next_grid_identity()) {
  check_path_grid_size(columns, rows, cell_size);
  if (std::ssize(costs_) != count()) {
    throw InputError(fmt::format("a grid of {} by {} cells needs {} costs, not {}", columns, rows, count(),
                                 costs_.size()));
  }
  uniform_ = std::ranges::max(costs_) <= 1;
  find_moves();
  find_regions();
}

PathGrid PathGrid::for_body(const Map& map, float body_radius, float cell_size) {
  const Vec2 size = map.terrain().size();
  check_path_grid_size(std::ceil(size.x / cell_size), std::ceil(size.y / cell_size), cell_size);
  if (!(body_radius >= 0))
    throw InputError(fmt::format("a body's radius must be at least 0, not {}", body_radius));
  const Grid grid = Grid::over(size, cell_size);
  std::vector<std::uint8_t> costs(grid.count());
  grid.for_cells({}, size, [&](int column, int row) {
    const Vec2 room = glm::min(grid.centre(column, row), size - grid.centre(column, row));
    costs[grid.index(column, row)] = std::min(room.x, room.y) >= body_radius ? 1 : 0;
  });
  block_near_bad_ground(map.terrain(), grid, body_radius, costs);
  for (const Object& object : map.objects())
    grid.for_cells_under(object.footprint(), body_radius, [&](int under) { costs[under] = 0; });
  return {grid.columns, grid.rows, std::move(costs), cell_size};
}

void PathGrid::find_moves() {
  moves_.resize(costs_.size());
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      if (!open(cell(column, row))) continue;
      unsigned around = 0;
      for (int direction = 0; direction < 8; ++direction) {
        const int x = column + directions::column_step[direction];
        if (x >= 0 && x < columns_ && open(cell(x, row + directions::row_step[direction])))
          around |= directions::bit(direction);
      }
      const unsigned between_open = (around << 1) & (around >> 1 | around << 7);
      moves_[cell(column, row)] = static_cast<std::uint8_t>(around & (directions::straight | between_open));
    }
  }
}

// Since no corner is cut, straight steps alone reach all that can be reached.
void PathGrid::find_regions() {
  regions_.assign(costs_.size(), -1);
  std::vector<int> edge, next_edge;
  std::size_t largest = 0;
  for (int first = 0; first < count(); ++first) {
    if (!open(first) || regions_[first] >= 0) continue;
    regions_[first] = first;
    std::size_t cells = 0;
    for (edge.assign(1, first); !edge.empty(); edge.swap(next_edge)) {
      cells += edge.size();
      next_edge.clear();
      for (const int reached : edge) {
        for (int direction = 0; direction < 8; direction += 2) {
          const int next = reached + directions::offset(direction, columns_);
          if ((moves_[reached] & directions::bit(direction)) == 0 || regions_[next] >= 0) continue;
          regions_[next] = first;
          next_edge.push_back(next);
        }
      }
    }
    if (cells > largest) main_cell_ = first;
    largest = std::max(largest, cells);
  }
}

int PathGrid::cell_at(Vec2 point) const { return Grid{{}, cell_size_, columns_, rows_}.index_at(point); }

int PathGrid::nearest_connected(Vec2 point, int anchor) const {
  if (!open(anchor)) return -1;
  const int middle = cell_at(point);
  if (connected(middle, anchor)) return middle;
  const int middle_column = middle % columns_;
  const int middle_row = middle / columns_;
  int best = anchor;
  float least = length_squared(centre(anchor) - point);
  for (int ring = 1; ring < std::max(columns_, rows_); ++ring) {
    const float nearest_on_ring = (static_cast<float>(ring) - 0.5F) * cell_size_;
    if (nearest_on_ring * nearest_on_ring > least) break;
    for (int row = std::max(middle_row - ring, 0); row <= std::min(middle_row + ring, rows_ - 1); ++row) {
      const int stride = std::abs(row - middle_row) == ring ? 1 : 2 * ring;
      for (int column = middle_column - ring; column <= middle_column + ring; column += stride) {
        if (column < 0 || column >= columns_ || !connected(cell(column, row), anchor)) continue;
        const float away = length_squared(centre(cell(column, row)) - point);
        if (away < least) best = cell(column, row);
        least = std::min(least, away);
      }
    }
  }
  return best;
}

bool PathGrid::clear_line(int from, int to) const {
  if (!connected(from, to)) return false;
  const int across = to % columns_ - from % columns_;
  const int down = to / columns_ - from / columns_;
  const int sideways = across < 0 ? -1 : 1;
  const int onward = down < 0 ? -columns_ : columns_;
  // Above 0 the line next leaves its cell through a side, below 0 through an end, and at 0 through a corner.
  int lean = std::abs(across) - std::abs(down);
  for (int at = from; at != to;) {
    const int leaning = lean;
    if (leaning == 0 && !(open(at + sideways) && open(at + onward))) return false;
    if (leaning >= 0) {
      at += sideways;
      lean -= 2 * std::abs(down);
    }
    if (leaning <= 0) {
      at += onward;
      lean += 2 * std::abs(across);
    }
    if (!open(at)) return false;
  }
  return true;
}

void PathGrid::straighten(std::vector<int>& path) const {
  if (path.size() < 3) return;
  std::size_t kept = 0;
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (!clear_line(path[kept], path[i + 1])) path[++kept] = path[i];
  }
  path[++kept] = path.back();
  path.resize(kept + 1);
}

}  // namespace holmgang
