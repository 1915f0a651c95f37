#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <numbers>

#include "holmgang/core/limits.hpp"
#include "holmgang/world/grid_path.hpp"
#include "world/paths/directions.hpp"

namespace holmgang {
namespace {

/// Costs are whole numbers, so equal paths tie exactly. 19601 / 13860 is the square root of 2 to nine digits,
/// and just above it, which keeps the Euclidean guess admissible.
struct StepUnits {
  std::uint64_t straight, diagonal;

  static StepUnits of(StepCosts steps) {
    return steps == StepCosts::exact ? StepUnits{13'860, 19'601} : StepUnits{10, 14};
  }

  std::uint64_t guess(Heuristic heuristic, int across, int down) const {
    const std::uint64_t longer = std::max(std::abs(across), std::abs(down));
    const std::uint64_t shorter = std::min(std::abs(across), std::abs(down));
    if (heuristic == Heuristic::diagonal) return straight * (longer - shorter) + diagonal * shorter;
    if (heuristic == Heuristic::uniform_diagonal) return straight * longer;
    if (heuristic == Heuristic::manhattan) return straight * (longer + shorter);
    return static_cast<std::int64_t>(static_cast<double>(straight) *
                                     std::sqrt(across * across + down * down));
  }
};

// From the top, a cell's mark holds the epoch, the cost so far, whether it is open, and the step that led to
// it. Epochs count down, and an expanded cell's cost is wiped. So one comparison tells whether a step
// improves on a cell, be it open, expanded or left from an older search.
namespace cell_mark {
constexpr std::uint64_t step_bits = 7, open_bit = 8;
constexpr int cost_shift = 4, epoch_shift = 53;
constexpr std::uint64_t one_epoch = std::uint64_t{1} << epoch_shift;
constexpr std::uint64_t unused = ~std::uint64_t{0};
}  // namespace cell_mark

// An open cell's key holds its estimated total, its row and its column. The total may overflow, but those in
// the heap at one time are close, so their difference orders them.
namespace open_key {
constexpr int side_bits = 13;
constexpr std::uint64_t side_mask = (1U << side_bits) - 1;
static_assert(limits::grid_side <= 1 << side_bits);

std::uint64_t of(std::uint64_t total, int column, int row) {
  return (total << side_bits | row) << side_bits | column;
}
int column(std::uint64_t key) { return static_cast<int>(key & side_mask); }
int row(std::uint64_t key) { return static_cast<int>(key >> side_bits & side_mask); }
bool same_total(std::uint64_t a, std::uint64_t b) { return (a ^ b) >> (2 * side_bits) == 0; }
bool before(std::uint64_t a, std::uint64_t b) { return static_cast<std::int64_t>(a - b) < 0; }

// The standard heap branches on each comparison, which a processor cannot predict here.
void rise(std::vector<std::uint64_t>& heap, std::size_t hole, std::uint64_t key) {
  for (; hole > 0 && before(key, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
    heap[hole] = heap[(hole - 1) / 2];
  heap[hole] = key;
}

void push(std::vector<std::uint64_t>& heap, std::uint64_t key) {
  heap.push_back(key);
  rise(heap, heap.size() - 1, key);
}

std::uint64_t pop(std::vector<std::uint64_t>& heap) {
  const std::uint64_t first = heap.front();
  const std::size_t last = heap.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
    child += static_cast<std::size_t>(before(heap[child + 1], heap[child]));
    heap[hole] = heap[child];
    hole = child;
  }
  rise(heap, hole, heap[last]);
  heap.pop_back();
  return first;
}
}  // namespace open_key

/// Where all cells cost the same, some cheapest path takes each diagonal step as early as it can. These are
/// the steps with which such a path can go on after `arrival`: it turns aside only around a corner.
unsigned onward_steps(int arrival, unsigned moves_of_parent) {
  using directions::bit;
  if (directions::is_diagonal(arrival)) return bit(arrival - 1) | bit(arrival) | bit(arrival + 1);
  unsigned steps = bit(arrival);
  if ((moves_of_parent & bit(arrival - 1)) == 0) steps |= bit(arrival - 1) | bit(arrival - 2);
  if ((moves_of_parent & bit(arrival + 1)) == 0) steps |= bit(arrival + 1) | bit(arrival + 2);
  return steps;
}

}  // namespace

void GridSearch::fields(Fields& f) {
  constexpr int cells = limits::grid_side * limits::grid_side;
  f("start", start).range(-1, cells);
  f("goal", goal).range(-1, cells);
  f("heuristic", heuristic);
  f("steps", steps);
  f("expanded", expanded).range(0, cells);
}

SearchStatus PathFinder::advance(const PathGrid& grid, GridSearch& search, int budget) {
  if (grid.identity_ != grid_identity_ || search != search_) {
    restart(grid, search);
    expand(grid, search.expanded);
  }
  expand(grid, budget);
  search.expanded = search_.expanded;
  return status_;
}

bool PathFinder::has_expanded(int cell) const {
  return cell >= 0 && cell < std::ssize(marks_) && (marks_[cell] & ~cell_mark::step_bits) == epoch_;
}

void PathFinder::restart(const PathGrid& grid, const GridSearch& search) {
  grid_identity_ = grid.identity_;
  search_ = search;
  search_.expanded = 0;
  heap_.clear();
  level_.clear();
  path_.clear();
  cost_ = 0;
  if (epoch_ == 0 || std::ssize(marks_) < grid.count()) {
    marks_.assign(std::max<std::size_t>(marks_.size(), grid.count()), cell_mark::unused);
    epoch_ = cell_mark::unused << cell_mark::epoch_shift;
    // Enough for any likely search, so that a game does not allocate when it meets a longer one.
    const std::size_t room = std::min(grid.count(), 1 << 18);
    heap_.reserve(room);
    level_.reserve(room);
    path_.reserve(room);
  }
  epoch_ -= cell_mark::one_epoch;

  status_ = grid.connected(search.start, search.goal) ? SearchStatus::searching : SearchStatus::no_path;
  if (status_ == SearchStatus::no_path) return;
  marks_[search.start] = epoch_ | cell_mark::open_bit;
  const int column = search.start % grid.columns();
  const int row = search.start / grid.columns();
  const std::uint64_t total =
      StepUnits::of(search.steps)
          .guess(search.heuristic, search.goal % grid.columns() - column, search.goal / grid.columns() - row);
  heap_.push_back(open_key::of(total, column, row));
}

void PathFinder::expand(const PathGrid& grid, int budget) {
  if (status_ != SearchStatus::searching) return;
  const GridSearch search = search_;
  const StepUnits units = StepUnits::of(search.steps);
  // Each admissible guess is also consistent: totals never fall, and a cell is expanded at its least cost.
  const bool consistent = admissible(search.heuristic, search.steps);
  const bool pruned = consistent && grid.uniform_;
  const int columns = grid.columns();
  const int goal_column = search.goal % columns;
  const int goal_row = search.goal / columns;
  const std::uint64_t epoch = epoch_;

  // The goal can be reached, so there is an open cell until it is.
  for (int left = budget; left > 0;) {
    const std::uint64_t key = level_.empty() ? open_key::pop(heap_) : level_.back();
    if (!level_.empty()) level_.pop_back();
    const int column = open_key::column(key);
    const int row = open_key::row(key);
    const int cell = row * columns + column;
    const std::uint64_t mark = marks_[cell];
    if ((mark & cell_mark::open_bit) == 0) continue;  // A cheaper way to it came up first.
    marks_[cell] = epoch | (mark & cell_mark::step_bits);
    --left;
    ++search_.expanded;
    if (cell == search.goal) return trace_path(grid);

    const std::uint64_t so_far = (mark - epoch) >> cell_mark::cost_shift;
    unsigned steps = grid.moves_[cell];
    if (pruned && cell != search.start) {
      const int arrival = static_cast<int>(mark & cell_mark::step_bits);
      steps &= onward_steps(arrival, grid.moves_[cell - directions::offset(arrival, columns)]);
    }
    // Diagonal steps come last, to lie on top of the stack: over open ground they lead to the goal.
    steps = (steps & directions::straight) | (steps & ~directions::straight) << 8;
    for (; steps != 0; steps &= steps - 1) {
      const int step = std::countr_zero(steps) & 7;
      const int next = cell + directions::offset(step, columns);
      const std::uint64_t reached =
          so_far + (directions::is_diagonal(step) ? units.diagonal : units.straight) * grid.costs_[next];
      const std::uint64_t offer = epoch | reached << cell_mark::cost_shift | cell_mark::open_bit;
      if ((offer | cell_mark::step_bits) >= marks_[next]) continue;
      marks_[next] = offer | step;
      const int next_column = column + directions::column_step[step];
      const int next_row = row + directions::row_step[step];
      const std::uint64_t total =
          reached + units.guess(search.heuristic, goal_column - next_column, goal_row - next_row);
      const std::uint64_t next_key = open_key::of(total, next_column, next_row);
      if (consistent && open_key::same_total(next_key, key)) {
        level_.push_back(next_key);
      } else {
        open_key::push(heap_, next_key);
      }
    }
  }
}

void PathFinder::trace_path(const PathGrid& grid) {
  std::int64_t straight = 0, diagonal = 0;
  for (int cell = search_.goal; cell != search_.start;) {
    const int arrival = static_cast<int>(marks_[cell] & cell_mark::step_bits);
    (directions::is_diagonal(arrival) ? diagonal : straight) += grid.cost(cell);
    path_.push_back(cell);
    cell -= directions::offset(arrival, grid.columns());
  }
  path_.push_back(search_.start);
  std::ranges::reverse(path_);
  cost_ = search_.steps == StepCosts::exact
              ? static_cast<double>(straight) + std::numbers::sqrt2 * static_cast<double>(diagonal)
              : static_cast<double>(10 * straight + 14 * diagonal);
  status_ = SearchStatus::found;
}

}  // namespace holmgang
