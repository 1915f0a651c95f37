#pragma once

#include "league/play/arena.hpp"
#include "league/store/submissions.hpp"

namespace holmgang::league {

struct TrialResult {
  Pairing pairing;
  Verdict verdict;
  std::vector<FinishedMatch> matches;  ///< None if it did not build.
};

/// One short match against the weakest staff bot. An upload is broken if it does not build, or crashes. It
/// throws for a trouble of the machine, for which nobody is blamed.
TrialResult play_trial(League& league, Arena& arena, const LeagueSettings& settings, SubmissionId submission,
                       const Heartbeat& heartbeat);

}  // namespace holmgang::league
