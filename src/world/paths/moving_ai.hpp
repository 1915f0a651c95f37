#pragma once

#include <filesystem>
#include <vector>

#include "holmgang/world/grid_path.hpp"

// The files of the Moving AI pathfinding benchmarks. Both readers throw InputError with the file, line and
// cause.
namespace holmgang {

struct Scenario {
  int start = 0, goal = 0;  ///< Cells of the grid. They may be blocked.
  double optimal_length = 0;
};

/// The files round their optimal lengths, by up to this much.
inline constexpr double scenario_tolerance = 0.0075;

PathGrid load_moving_ai_grid(const std::filesystem::path& path);
/// The scenarios must be for a grid of this size, and lie inside it. The name that they give it is not
/// checked.
std::vector<Scenario> load_scenarios(const std::filesystem::path& path, const PathGrid& grid);

}  // namespace holmgang
