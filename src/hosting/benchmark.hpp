#pragma once

#include <string>

#include "holmgang/hosting.hpp"

namespace holmgang {

struct BenchmarkResult {
  std::string name;
  double agent_steps_per_second = 0;  ///< An agent-step is one turn of one active seat.
  double real_time_factor = 0;
  std::string hash;  ///< Of all its matches.
  int matches = 0;
  double map_seconds = 0;  ///< To make and prepare one map. The two rates leave this out.

  void fields(Fields& f);
};

/// Plays `matches` matches on one thread, each on its own map, with seeds counting up from the spec's.
BenchmarkResult measure(const Registry& registry, MatchSpec spec, Sensors sensors, int matches);

}  // namespace holmgang
