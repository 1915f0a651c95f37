#pragma once

#include "lab/balance/balance.hpp"

// The findings in words and as JSON.
namespace holmgang::lab::balancing {

/// "25.3%".
std::string percent_text(double share);

/// "markov against casual and greedy".
std::string line_up_of(const MatchPlan& plan);

/// Sentences on what the user should know: the shape of the response, missed targets and faulty agents.
std::vector<std::string> notes_on(const Request& request, const Findings& findings);

/// What `balance --json` prints, and the report page shows.
Value summary_of(const Request& request, const Findings& findings, const std::string& command);

}  // namespace holmgang::lab::balancing
