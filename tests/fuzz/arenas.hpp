#pragma once

#include "holmgang/engine/match.hpp"
#include "holmgang/engine/registry.hpp"

// Matches that are small enough to start hundreds of times a second.
namespace holmgang::fuzz {

const Registry& games();

/// Open ground with a hill, a pond and an object of each kind.
SharedMap small_map(int side);

/// One that every game can be played on. What they build from it is built once.
const SharedMap& arena();

/// Between them they seat each kind of built-in agent.
std::vector<MatchPlan> small_plans();

/// Whether a game would soon be ready on it. A large map is slow, but no fault.
bool is_small(const Map& map);

/// Steps it for two turns, and reads all that a person or an agent could.
void play_on(Match& match);

}  // namespace holmgang::fuzz
