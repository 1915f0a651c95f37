#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "holmgang/core/fields.hpp"
#include "holmgang/world/map.hpp"

// A* on a grid with eight neighbours. A diagonal step needs both cells beside it open, so it cuts no corner.
namespace holmgang {

/// The guess at the cost of the way that remains. `diagonal` is the octile distance, and `uniform_diagonal`
/// is Chebyshev's.
enum class Heuristic : std::uint8_t { diagonal, uniform_diagonal, euclidean, manhattan };
constexpr auto names_of(Heuristic /*unused*/) {
  return std::array{"diagonal", "uniform-diagonal", "euclidean", "manhattan"};
}

/// What a straight and a diagonal step cost: 10 and 14, or 1 and the square root of 2.
enum class StepCosts : std::uint8_t { rounded, exact };
constexpr auto names_of(StepCosts /*unused*/) { return std::array{"rounded", "exact"}; }

/// Whether the heuristic never overestimates, and so always gives a cheapest path.
constexpr bool admissible(Heuristic heuristic, StepCosts steps) {
  return heuristic != Heuristic::manhattan &&
         (heuristic != Heuristic::euclidean || steps == StepCosts::exact);
}

/// Square cells that start at the origin, numbered row by row. Immutable and safe to share between threads.
class PathGrid {
 public:
  /// `costs` has one entry for each cell: 0 blocks it, and any other multiplies the cost of a step into it.
  /// Throws InputError if the sizes disagree or pass a limit.
  PathGrid(int columns, int rows, std::vector<std::uint8_t> costs, float cell_size = 1);

  /// Opens the cells at whose centre a round body stands clear of objects, unwalkable ground and the edge.
  /// With cells no wider than 1.4 radii, no step can pass through an object, however thin.
  static PathGrid for_body(const Map& map, float body_radius, float cell_size = 1);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  int count() const { return columns_ * rows_; }
  float cell_size() const { return cell_size_; }

  int cell(int column, int row) const { return row * columns_ + column; }
  /// A point outside the grid is treated as the nearest one inside.
  int cell_at(Vec2 point) const;
  Vec2 centre(int cell) const { return (Vec2(cell % columns_, cell / columns_) + 0.5F) * cell_size_; }

  // A number that is no cell counts as blocked.
  int cost(int cell) const { return cell >= 0 && cell < count() ? costs_[cell] : 0; }
  bool open(int cell) const { return cost(cell) != 0; }
  /// Whether a path exists. Takes constant time.
  bool connected(int from, int to) const { return open(from) && open(to) && regions_[from] == regions_[to]; }
  /// A cell of the largest connected region, or -1 if all are blocked.
  int main_cell() const { return main_cell_; }
  /// The cell nearest to `point` among those connected to `anchor`, or -1 if that is blocked.
  int nearest_connected(Vec2 point, int anchor) const;

  /// Whether every cell that the line between two centres touches is open.
  bool clear_line(int from, int to) const;
  /// Drops the cells of a path that a clear line can skip, whatever they cost. Both ends stay.
  void straighten(std::vector<int>& path) const;

 private:
  friend class PathFinder;
  void find_moves();
  void find_regions();

  int columns_, rows_;
  float cell_size_;
  std::vector<std::uint8_t> costs_;
  std::vector<std::uint8_t> moves_;  ///< By cell, one bit for each direction in which it can be left.
  std::vector<int> regions_;
  int main_cell_ = -1;
  bool uniform_ = true;         ///< All open cells cost 1.
  std::uint64_t identity_ = 0;  ///< Shared by copies alone.
};

/// A search and how far it has come. This is all that a game's state needs to hold, even mid-search.
struct GridSearch {
  int start = 0, goal = 0;
  Heuristic heuristic = Heuristic::diagonal;
  StepCosts steps = StepCosts::rounded;
  int expanded = 0;

  bool operator==(const GridSearch&) const = default;
  void fields(Fields& f);
};

enum class SearchStatus : std::uint8_t { searching, found, no_path };

/// The working memory of searches, for one thread. No result depends on what it did before, and once it has
/// seen its largest grid and search it allocates nothing.
class PathFinder {
 public:
  /// Expands at most `budget` more cells, and adds them to `search.expanded`. If this finder last worked on
  /// something else, it first repeats the search up to that point, outside the budget. A blocked or
  /// unreachable end gives `no_path` at once.
  SearchStatus advance(const PathGrid& grid, GridSearch& search,
                       int budget = std::numeric_limits<int>::max());

  /// After `found`: the cells from start to goal, both included. Otherwise empty.
  const std::vector<int>& path() const { return path_; }
  /// Of that path, in its step costs.
  double cost() const { return cost_; }
  /// Whether the search last advanced has expanded this cell.
  bool has_expanded(int cell) const;

 private:
  void restart(const PathGrid& grid, const GridSearch& search);
  void expand(const PathGrid& grid, int budget);
  void trace_path(const PathGrid& grid);

  std::uint64_t grid_identity_ = 0;
  GridSearch search_;
  SearchStatus status_ = SearchStatus::no_path;
  std::uint64_t epoch_ = 0;
  std::vector<std::uint64_t> marks_;  ///< By cell: the epoch, the cost so far and the step that led there.
  std::vector<std::uint64_t> heap_;   ///< Open cells, as their estimated total above their number.
  std::vector<std::uint64_t> level_;  ///< Open cells whose estimate equals their parent's, latest last.
  std::vector<int> path_;
  double cost_ = 0;
};

}  // namespace holmgang
