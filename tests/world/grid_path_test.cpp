#include "holmgang/world/grid_path.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>
#include <queue>

#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

constexpr std::array all_heuristics{Heuristic::diagonal, Heuristic::uniform_diagonal, Heuristic::euclidean,
                                    Heuristic::manhattan};
constexpr double no_way = std::numeric_limits<double>::infinity();

/// `#` blocks a cell, `.` costs 1, and a digit costs as much.
PathGrid drawn_grid(const std::vector<std::string>& rows) {
  std::vector<std::uint8_t> costs;
  for (const std::string& row : rows) {
    for (const char c : row)
      costs.push_back(static_cast<std::uint8_t>(c == '#' ? 0 : c == '.' ? 1 : c - '0'));
  }
  return {static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), costs};
}

PathGrid scattered_grid(Random& random, int columns, int rows, float blocked, int dearest) {
  std::vector<std::uint8_t> costs(columns * rows);
  for (std::uint8_t& cost : costs)
    cost = static_cast<std::uint8_t>(random.chance(blocked) ? 0 : 1 + random.below(dearest));
  return {columns, rows, costs};
}

/// The rules of a step, written out plainly.
double plain_step_cost(const PathGrid& grid, int from, int to, StepCosts steps) {
  const int across = to % grid.columns() - from % grid.columns();
  const int down = to / grid.columns() - from / grid.columns();
  if (!grid.open(from) || !grid.open(to) || std::max(std::abs(across), std::abs(down)) != 1) return no_way;
  if (across == 0 || down == 0) return grid.cost(to) * (steps == StepCosts::exact ? 1 : 10);
  if (!grid.open(from + across) || !grid.open(to - across)) return no_way;
  return grid.cost(to) * (steps == StepCosts::exact ? std::numbers::sqrt2 : 14);
}

std::vector<double> dijkstra_costs(const PathGrid& grid, int start, StepCosts steps) {
  std::vector<double> least(grid.count(), no_way);
  std::priority_queue<std::pair<double, int>> open;
  if (grid.open(start)) open.emplace(0, start);
  while (!open.empty()) {
    const auto [negated, cell] = open.top();
    open.pop();
    if (least[cell] != no_way) continue;
    least[cell] = -negated;
    for (int around = 0; around < 9; ++around) {
      const int next = cell + grid.cell(around % 3 - 1, around / 3 - 1);
      const double step = plain_step_cost(grid, cell, next, steps);
      if (step != no_way && least[next] == no_way) open.emplace(negated - step, next);
    }
  }
  return least;
}

double found_cost(PathFinder& finder, const PathGrid& grid, GridSearch search) {
  if (finder.advance(grid, search) != SearchStatus::found) return no_way;
  const std::vector<int>& path = finder.path();
  EXPECT_EQ(path.front(), search.start);
  EXPECT_EQ(path.back(), search.goal);
  double walked = 0;
  for (std::size_t i = 1; i < path.size(); ++i)
    walked += plain_step_cost(grid, path[i - 1], path[i], search.steps);
  EXPECT_NEAR(walked, finder.cost(), 1e-9);
  return finder.cost();
}

/// How many goals get a dearer path than the cheapest.
int dearer_paths(PathFinder& finder, const PathGrid& grid, GridSearch search,
                 const std::vector<double>& least) {
  int dearer = 0;
  for (search.goal = 0; search.goal < grid.count(); search.goal += 3) {
    const double cost = found_cost(finder, grid, search);
    EXPECT_EQ(cost == no_way, least[search.goal] == no_way);
    dearer += cost > least[search.goal] + 1e-9 ? 1 : 0;
  }
  return dearer;
}

// One finder serves throughout, so its epochs run out several times.
TEST(GridPath, AdmissibleHeuristicsAgreeWithDijkstraAndAllFindWhatCanBeReached) {
  Random random(1);
  PathFinder finder;
  for (int trial = 0; trial < 24; ++trial) {
    const PathGrid grid = scattered_grid(random, 9 + trial, 17, 0.06F * static_cast<float>(trial % 7),
                                         trial % 4 == 0 ? 255 : 1);
    const int start = grid.nearest_connected({5, 8}, grid.main_cell());
    for (const StepCosts steps : {StepCosts::rounded, StepCosts::exact}) {
      const std::vector<double> least = dijkstra_costs(grid, start, steps);
      for (const Heuristic heuristic : all_heuristics) {
        const int dearer = dearer_paths(finder, grid, {start, 0, heuristic, steps}, least);
        EXPECT_TRUE(dearer == 0 || !admissible(heuristic, steps)) << "trial " << trial;
      }
    }
  }
}

