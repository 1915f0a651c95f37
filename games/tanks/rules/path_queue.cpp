#include "rules/path_queue.hpp"

#include <algorithm>

namespace holmgang::tanks {
namespace {

/// Working memory only: a search that a copy or a save interrupted is repeated from its PathJob.
struct SearchRoom {
  PathFinder finder;
  std::vector<int> cells;
  int largest_grid = 0;

  /// Allocates at a match's first tick what would else be allocated at its first search.
  void fit(const PathGrid& grid) {
    if (grid.count() <= largest_grid) return;
    largest_grid = grid.count();
    GridSearch trivial{grid.main_cell(), grid.main_cell()};
    finder.advance(grid, trivial);
    cells.reserve(finder.path().capacity());
  }
};

/// `cells` are the corners from start to goal.
void hand_over_path(const World& world, const std::vector<int>& cells, Vec2 goal, Helm& helm) {
  helm.path.clear();
  const bool whole = cells.size() <= most_corners;
  helm.path_goal = whole ? std::optional(goal) : std::nullopt;
  if (whole) helm.path.push_back(world.reachable_near(goal));
  for (int i = static_cast<int>(std::min(cells.size(), most_corners)) - 2; i > 0; --i)
    helm.path.push_back(world.grid.centre(cells[i]));
}

}  // namespace

void request_path(State& state, Seat seat) {
  if (std::ranges::count(state.path_queue, seat) == 0) state.path_queue.push_back(seat);
}

void cancel_path(State& state, Seat seat) {
  Helm& helm = state.tanks[seat].helm;
  helm.destination.reset();
  helm.path_goal.reset();
  helm.path.clear();
  helm.stalled = helm.backing = 0;
  if (!state.path_queue.empty() && state.path_queue.front() == seat) state.path_job.reset();
  std::erase(state.path_queue, seat);
}

int serve_paths(const Tick& tick) {
  State& state = tick.state;
  const World& world = tick.world();
  thread_local SearchRoom room;
  room.fit(world.grid);
  PathFinder& finder = room.finder;
  std::vector<int>& cells = room.cells;
  int spent = 0;
  while (!state.path_queue.empty() && spent < tick.rules().path_budget) {
    Tank& tank = state.tanks[state.path_queue.front()];
    if (!state.path_job) {
      const Vec2 goal = tank.helm.destination.value_or(tank.place());
      state.path_job = PathJob{{world.cell_near(tank.place()), world.cell_near(goal)}, goal};
    }
    PathJob& job = *state.path_job;
    cells.clear();
    if (job.search.expanded > 0 || !world.grid.clear_line(job.search.start, job.search.goal)) {
      const int before = job.search.expanded;
      const SearchStatus status = finder.advance(world.grid, job.search, tick.rules().path_budget - spent);
      spent += job.search.expanded - before;
      if (status == SearchStatus::searching) break;
      cells = finder.path();
      world.grid.straighten(cells);
    }
    hand_over_path(world, cells, job.goal, tank.helm);
    state.path_job.reset();
    state.path_queue.erase(state.path_queue.begin());
  }
  return spent;
}

}  // namespace holmgang::tanks
