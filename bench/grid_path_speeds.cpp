// Times grid A* against Boost.Graph's on the same Moving AI scenarios, and checks every length of both.
//
//   grid_path_speeds EVERY GRID.map...
//
// It takes every EVERYth scenario of GRID.map.scen. Boost gets its fastest graph type, built beforehand, the
// same whole-number costs and heuristic, a stop at the goal, and a reset of only the cells that the last
// search touched. Both of its searches run, and the faster counts.

#include <fmt/core.h>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cmath>
#include <cstdlib>
#include <ctime>

#include "world/paths/directions.hpp"
#include "world/paths/moving_ai.hpp"

namespace {

using namespace holmgang;

using Cost = std::int64_t;
constexpr int straight_cost = 13'860, diagonal_cost = 19'601;
constexpr Cost unreached = std::numeric_limits<Cost>::max() / 2;

struct Step {
  int cost = 0;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, unsigned, unsigned>;

Graph graph_of(const PathGrid& grid) {
  std::vector<std::pair<unsigned, unsigned>> ends;
  std::vector<Step> steps;
  for (int cell = 0; cell < grid.count(); ++cell) {
    for (int direction = 0; direction < 8; ++direction) {
      const int column = cell % grid.columns() + directions::column_step[direction];
      const int next = cell + directions::offset(direction, grid.columns());
      if (column < 0 || column >= grid.columns() || !grid.clear_line(cell, next)) continue;
      ends.emplace_back(cell, next);
      steps.push_back({directions::is_diagonal(direction) ? diagonal_cost : straight_cost});
    }
  }
  return {boost::edges_are_sorted, ends.begin(), ends.end(), steps.begin(),
          static_cast<unsigned>(grid.count())};
}

/// Boost's searches can be stopped only by an exception.
struct Arrived {};

struct Watcher : boost::default_astar_visitor {
  unsigned goal = 0;
  std::vector<unsigned>* touched = nullptr;

  void discover_vertex(unsigned cell, const Graph& /*unused*/) const { touched->push_back(cell); }
  void examine_vertex(unsigned cell, const Graph& /*unused*/) const {
    if (cell == goal) throw Arrived();
  }
};

class BoostFinder {
 public:
  explicit BoostFinder(const PathGrid& grid)
      : graph_(graph_of(grid)),
        columns_(grid.columns()),
        parents_(grid.count()),
        so_far_(grid.count(), unreached),
        totals_(grid.count(), unreached),
        colours_(grid.count(), boost::white_color) {}

  /// Not a number if there is no path. The tree search keeps no colours, and may queue a cell twice.
  double length(const Scenario& scenario, bool as_tree) {
    for (const unsigned cell : touched_) {
      so_far_[cell] = totals_[cell] = unreached;
      colours_[cell] = boost::white_color;
    }
    touched_.clear();
    const auto guess = [columns = columns_, column = scenario.goal % columns_,
                        row = scenario.goal / columns_](unsigned cell) {
      const Cost across = std::abs(static_cast<int>(cell) % columns - column);
      const Cost down = std::abs(static_cast<int>(cell) / columns - row);
      return straight_cost * std::max(across, down) +
             (diagonal_cost - straight_cost) * std::min(across, down);
    };
    const unsigned start = scenario.start;
    const Watcher watcher{{}, static_cast<unsigned>(scenario.goal), &touched_};
    const auto costs = boost::get(&Step::cost, graph_);
    so_far_[start] = 0;
    totals_[start] = guess(start);
    try {
      if (as_tree) {
        boost::astar_search_no_init_tree(graph_, start, guess, watcher, parents_.data(), totals_.data(),
                                         so_far_.data(), costs, std::less<>(), std::plus<>(), unreached,
                                         Cost{0});
      } else {
        boost::astar_search_no_init(graph_, start, guess, watcher, parents_.data(), totals_.data(),
                                    so_far_.data(), costs, colours_.data(),
                                    boost::get(boost::vertex_index, graph_), std::less<>(), std::plus<>(),
                                    unreached, Cost{0});
      }
    } catch (const Arrived&) {
      return static_cast<double>(so_far_[scenario.goal]) / straight_cost;
    }
    return std::nan("");
  }

 private:
  Graph graph_;
  int columns_;
  std::vector<unsigned> parents_, touched_;
  std::vector<Cost> so_far_, totals_;
  std::vector<boost::default_color_type> colours_;
};

/// The CPU seconds for all the scenarios. Throws if a length is not the optimal one.
double seconds_for(const std::vector<Scenario>& scenarios, const auto& length_of) {
  const std::clock_t began = std::clock();
  for (const Scenario& scenario : scenarios) {
    const double length = length_of(scenario);
    if (!(std::abs(length - scenario.optimal_length) <= scenario_tolerance))
      throw std::runtime_error(fmt::format("found {} in place of {}", length, scenario.optimal_length));
  }
  return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
}

void compare_on(const std::filesystem::path& file, std::size_t every) {
  const PathGrid grid = load_moving_ai_map(file).grid();
  const std::vector<Scenario> all = load_scenarios(file.string() + ".scen", grid);
  std::vector<Scenario> scenarios;
  for (std::size_t i = 0; i < all.size(); i += every) scenarios.push_back(all[i]);

  PathFinder finder;
  const double ours = seconds_for(scenarios, [&](const Scenario& scenario) {
    GridSearch search{scenario.start, scenario.goal, Heuristic::diagonal, StepCosts::exact};
    return finder.advance(grid, search) == SearchStatus::found ? finder.cost() : std::nan("");
  });
  BoostFinder rival(grid);
  const double graph =
      seconds_for(scenarios, [&](const Scenario& each) { return rival.length(each, false); });
  const double tree = seconds_for(scenarios, [&](const Scenario& each) { return rival.length(each, true); });
  const double to_mean_ms = 1000 / static_cast<double>(scenarios.size());
  fmt::print("{:<24}{:>10}{:>10.3f}{:>10.3f}{:>15.3f}{:>15.1f}\n", file.filename().string(), scenarios.size(),
             ours * to_mean_ms, graph * to_mean_ms, tree * to_mean_ms, std::min(graph, tree) / ours);
}

}  // namespace

int main(int argc, char** argv) try {
  const int every = argc > 2 ? std::stoi(argv[1]) : 0;
  if (every < 1) {
    fmt::print(stderr, "usage: grid_path_speeds EVERY GRID.map...\n");
    return 2;
  }
  fmt::print("{:<24}{:>10}{:>10}{:>10}{:>15}{:>15}\n", "grid", "scenarios", "ours ms", "Boost ms",
             "Boost tree ms", "times as fast");
  for (int i = 2; i < argc; ++i) compare_on(argv[i], every);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "grid_path_speeds: %s\n", error.what());
  return 1;
}