TEST(GridPath, TheInadmissibleHeuristicsDoMissCheapestPaths) {
  // From a start on the top edge there are two ways to the far corner: back and down the diagonal, or along
  // the edges.
  constexpr int side = 30;
  std::vector<std::uint8_t> costs(side * side);
  for (int cell = 0; cell < side * side; ++cell) {
    const int column = cell % side, row = cell / side;
    costs[cell] = row == 0 || column == side - 1 || std::abs(column - row) <= 1 ? 1 : 0;
  }
  const PathGrid grid(side, side, costs);
  PathFinder finder;
  for (const StepCosts steps : {StepCosts::rounded, StepCosts::exact}) {
    for (const Heuristic heuristic : all_heuristics) {
      bool missed = false;
      for (int start = 0; start < side; ++start) {
        const double least =
            found_cost(finder, grid, {start, grid.count() - 1, Heuristic::uniform_diagonal, steps});
        missed |= found_cost(finder, grid, {start, grid.count() - 1, heuristic, steps}) > least + 1e-9;
      }
      EXPECT_NE(missed, admissible(heuristic, steps)) << static_cast<int>(heuristic);
    }
  }
  EXPECT_TRUE(admissible(GridSearch().heuristic, GridSearch().steps));
}

TEST(GridPath, CutsNoCornerAndGoesAroundDearCells) {
  PathFinder finder;
  EXPECT_EQ(found_cost(finder, drawn_grid({"..", ".."}), {0, 3}), 14);
  EXPECT_EQ(found_cost(finder, drawn_grid({".#", ".."}), {0, 3}), 20);
  EXPECT_EQ(found_cost(finder, drawn_grid({".#", "#."}), {0, 3}), no_way);
  EXPECT_EQ(found_cost(finder, drawn_grid({"#.", ".#"}), {1, 2}), no_way);
  EXPECT_EQ(found_cost(finder, drawn_grid({".9.", "..."}), {0, 2}), 28);
  EXPECT_EQ(found_cost(finder, drawn_grid({".2.", "#.#"}), {0, 2}), 30);
  EXPECT_EQ(found_cost(finder, drawn_grid({"."}), {0, 0}), 0);
}

TEST(GridPath, EndsThatAreBlockedOutsideOrApartCostNoSearch) {
  const PathGrid grid = drawn_grid({"..#."});
  PathFinder finder;
  for (GridSearch search : {GridSearch{0, 2}, {2, 0}, {0, 3}, {-1, 0}, {0, 4}}) {
    ASSERT_EQ(found_cost(finder, grid, {0, 1}), 10);
    EXPECT_EQ(finder.advance(grid, search, 0), SearchStatus::no_path);
    EXPECT_EQ(search.expanded, 0);
    EXPECT_TRUE(finder.path().empty());
    EXPECT_FALSE(finder.has_expanded(0));
  }
}

TEST(GridPath, TiesAlwaysFallTheSameWayAndOpenGroundCostsOnlyThePath) {
  const PathGrid grid = drawn_grid({"......", "......", "......"});
  PathFinder finder;
  GridSearch search{0, 17};
  finder.advance(grid, search);
  EXPECT_THAT(finder.path(), testing::ElementsAre(0, 7, 14, 15, 16, 17));
  EXPECT_EQ(search.expanded, 6);
  EXPECT_TRUE(finder.has_expanded(7));
  EXPECT_FALSE(finder.has_expanded(1));

  const PathGrid field(21, 21, std::vector<std::uint8_t>(21 * 21, 1));
  for (int goal = 0; goal < field.count(); ++goal) {
    search = {field.cell(10, 10), goal};
    finder.advance(field, search);
    EXPECT_EQ(search.expanded, std::ssize(finder.path()));
  }
}

