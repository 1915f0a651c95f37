#pragma once

#include "league/league.hpp"

namespace holmgang::league {

/// What all of an entrant's students are told. It has no other entrant's code, logs or private name.
struct FeedbackData {
  Value json;               ///< `Feedback` of web/src/reports/feedback/types.ts, without its `student`.
  std::string replay_page;  ///< The one within `json`, or empty.
};

FeedbackData feedback_for(const League& league, const Overview& overview, const Entry& entry,
                          bool with_replay);

}  // namespace holmgang::league
