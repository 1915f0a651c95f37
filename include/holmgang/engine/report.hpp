#pragma once

#include <string>
#include <vector>

#include "holmgang/core/fields.hpp"
#include "holmgang/engine/seat.hpp"

namespace holmgang {

/// Compares agents by some of a game's stats, which are summed over a team's players.
struct StatChart {
  std::string title;
  std::vector<std::string> stats;  ///< Fields of the game's Stats, shown stacked.
  std::string per;                 ///< The stat that they are a share of. If empty, they are means per match.

  void fields(Fields& f) {
    f("title", title);
    f("stats", stats);
    f("per", per);
  }
};

/// What a tournament's report shows of a game, besides its ratings, scores and a table of all its stats.
struct ReportPlan {
  std::vector<StatChart> charts;
  std::vector<std::string> heat_maps;  ///< Their titles.

  void fields(Fields& f) {
    f("charts", charts);
    f("heat_maps", heat_maps);
  }
};

/// One count for a heat map.
struct Spot {
  int heat_map = 0;  ///< An index into the plan's.
  Seat seat = 0;
  Vec2 position{};
};

}  // namespace holmgang