TEST(GridPath, CostsBeyondTheWidthOfAHeapKeyStayInOrder) {
  constexpr int side = 600;
  std::vector<std::uint8_t> costs(side * side, 255);
  for (int row = 2; row < side - 1; row += 3) std::fill_n(costs.begin() + row * side + row % 2, side - 1, 0);
  const PathGrid winding(side, side, costs);
  PathFinder finder;
  GridSearch search{0, side * side - 1, Heuristic::diagonal, StepCosts::rounded};
  finder.advance(winding, search);
  const std::size_t cells = finder.path().size();
  const double rounded = finder.cost();
  search = {search.start, search.goal, Heuristic::diagonal, StepCosts::exact};
  finder.advance(winding, search);
  EXPECT_GT(finder.cost() * 13'860, 0x1p38);
  EXPECT_EQ(finder.path().size(), cells);
  EXPECT_NEAR(finder.cost(), rounded / 10, 255 * 0.015 * side);
}

TEST(GridPath, ASearchKeepsToItsBudgetAndResumesInAnyFinder) {
  Random random(3);
  const PathGrid grid = scattered_grid(random, 40, 40, 0.3F, 1);
  const PathGrid other = scattered_grid(random, 40, 40, 0.1F, 3);
  for (const Heuristic heuristic : all_heuristics) {
    GridSearch whole{grid.main_cell(), grid.nearest_connected({40, 40}, grid.main_cell()), heuristic};
    GridSearch steady = whole, moved = whole;
    PathFinder at_once, undisturbed, shared;
    ASSERT_EQ(at_once.advance(grid, whole), SearchStatus::found);
    ASSERT_GT(whole.expanded, 40);
    for (SearchStatus status = SearchStatus::searching; status == SearchStatus::searching;) {
      const int before = steady.expanded;
      status = undisturbed.advance(grid, steady, 7);
      ASSERT_EQ(steady.expanded, std::min(before + 7, whole.expanded));
      GridSearch elsewhere = moved;
      shared.advance(other, elsewhere, 0);
      ASSERT_EQ(shared.advance(grid, moved, 7), status);
      ASSERT_EQ(moved, steady);
    }
    EXPECT_EQ(undisturbed.path(), at_once.path());
    EXPECT_EQ(shared.path(), at_once.path());
    PathFinder fresh;
    EXPECT_EQ(fresh.advance(grid, moved, 0), SearchStatus::found);
    EXPECT_EQ(fresh.path(), at_once.path());
  }
}

TEST(PathGrid, FindsTheNearestCellOfARegion) {
  Random random(4);
  const PathGrid grid = scattered_grid(random, 23, 15, 0.45F, 1);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec2 point{random.uniform(-5, 28), random.uniform(-5, 20)};
    float least = 1e9;
    for (int cell = 0; cell < grid.count(); ++cell) {
      if (grid.connected(cell, grid.main_cell()))
        least = std::min(least, length_squared(grid.centre(cell) - point));
    }
    EXPECT_EQ(length_squared(grid.centre(grid.nearest_connected(point, grid.main_cell())) - point), least);
  }
  EXPECT_EQ(drawn_grid({".#..#."}).main_cell(), 2);
  EXPECT_EQ(drawn_grid({"#"}).main_cell(), -1);
  EXPECT_EQ(drawn_grid({"#."}).nearest_connected({}, 0), -1);
}

TEST(PathGrid, AClearLineTouchesNoBlockedCellNotEvenItsCorner) {
  const PathGrid grid = drawn_grid({".....", "..#..", "....."});
  EXPECT_TRUE(grid.clear_line(0, 4));
  EXPECT_TRUE(grid.clear_line(11, 0));
  EXPECT_TRUE(grid.clear_line(3, 3));
  EXPECT_FALSE(grid.clear_line(5, 9));
  EXPECT_FALSE(grid.clear_line(6, 2));
  EXPECT_FALSE(grid.clear_line(3, 5));
  std::vector<int> path{5, 6, 1, 2, 3, 8, 9};
  grid.straighten(path);
  EXPECT_THAT(path, testing::ElementsAre(5, 2, 3, 9));
}

TEST(PathGrid, ABodyKeepsClearOfWallsWaterAndTheEdge) {
  Terrain terrain = Terrain::flat(30, 20);
  terrain.water[terrain.cell(24, 10)] = Water::lake;
  const Object wall{.kind = ObjectKind::wall, .position = {10, 0, 10}, .slab = {8, 2, 0.1F}};
  const PathGrid grid = PathGrid::for_body(Map(terrain, {wall}), 1.4F);
  for (int cell = 0; cell < grid.count(); ++cell) {
    const Vec2 at = grid.centre(cell);
    const bool inside = std::min({at.x, at.y, 30 - at.x, 20 - at.y}) > 1.4F;
    const bool wet = std::max(std::abs(at.x - 24.5F), std::abs(at.y - 10.5F)) < 1.5F;
    EXPECT_EQ(grid.open(cell), inside && !wet && !wall.footprint().covers(at, 1.4F)) << at.x << ", " << at.y;
  }
}

TEST(PathGrid, RefusesSizesThatDisagreeOrPassTheLimit) {
  EXPECT_THROW(PathGrid(2, 2, {1, 1, 1}), InputError);
  EXPECT_THROW(PathGrid(0, 0, {}), InputError);
  EXPECT_THROW(PathGrid(8193, 1, std::vector<std::uint8_t>(8193)), InputError);
  const Map map(Terrain::flat(100, 100), {});
  EXPECT_THROW(PathGrid::for_body(map, 1, 0), InputError);
  EXPECT_THROW(PathGrid::for_body(map, 1, 1e-9F), InputError);
  EXPECT_THROW(PathGrid::for_body(map, -1), InputError);
}

}  // namespace
}  // namespace holmgang
