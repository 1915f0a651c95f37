#pragma once

#include "lab/tournament/standings.hpp"

namespace holmgang::cli {

/// With the keys `matches`, `pairs`, `ratings` and `faults`.
Value standings_json(const lab::Standings& standings, const lab::ResultsReader& results);
/// The ratings, and the pairs if they are few.
void print_standings(const lab::Standings& standings);
/// On stderr: who had faults, and how to see their logs.
void warn_of_faulty_agents(const lab::Standings& standings, const lab::ResultsReader& results);

}  // namespace holmgang::cli
