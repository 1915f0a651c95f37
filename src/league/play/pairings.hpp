#pragma once

#include "league/situation.hpp"

namespace holmgang::league {

struct MissingPlay {
  std::vector<MissingPair> pairs;  ///< That can be played now. As in a Situation.
  std::int64_t matches = 0;        ///< About how many there will be in all.
};

/// Each upload meets the staff first, on the same maps as all others. With the rating from that, it meets
/// peers who are near it, one pair at a time. So the number of matches grows only with the class.
MissingPlay missing_play(const std::vector<Contender>& contenders, const LeagueSettings& settings);

}  // namespace holmgang::league
