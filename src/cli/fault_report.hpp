#pragma once

#include "holmgang/engine/result.hpp"

// Both print on stderr, if there is anything to say.
namespace holmgang::cli {

/// With the end of a crashed agent's log.
void warn_of_faults(const MatchResult& result);
void mention_unseen_logs(const MatchResult& result);

}  // namespace holmgang::cli
