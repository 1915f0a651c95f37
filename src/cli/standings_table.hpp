#pragma once

#include "lab/tournament/standings.hpp"

namespace holmgang::cli {

/// One document, with the keys `matches`, `pairs`, `ratings` and `faults`, and those of `more`.
void print_standings_json(const lab::Standings& standings, const lab::ResultsReader& results,
                          const Value& more);
/// The ratings, and the pairs if they are few.
void print_standings(const lab::Standings& standings);
/// On stderr: who had faults, and how to see their logs.
void warn_of_faulty_agents(const lab::Standings& standings, const lab::ResultsReader& results);

}  // namespace holmgang::cli
