#pragma once

#include <filesystem>
#include <string>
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

/// A path keeps to one of them: water can be crossed, but no step leads between it and land.
enum class Medium : std::uint8_t { land, water };

struct MovingAiMap {
  int width = 0, height = 0;
  std::string cells;  ///< Their letters, row by row.

  /// With the cells of that medium open.
  PathGrid grid(Medium medium = Medium::land) const;
};

MovingAiMap load_moving_ai_map(const std::filesystem::path& path);
/// The scenarios must be for a grid of this size, and lie inside it. The name that they give it is not
/// checked.
std::vector<Scenario> load_scenarios(const std::filesystem::path& path, const PathGrid& grid);

}  // namespace holmgang
