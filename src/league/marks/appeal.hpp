#pragma once

#include "league/league.hpp"

namespace holmgang::league {

struct RepeatedMatch {
  MatchId id = 0;
  std::string bot;
  Seed seed = 0;
  double points = 0, points_again = 0;
  bool is_same = false;  ///< Whether it ended in the very same state.
};

/// Builds the entrant's upload afresh, and plays its final again. It stores no match. Throws InputError if
/// the final has not been played.
std::vector<RepeatedMatch> repeat_final(League& league, EntrantId entrant, int jobs,
                                        const std::function<void()>& heartbeat);

}  // namespace holmgang::league
